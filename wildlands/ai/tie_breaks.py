"""Small draws that settle ties. Without them the AI would favour one corner of the map, and could be foreseen."""

from functools import cache

import numpy as np

from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Floats, Point
from wildlands.sim.world import World

STREAM = "whims"  # the name of the AI's dice, which is stored in saves and seeds the rolls

_TABLE_SIZE = 509
_MIRRORS = 4  # none, across, down and both


@cache
def _fraction_table() -> Floats:
    """It is made when first wanted, since numpy's generators are slow to import."""
    return np.random.PCG64(0).random_raw(_TABLE_SIZE) / 2**64


def fractions(world: World, count: int) -> Floats:
    """Returns that many numbers from 0 to 1, for the price of one roll."""
    start = world.dice(STREAM).d(_TABLE_SIZE)
    return _fraction_table().take(np.arange(count) + start, mode="wrap")


def path(world: World, reach: Reach, goal: Point) -> list[Point]:
    """Returns one of the shortest paths to the goal, chosen by lot."""
    return reach.path_to(goal, mirror=world.dice(STREAM).d(_MIRRORS) - 1)


def directions(world: World) -> tuple[Point, ...]:
    """Returns the eight directions, from a random start and going round a random way."""
    roll = world.dice(STREAM).d(2 * len(DIRECTIONS)) - 1
    first, backward = divmod(roll, 2)
    rotated = DIRECTIONS[first:] + DIRECTIONS[:first]
    return rotated[::-1] if backward else rotated
