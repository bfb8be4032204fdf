"""The one estimate of danger that positioning, sheltering and stalking share."""

import numpy as np
import pytest

from tests.support import RIFLE, fight
from wildlands.ai import known_enemies
from wildlands.ai.combat import threats
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Awareness, Kit

YARD = """
    A.........B
    ...........
    .#.........
    .#.........
"""
IN_THE_OPEN = (0, 0)
BEHIND_THE_WALL = (0, 3)


def facing_a_rifleman():
    world = fight(YARD, A=RIFLE, B=RIFLE | {"stats": {"rifles": 8}})
    [enemy] = known_enemies.known_to(world, 1)
    return world, enemy


@pytest.mark.parametrize("alertness", ["alert", "unaware"])
@pytest.mark.parametrize("point", [IN_THE_OPEN, BEHIND_THE_WALL])
def test_a_tile_is_as_dangerous_looked_up_alone_as_among_many(point, alertness):
    world, enemy = facing_a_rifleman()
    world.get(2, Awareness).alertness = alertness
    x, y = point
    lines = world.terrain.firing.lines(enemy.contact.point, np.array([x]), np.array([y]))
    [among_many] = threats.danger_from(world, 1, enemy, "standing").on_tiles(lines)
    assert among_many > 0
    assert threats.danger_at(world, 1, [enemy], "standing", point) == pytest.approx(among_many)


def test_an_enemy_seen_to_be_unaware_is_a_quarter_of_the_danger():
    world, enemy = facing_a_rifleman()
    alert = threats.danger_at(world, 1, [enemy], "standing", IN_THE_OPEN)
    world.get(2, Awareness).alertness = "unaware"
    assert threats.danger_at(world, 1, [enemy], "standing", IN_THE_OPEN) == pytest.approx(alert / 4)


def test_readiness_needs_ap_and_a_loaded_gun_and_is_surest_in_a_watched_arc():
    world, enemy = facing_a_rifleman()
    budget = world.get(2, ActionPoints)
    budget.points = 0
    assert threats.readiness(world, 1, enemy) == 0
    budget.points = 10
    assert threats.readiness(world, 1, enemy) == 0.4
    budget.watch = (-1, 0)
    assert threats.readiness(world, 1, enemy) == 1
    kits.wielded(world.get(2, Kit)).rounds.clear()
    assert threats.readiness(world, 1, enemy) == 0
