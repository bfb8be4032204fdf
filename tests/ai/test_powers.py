"""The AI uses abilities and doses that it has never heard of."""

import pytest

from tests.support import RIFLE, ai_turn, fight, of_type, turn_of
from wildlands.ai import abilities, known_enemies
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import bleeding
from wildlands.content.effects.statuses import Status
from wildlands.core.body import TORSO
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import UseAbility
from wildlands.sim.components import Awareness
from wildlands.sim.events import Attacked, Healed, Interrupted, StatusBegan, StatusEnded, UsedAbility, WoundUp

TOUGH = {"hp": {"torso": 40}}
ROT = {"name": "Rot", "rounds": 6, "on_turn": [{"harm": 4}]}
DOSES = {
    "test_salve": {"name": "salve", "use": "dose", "on_use": [{"heal": 15}]},
    "test_cure": {"name": "cure", "use": "dose", "on_use": [{"cure": "rot"}]},
    "test_pep": {"name": "pep", "use": "dose", "ap": 1, "on_use": [{"status": "pep"}]},
}
PEP = {"name": "Pep", "rounds": 4, "helpful": True, "modifiers": [{"ap": 3}]}


def with_trick(drawing, trick, **people):
    """A has the ability `trick`."""
    people["A"] = {"abilities": ["trick"]} | people.get("A", {})
    return fight(drawing, {"ability": {"trick": {"name": "Trick", "ap": 3} | trick}}, **people)


def with_doses(drawing, **people):
    return fight(drawing, {"supply": DOSES, "status": {"rot": ROT, "pep": PEP}}, **people)


def lane(length):
    return "\n".join(["." * (length + 1), "A" + "." * (length - 1) + "B", "." * (length + 1)])


@pytest.mark.parametrize("shape", ["target", "line", "cone", "burst"])
@pytest.mark.parametrize("enemy", [{}, RIFLE])
def test_it_walks_into_range_and_uses_each_shape(shape, enemy):
    trick = {"shape": shape, "range": 4, "cooldown": 2, "on_use": [{"harm": 30}]}
    world = with_trick(lane(7), trick, B=TOUGH | enemy)
    [use] = of_type(ai_turn(world), UsedAbility)
    assert (7, 1) in use.tiles


def test_a_burst_goes_where_it_catches_two_enemies_and_no_friend():
    drawing = """
........C.
A....D....
........B.
"""
    trick = {"shape": "burst", "range": 9, "radius": 1, "charges": 1, "on_use": [{"harm": 30}]}
    world = with_trick(drawing, trick, D={"side": "blue"})
    [use] = of_type(ai_turn(world), UsedAbility)
    assert {(8, 0), (8, 2)} <= set(use.tiles)
    assert (5, 1) not in use.tiles


def test_a_feeble_ability_does_not_take_the_place_of_a_shot():
    trick = {"shape": "target", "range": 9, "ap": 6, "on_use": [{"strain": 1}]}
    events = ai_turn(with_trick(lane(7), trick, A=RIFLE | {"stats": {"rifles": 7}}, B=TOUGH))
    assert of_type(events, Attacked)
    assert not of_type(events, UsedAbility)


def test_it_does_not_aim_at_an_enemy_whom_it_has_not_seen():
    trick = {"shape": "burst", "range": 9, "radius": 3, "on_use": [{"harm": 30}]}
    world = with_trick("A..#...\n...#B..\n...#...", trick)
    assert not world.get(1, Awareness).contacts[2].seen
    assert not of_type(ai_turn(world), UsedAbility)


def test_a_pounce_is_worth_the_attack_from_where_it_lands():
    trick = {"shape": "target", "range": 9, "cooldown": 3, "on_use": [{"leap": True}, {"attack": True}]}
    world = with_trick(lane(9), trick, A={"weapon": "knife", "stats": {"bladed": 6}}, B=TOUGH)
    shown = acts.prepare(world, 1, UseAbility("trick", (9, 1))).outlook().rows
    assert world.where(1) == (0, 1)
    events = ai_turn(world)
    assert of_type(events, UsedAbility)
    assert distance(world.where(1), (9, 1)) == 1
    assert f"an attack, {of_type(events, Attacked)[0].chance:.0%} to hit" in [row.value for row in shown]


def test_it_winds_up_on_the_enemy_who_is_likelier_to_stay():
    drawing = """
......B
A......
......C
"""
    trick = {"shape": "burst", "range": 9, "wind_up": True, "on_use": [{"harm": 60}]}
    world = with_trick(drawing, trick, C={"stance": "prone"})
    [wound_up] = of_type(ai_turn(world), WoundUp)
    assert wound_up.tiles == ((6, 2),)


@pytest.mark.parametrize("effect", [{"push": 1}, {"floor": True}, {"ap": -1}])
def test_it_interrupts_a_wind_up(effect):
    abilities = {
        "slam": {"name": "Slam", "ap": 2, "shape": "burst", "range": 9, "wind_up": True, "on_use": [{"harm": 50}]},
        "trick": {"name": "Trick", "ap": 6, "shape": "target", "range": 9, "on_use": [effect]},
    }
    drawing = "..........\n.A.....B..\n.........C"
    people = {"A": RIFLE | {"abilities": ["trick"]}, "B": {"abilities": ["slam"], "hp": {"torso": 150, "head": 150}}}
    world = fight(drawing, {"ability": abilities}, C={"side": "blue"}, **people)
    world.clock.order = [2, 1, 3]
    turn_of(world, 2)
    acts.perform(world, UseAbility("slam", (9, 2)))
    assert of_type(ai_turn(world), Interrupted) == [Interrupted(2, "slam")]


def test_it_takes_a_stimulant_once():
    world = with_doses(lane(12), A=RIFLE | {"pack": {"test_pep": 3}}, B=TOUGH)
    assert of_type(ai_turn(world), StatusBegan) == [StatusBegan(1, "pep")]


@pytest.mark.parametrize(("lost", "doses"), [(2, 0), (25, 1)])
def test_it_heals_a_wound_but_not_a_scratch(lost, doses):
    hurt = TOUGH | {"hp_lost": {"torso": lost}, "pack": {"test_salve": 1}}
    assert len(of_type(ai_turn(with_doses(lane(16), A=hurt)), Healed)) == doses


@pytest.mark.parametrize("dose", ["fern_wool", "gamat_oil"])
@pytest.mark.parametrize("is_wounded", [True, False])
def test_it_keeps_a_dressing_until_there_is_a_wound(dose, is_wounded):
    world = fight(lane(20), A=TOUGH | {"pack": {dose: 1}})
    if is_wounded:
        world.get(1, Body).untreated[TORSO] = 20
        bleeding.cut(world, 1, TORSO)
    assert bool(of_type(ai_turn(world), StatusBegan)) == is_wounded


def test_it_walks_to_a_friend_to_give_a_dose():
    friend = TOUGH | {"side": "blue", "hp_lost": {"torso": 30}}
    world = with_doses("A..C..............B", A={"pack": {"test_salve": 1}}, C=friend)
    ai_turn(world)
    assert world.get(3, Body).hp[TORSO] == 25


@pytest.mark.parametrize("knows_of_an_enemy", [True, False])
def test_it_takes_an_antidote(knows_of_an_enemy):
    world = with_doses("A.....#......B", A={"pack": {"test_cure": 1}})
    statuses.give(world, 1, world.content[Status]["rot"], 6)
    if not knows_of_an_enemy:
        world.get(1, Awareness).contacts.clear()
    assert StatusEnded(1, "rot") in ai_turn(world)


def test_a_wind_up_is_worth_less_under_a_deadly_gun():
    trick = {"shape": "burst", "range": 9, "wind_up": True, "on_use": [{"harm": 60}]}
    worths = []
    for watcher in ({}, RIFLE | {"stats": {"rifles": 10}}):
        world = with_trick("A........B", trick, B=watcher | {"stance": "prone"})
        [usage] = abilities.usages(world, 1, known_enemies.known_to(world, 1))
        worths.append(usage.worth)
    assert worths[1] < worths[0] / 2
