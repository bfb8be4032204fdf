"""The AI keeps out of what it can see will hurt, and makes use of it."""

import pytest

from tests.support import PISTOL, ai_turn, begin, fight, of_type, stage
from wildlands.combat.effects import statuses
from wildlands.combat.ground import hazards
from wildlands.content.effects.statuses import Status
from wildlands.sim.events import Moved, StatusBegan, Threw

GROUND = {"legend": {"|": "cane", "*": "burning_cane"}}


@pytest.mark.parametrize("aware", [True, False])
def test_it_leaves_ground_that_is_about_to_burn(aware):
    staged = stage("..|||*\n..|A|*\n..|*|*\n######\nB.....", GROUND | {"aware": aware}, A=PISTOL | {"ai": "guard"})
    for seed in range(5):
        world = begin(staged, seed)
        world.terrain = world.terrain.changed({(3, 1): "cane"})
        assert hazards.known_to(world, 1).at((3, 1))
        ai_turn(world)
        assert not hazards.known_to(world, 1).at(world.where(1))


def test_a_brawler_goes_round_flames_to_reach_an_enemy():
    staged = stage("A..*..B\n...*...\n.......", GROUND, A={"weapon": "knife"})
    for seed in range(5):
        events = ai_turn(begin(staged, seed))
        assert (3, 2) in [move.end for move in of_type(events, Moved)]
        assert not of_type(events, StatusBegan)


def test_it_knows_nothing_of_a_fire_behind_a_wall():
    world = fight("A..#*|.B", GROUND)
    assert not hazards.known_to(world, 1)
    assert hazards.known_to(world, 2)


def test_someone_alight_rolls():
    world = fight("A......B", A=PISTOL)
    statuses.give(world, 1, world.content[Status]["burning"], rounds=3)
    ai_turn(world)
    assert not statuses.find(world, 1, "burning")


def test_it_burns_an_enemy_out_of_the_cane():
    thrower = PISTOL | {"pack": {"fire_bottle": 1}, "ai": "guard"}
    world = fight("A......|||\n.......|B|\n.......|||", GROUND, A=thrower, B={"stance": "prone"})
    world.terrain = world.terrain.changed({(8, 1): "cane"})
    assert [throw.item for throw in of_type(ai_turn(world), Threw)] == ["fire bottle"]


@pytest.mark.parametrize(("gear", "throws"), [({}, 1), ({"armor": "gas_mask"}, 0)])
def test_it_throws_gas_at_a_huddle_unless_they_are_masked(gear, throws):
    thrower = {"pack": {"gas_grenade": 1}, "ai": "guard"}
    world = fight("A......BC", A=thrower, B=gear, C=gear)
    assert len(of_type(ai_turn(world), Threw)) == throws
