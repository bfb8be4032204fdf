"""The AI uses what the player can."""

import pytest

from tests.support import AUTO, BUCKSHOT, RIFLE, ai_turn, fight, of_type, stage, turn_of
from wildlands.ai import known_enemies
from wildlands.ai.combat import spending
from wildlands.arena.fight import fight as fight_out
from wildlands.combat.character.components import Body
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.sides import Band
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import Shoot, Throw
from wildlands.sim.components import ActionPoints, Dying, Mine
from wildlands.sim.events import Attacked, Did, Moved, Sprayed, Threw, Treated, Watched, WentOff
from wildlands.sim.systems import dying, reactions

DUG_IN = RIFLE | {"stance": "prone", "stats": {"rifles": 5}, "ai": "dummy", "hp": {"torso": 200}}
WALLS = """
    ..........=.....
    ..C=............
    ................
    ................
    .A=.........=B..
    ................
    ................
"""


def turns(world, count, *actors):
    """Returns the events of so many turns by each of these actors, or by the first actor if none is named."""
    events = []
    for _ in range(count):
        for actor in actors or [1]:
            events += ai_turn(world, actor)
    return events


def test_a_squad_pins_with_one_gun_and_flanks_with_another():
    gunner = AUTO | {"ai": "support"}
    flanker = BUCKSHOT | {"ai": "flanker", "side": "blue", "stats": {"shotguns": 4}}
    for seed in range(5):
        world = fight(WALLS, seed=seed, A=gunner, B=DUG_IN, C=flanker)
        events = turns(world, 2, 1, 3)
        assert {event.actor for event in of_type(events, Sprayed)} == {1}
        assert {event.actor for event in of_type(events, Moved)} == {3}
        turns(world, 3, 1, 3)
        assert world.terrain.cover(world.where(2), world.where(3)) == 0 or not world.is_up(2)


def test_a_gunner_sets_the_gun_up_before_firing():
    world = fight("A=.......B", A=AUTO | {"ai": "support"}, B=DUG_IN | {"stance": "standing"})
    assert Did(1, "set", "up the auto") in turns(world, 2)


def test_a_gunner_who_can_afford_only_one_fires_instead_of_setting_up():
    world = fight("A.....B", A=AUTO | {"ai": "support"}, B=DUG_IN | {"stance": "standing"})
    turn_of(world, 1)
    world.get(1, ActionPoints).points = reactions.attack_cost(world, 1)
    known = known_enemies.known_to(world, 1)
    wishes = spending.candidate_commands(world, 1, world.content[Archetype]["support"], known)
    assert isinstance(next(wishes), Shoot)


def test_a_grenade_goes_where_bullets_cannot():
    no_way_over = {"legend": {"=": "embrasure"}}
    world = fight("A=.....=B.", no_way_over, A=RIFLE | {"pack": {"frag_grenade": 1}}, B=DUG_IN)
    assert of_type(turns(world, 1), Threw)


def test_everyone_runs_from_a_fuse():
    world = fight("A.......=B.....", A={"pack": {"tin_bomb": 1}, "stats": {"grenades": 10}}, B=RIFLE)
    acts.perform(world, Throw(0, (9, 0)))
    ai_turn(world, 2)
    assert distance(world.where(2), (9, 0)) > 2


def test_a_medic_goes_to_the_dying_under_smoke():
    medic = {"ai": "medic", "stats": {"combat_medic": 8, "willpower": 10}, "pack": {"smoke_pot": 1, "bandage": 1}}
    world = fight("A...............B\n.................\n....C............", A=medic, B=DUG_IN, C={"side": "blue"})
    world.get(3, Body).hp[1] = 0
    dying.fall(world, 3, 4)
    events = turns(world, 3)
    assert of_type(events, WentOff)[0].item == "smoke pot"
    assert of_type(events, Treated)
    assert not world.find(3, Dying)


def test_a_guard_keeps_to_a_post_watches_and_mines_the_way():
    world = fight(
        "A.........#B", {"aware": False}, A=RIFLE | {"ai": "guard", "pack": {"mine": 1}, "stats": {"explosives": 8}}
    )
    turns(world, 3)
    assert [world.where(mine) for mine, _ in world.each(Mine)] == [(3, 0)]
    world = fight("A...........#.\n.............B", A=RIFLE | {"ai": "guard"}, B=DUG_IN | {"stance": "standing"})
    assert turns(world, 1)
    assert world.where(1)[0] <= 4


def test_with_nobody_in_view_they_hold_ap_for_whoever_comes():
    world = fight("A=....#B\n......#.\n......+.", A=RIFLE, B=RIFLE)
    assert of_type(turns(world, 1), Watched)


def test_a_flare_is_thrown_toward_an_enemy_in_the_dark():
    world = fight("A.............B", {"time": "night"}, A=RIFLE | {"pack": {"flare": 1}})
    assert of_type(turns(world, 1), Threw)


def test_a_stalker_keeps_to_the_brush():
    drawing = 'A...............B\n""""""""""""""...'
    world = fight(
        drawing, A=BUCKSHOT | {"ai": "stalker", "stats": {"shotguns": 3}}, B={"ai": "dummy", "hp": {"torso": 300}}
    )
    turns(world, 1)
    assert world.terrain.tile(world.where(1)).conceals


def test_a_beast_sprints_to_close_the_gap():
    world = fight("A" + "." * 20 + "B", A={"template": "wild_dog"})
    assert Did(1, "sprint") in turns(world, 1)


def test_the_gun_picks_its_mode_by_the_target():
    def modes(shooter, target):
        world = fight("A.......B", A=AUTO | shooter, B=target)
        return {event.mode for event in of_type(turns(world, 1), Attacked)}

    assert "auto" not in modes({}, {"ai": "dummy"})
    assert modes({"stats": {"rifles": 10, "strength": 9}}, {"ai": "dummy", "hp": {"torso": 90}}) - {"single"}


@pytest.mark.parametrize("stride", [4, pytest.param(1, marks=pytest.mark.soak)])
def test_every_enemy_can_fight_every_kind_of_fight(content, stride):
    for template in sorted({id for band in content[Band].values() for id in band.members})[::stride]:
        drawing = 'A..=..""...\n.....&....B\n..=....=...'
        unshakable = {"template": "veteran", "stats": {"willpower": 10}}  # or some would win by talk alone
        result = fight_out(stage(drawing, A=unshakable, B={"template": template}), 0)
        assert result.winner, template
        assert result.attacks, template
