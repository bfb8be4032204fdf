"""Small draws that settle ties. Without them the AI would favour one corner of the map, and could be foreseen."""

from functools import cache

import numpy as np

from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Floats, Point
from wildlands.sim.world import World

_MANY = 509


@cache
def _table() -> Floats:
    """Made when first wanted, since numpy's generators are slow to import."""
    return np.random.PCG64(0).random_raw(_MANY) / 2**64


def fractions(world: World, count: int) -> Floats:
    """That many numbers from 0 to 1, for the price of one roll."""
    return _table().take(np.arange(count) + world.dice("whims").d(_MANY), mode="wrap")


def path(world: World, reach: Reach, goal: Point) -> list[Point]:
    return reach.path_to(goal, mirror=world.dice("whims").d(4) - 1)


def directions(world: World) -> tuple[Point, ...]:
    first, backward = divmod(world.dice("whims").d(16) - 1, 2)
    return (DIRECTIONS[first:] + DIRECTIONS[:first])[:: -1 if backward else 1]
