"""The parts of the language that enemies' tricks are made of."""

from tests.support import RIFLE, end_round, fight, of_type, state, turn_of
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import damage
from wildlands.core.body import TORSO
from wildlands.game.view.hazards import Hazards
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Step, UseAbility
from wildlands.sim.components import Actor, Kit, WindUp
from wildlands.sim.events import Attacked, Interrupted, UsedAbility
from wildlands.sim.systems import dying, grapples

LANE = "........\nA....B..\n........"
STAB = {"shape": "line", "range": 4, "wind_up": True, "on_use": [{"harm": 3}]}
JAB = {"name": "Jab", "ap": 1, "shape": "target", "range": 9, "on_use": [{"harm": 1}]}


def with_trick(drawing, trick, **people):
    """A has the ability `trick`, and B has `jab`."""
    people["A"] = {"abilities": ["trick"]} | people.get("A", {})
    people["B"] = {"abilities": ["jab"]} | people.get("B", {})
    return fight(drawing, {"ability": {"trick": {"name": "Trick", "ap": 1} | trick, "jab": JAB}}, **people)


def use(world, point):
    return acts.perform(world, UseAbility("trick", point))


def lost(world, actor):
    body = world.get(actor, Body)
    return body.most[TORSO] - body.hp[TORSO]


def test_an_ambush_lands_once_on_the_enemy_who_steps_in():
    world = with_trick(LANE, STAB | {"tripped": True})
    use(world, (4, 1))
    turn_of(world, 2)
    acts.perform(world, Step((-1, 0)))
    acts.perform(world, Step((-1, 0)))
    assert lost(world, 2) == 3


def test_an_ambush_lapses_on_someone_who_keeps_still_in_it():
    world = with_trick(LANE, STAB | {"tripped": True, "range": 7})
    use(world, (5, 1))
    assert not of_type(end_round(world) + end_round(world), UsedAbility)
    assert not world.find(1, WindUp)


def test_a_friend_does_not_set_an_ambush_off():
    world = with_trick("A....B.C", STAB | {"tripped": True}, B={"side": "blue"})
    use(world, (4, 0))
    turn_of(world, 2)
    acts.perform(world, Step((-1, 0)))
    assert lost(world, 2) == 0


def test_a_wound_spoils_only_a_fragile_wind_up():
    for fragile in (True, False):
        world = with_trick(LANE, STAB | {"fragile": fragile})
        use(world, (4, 1))
        turn_of(world, 2)
        events = acts.perform(world, UseAbility("jab", (0, 1)))
        assert bool(of_type(events, Interrupted)) == fragile


def test_losing_the_weapon_that_a_wind_up_needs_spoils_it():
    world = with_trick(LANE, STAB | {"when": {"wielding": "rifles"}}, A=RIFLE)
    use(world, (4, 1))
    turn_of(world, 2)
    damage.disarm(world, 1)
    assert of_type(acts.perform(world, Step((1, 0))), Interrupted)


def test_a_line_over_cover_passes_a_low_wall_but_not_a_full_one():
    world = with_trick("A.=.B.#..", STAB | {"over_cover": True, "range": 8})
    use(world, (4, 0))
    assert world.get(1, WindUp).tiles == [(x, 0) for x in range(1, 7)]


def test_an_ability_that_needs_a_helper_ends_with_the_helper():
    world = with_trick("B.A....C", STAB | {"helped_by": "jab"}, B={"side": "blue"})
    use(world, (6, 0))
    dying.fall(world, 2)
    assert of_type(acts.perform(world, EndTurn()), Interrupted)
    turn_of(world, 1)
    assert acts.tried(world, 1, UseAbility("trick", (6, 0))) is None


def test_a_grab_after_a_leap_holds_them():
    world = with_trick(LANE, {"shape": "target", "range": 5, "on_use": [{"leap": True}, {"grab": True}]})
    use(world, (5, 1))
    assert grapples.hold_of(world, 2) == "held"


def test_a_drag_makes_for_water_and_keeps_them_in_reach():
    world = with_trick("~~~..\n...AB\n.....", {"shape": "target", "on_use": [{"drag": 3}]})
    use(world, (4, 1))
    assert (world.where(1), world.where(2)) == ((0, 0), (1, 0))


def test_a_thief_takes_one_thing_and_springs_away():
    snatch = {"shape": "target", "on_use": [{"filch": True}, {"fall_back": 3}]}
    world = with_trick("....AB", snatch, B={"pack": {"bandage": 1, "frag_grenade": 2, "tin": 5}})
    use(world, (5, 0))
    assert [kits.count(world.get(each, Kit), "frag_grenade") for each in (1, 2)] == [1, 1]
    assert world.where(1) == (1, 0)


def test_a_volley_is_fired_only_by_friends_who_see_the_target():
    friend = RIFLE | {"side": "blue"}
    volley = {"shape": "target", "range": 9, "on_use": [{"volley": 3}]}
    world = with_trick("A....B\nC.....\n######\nD.....", volley, C=friend, D=friend)
    assert [attack.actor for attack in of_type(use(world, (5, 0)), Attacked)] == [3]


def test_the_fallen_are_revived_and_the_dead_are_not():
    needle = {"shape": "burst", "range": 0, "radius": 2, "on_use": [{"revive": 8}]}
    world = with_trick("CAD...B", needle, C={"side": "blue"}, D={"side": "blue"})
    damage.harm(world, 3, world.get(3, Body).hp[TORSO])
    dying.die(world, 4)
    assert state(world, 3) == "down"
    use(world, (1, 0))
    assert (state(world, 3), state(world, 4)) == ("up", "dead")
    assert world.get(3, Body).hp[TORSO] == 8


def test_someone_is_beset_by_two_enemies_and_not_by_one():
    mark = {"on_use": [{"status": "marked", "when": {"beset": True}}]}
    for drawing, expected in (("BAC", True), ("BA.C", False)):
        world = with_trick(drawing, mark)
        use(world, None)
        assert bool(statuses.find(world, 1, "marked")) == expected


def test_a_status_that_a_step_ends_counts_only_in_the_preview_of_staying():
    here, there = (0, 1), (0, 0)
    unmarked = fight(LANE, B=RIFLE)
    world = fight(LANE, A={"statuses": [{"status": "ranged_in", "stacks": 3}]}, B=RIFLE)
    for each in (unmarked, world):
        each.get(1, Actor).controlled = True
    plain = Hazards(unmarked, 1)
    ranged = Hazards(world, 1)
    assert ranged.exposure_at(here)[2] > plain.exposure_at(here)[2]
    assert ranged.exposure_at(there) == plain.exposure_at(there)
    assert ranged.along([there]) == plain.along([there])
    assert statuses.find(world, 1, "ranged_in").stacks == 3
