"""The AI's basics: it keeps a working weapon, takes cover, goes only by what it knows, and ends its turn."""

import pytest

from tests.support import PISTOL, RIFLE, ai_turn, fight, of_type
from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.core.grid.points import distance
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.components import Awareness, Kit
from wildlands.sim.events import Attacked, Handled
from wildlands.sim.systems import rounds

TOUGH = {"ai": "dummy", "hp": {"torso": 300, "head": 300}}


def test_a_pistol_closes_to_its_range_and_no_nearer():
    world = fight("A" + "." * 22 + "B", A=PISTOL | {"stats": {"sidearms": 3}}, B={"ai": "dummy", "edge": 30})
    events = [event for _ in range(4) for event in ai_turn(world)]
    assert 2 <= distance(world.where(1), world.where(2)) <= 8
    assert of_type(events, Attacked)


def test_a_marksman_takes_cover():
    drawing = """
        ..................
        A................B
        ...=..............
    """
    world = fight(drawing, A=RIFLE, B=RIFLE | TOUGH | {"stats": {"rifles": 6}})
    ai_turn(world)
    assert world.terrain.cover(world.where(1), world.where(2)) == 2


def test_an_empty_gun_is_reloaded_and_a_dry_one_put_away():
    world = fight("A......B", A=RIFLE | {"pack": {"knife": 1}}, B=TOUGH)
    kit = world.get(1, Kit)
    kits.wielded(kit).rounds.clear()
    assert of_type(ai_turn(world), Handled)[0].act == "reload"
    kits.wielded(kit).rounds.clear()
    ammo = kits.fitting_ammo(world.content, kit, kits.wielded(kit))
    kits.remove(kit, ammo[0])
    ai_turn(world)
    assert kits.wielded(kit).id == "knife"


def test_a_brawler_goes_round_through_a_door():
    world = fight("A.#.B\n..#..\n..+..", B=TOUGH)
    assert of_type(ai_turn(world) + ai_turn(world), Attacked)


def test_a_dummy_does_nothing():
    assert ai_turn(fight("AB", A=RIFLE | {"ai": "dummy"})) == []


@pytest.mark.parametrize("time", ["day", "night"])
def test_moving_an_undetected_enemy_changes_no_choice(time):
    drawing = """
        A........#...
        .........#...
        .........#..B
        .........#...
        .............
    """
    trails = []
    for hiding_place in ((12, 2), (10, 0)):
        world = fight(drawing, {"time": time}, A=PISTOL, B=TOUGH)
        world.move(2, hiding_place)
        trail = []
        while not world.get(1, Awareness).contacts[2].seen and rounds.current(world) == 1:
            trail.append(ai.decide(world, 1))
            acts.perform(world, trail[-1])
        trails.append(trail)
    shared = min(map(len, trails))
    assert shared >= 5
    assert trails[0][:shared] == trails[1][:shared]


@pytest.mark.parametrize("scenario", ["squad_4v4", "fringe_patrol"])
def test_every_turn_ends_within_a_bound(scenario):
    world = Stage.open(scenario).world(3)
    while not verdict(world, 30):
        turn = world.clock.round, rounds.current(world)
        for _ in range(20):
            acts.perform(world, ai.decide(world, rounds.current(world)))
            if (world.clock.round, rounds.current(world)) != turn:
                break
        else:
            pytest.fail("a turn took more than 20 commands")
