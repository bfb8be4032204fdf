"""Points, distances and the eight directions."""

from collections.abc import Iterator
from math import atan2, dist, pi

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

# Clockwise from east, with y growing downward. An octant is an index into these.
DIRECTIONS: tuple[Point, ...] = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def add(a: Point, b: Point) -> Point:
    """Moves a point by an offset."""
    return a[0] + b[0], a[1] + b[1]


def offset(origin: Point, target: Point) -> Point:
    """The (dx, dy) that leads from `origin` to `target`."""
    return target[0] - origin[0], target[1] - origin[1]


def distance(a: Point, b: Point) -> int:
    """Distance is Euclidean, to the nearest tile. All eight neighbours are at distance 1."""
    return int(dist(a, b) + 0.5)


def octant(origin: Point, target: Point) -> int:
    """The index of whichever of `DIRECTIONS` points most nearly at the target."""
    return round(atan2(target[1] - origin[1], target[0] - origin[0]) * 4 / pi) % 8


def turn_between(a: int, b: int) -> int:
    """How many eighths of a turn lie between two octants, from 0 to 4."""
    return min((a - b) % 8, (b - a) % 8)


def neighbours(point: Point) -> Iterator[Point]:
    """The eight points around this one, whether or not they are on a map."""
    return (add(point, direction) for direction in DIRECTIONS)


def line(start: Point, end: Point) -> list[Point]:
    """The tiles after `start`, up to `end`. For drawing and for strays: only sight may allow a shot."""
    dx, dy = offset(start, end)
    steps = max(abs(dx), abs(dy))
    return [(start[0] + round(dx * n / steps), start[1] + round(dy * n / steps)) for n in range(1, steps + 1)]


def points_of(mask: Mask) -> list[Point]:
    """The true cells of a mask, in reading order."""
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
