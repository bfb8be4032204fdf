"""Symmetric line of sight: if A sees B, B sees A."""

from functools import lru_cache, partial

import numpy as np
import tcod.constants
import tcod.map

from wildlands.core.grid.points import Mask, Point, distance, octant

# Shadowcasting is exactly symmetric only this far, so the limit is part of the geometry.
SIGHT = 24
SPAN = 2 * SIGHT + 1

# Tables over the square around an observer, who stands at [SIGHT, SIGHT].
_SQUARE = [[(x, y) for x in range(-SIGHT, SIGHT + 1)] for y in range(-SIGHT, SIGHT + 1)]
DISTANCES = np.array([[distance((0, 0), point) for point in row] for row in _SQUARE], dtype=np.intp)
OCTANTS = np.array([[octant((0, 0), point) for point in row] for row in _SQUARE], dtype=np.intp)
_IN_RANGE = DISTANCES <= SIGHT
_ADJACENT = DISTANCES <= 1


class Sight:
    """Who sees what over one unchanging map. Each field of view is worked out once.

    A `raised` tile blocks the sight of two people on the ground, and not that of a pair with either of them up there.
    Which rule holds depends on the pair and not on who looks, so sight stays symmetric.
    """

    def __init__(self, clear: Mask, raised: Mask | None = None) -> None:
        padded = np.pad(clear, SIGHT)
        self._clear = padded
        # The cache must not refer back to `self`, or dropping a Sight would wait for the cycle collector.
        if raised is None:
            look = partial(_field_of_view, padded)
        else:
            padded_raised = np.pad(raised, SIGHT)
            look = partial(_field_over_two_levels, padded, padded & ~padded_raised, padded_raised)
        self.around = lru_cache(maxsize=2048)(look)

    def sees(self, a: Point, b: Point) -> bool:
        """Whether someone at `a` sees someone at `b`. In a tile that blocks sight, only neighbours are seen."""
        x, y = b[0] - a[0] + SIGHT, b[1] - a[1] + SIGHT
        if not (0 <= x < SPAN and 0 <= y < SPAN and self.around(a).item(y, x)):
            return False
        return bool(self._clear.item(b[1] + SIGHT, b[0] + SIGHT) or _ADJACENT.item(y, x))

    def field(self, origin: Point, radius: int = SIGHT) -> Mask:
        """The tiles in view, walls included, as a mask over the whole map."""
        x, y = origin
        seen = np.zeros_like(self._clear)
        seen[y : y + SPAN, x : x + SPAN] = self.around(origin) & (radius >= DISTANCES)
        return seen[SIGHT:-SIGHT, SIGHT:-SIGHT]


def _field_over_two_levels(clear_above: Mask, clear_below: Mask, raised: Mask, origin: Point) -> Mask:
    x, y = origin
    is_raised = raised[y : y + SPAN, x : x + SPAN]
    above = _field_of_view(clear_above, origin)
    if is_raised[SIGHT, SIGHT]:
        return above
    return np.where(is_raised, above, _field_of_view(clear_below, origin))


def _field_of_view(padded: Mask, origin: Point) -> Mask:
    x, y = origin
    square = padded[y : y + SPAN, x : x + SPAN]
    if not square[SIGHT, SIGHT]:
        return _ADJACENT
    seen = tcod.map.compute_fov(
        square, (SIGHT, SIGHT), radius=0, light_walls=True, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    )
    return np.logical_and(seen, _IN_RANGE)
