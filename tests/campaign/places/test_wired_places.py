"""Security in the campaign."""

from tests.story import begin_run
from wildlands.arena import export
from wildlands.arena.stage import Stage
from wildlands.campaign.places import fixtures
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.stealth import devices

DEPOT = """
[site.depot]
name = "Depot"
description = "A test."
map = "depot"
near = "bleen"
level = 1
[map.depot]
rows = '''
t..@....#.
........#.
c.......+.
........#.
........#b
'''
people = { b = "bandit" }
fixtures = { t = "security_terminal", c = "camera" }
"""


def filmed():
    game = begin_run(DEPOT, at="depot")
    game.submit(Step((0, 1)))
    return game


def test_a_camera_spoils_an_unseen_visit_and_starts_a_fight():
    game = filmed()
    assert "depot" in game.journey.campaign.places.alarmed
    assert game.world.clock.fighting
    assert any("The camera calls the whole garrison" in line.text for line in game.log)


def test_releasing_the_locks_leaves_devices_alone():
    assert not fixtures.locks(begin_run(DEPOT, at="depot").journey)


def test_an_exported_fight_keeps_its_camera(tmp_path):
    game = filmed()
    while not game.seen_since - {game.journey.hero}:
        game.settle()
        game.submit(EndTurn())
    world = Stage.open(str(export.write(game, [], tmp_path))).world(0)
    assert devices.working(world, "camera")
