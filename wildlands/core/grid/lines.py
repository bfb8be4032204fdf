"""The lines of fire between one tile and many, all at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wildlands.core.grid.points import Bytes, Ints, Mask, Point
from wildlands.core.grid.sight import DISTANCES, OCTANTS, SIGHT, SPAN, Sight

NO_LINE = 3  # one more than the best cover

# The square of sight gets a rim that cannot be seen. Clipping sends every tile beyond the square to the rim.
_RIMMED = SPAN + 2
_COLUMNS = np.arange(_RIMMED)
_ROWS = _COLUMNS * _RIMMED
_APART = np.pad(np.minimum(DISTANCES, SIGHT), 1, constant_values=SIGHT)
_BESIDE = _APART <= 1
_OCTANTS = np.pad(OCTANTS, 1, mode="edge")
_YS, _XS = np.indices(_APART.shape)


class Lines(NamedTuple):
    """One entry for each tile asked about. `inward` and `outward` index a flattened [cover, distance] table."""

    clear: Bytes  # 1 or 0
    apart: Bytes  # at most SIGHT
    tile_cover: Bytes  # what someone on the tile has against a shot from the origin
    inward: Bytes  # for a shot from the tile at the origin; where there is no line, the cover is NO_LINE
    outward: Bytes  # for a shot from the origin at the tile, line or no line


class Firing:
    """Over one unchanging map. The whole square around an origin is worked out once, and then only looked up."""

    def __init__(self, sight: Sight, clear: Mask, shelter: Bytes) -> None:
        rim = SIGHT + 1
        padded_clear, padded_shelter = np.pad(clear, rim), np.pad(shelter, ((0, 0), (rim, rim), (rim, rim)))
        facing_the_corner = np.ravel_multi_index((_OCTANTS ^ 4, _YS, _XS), padded_shelter.shape)

        @lru_cache(maxsize=512)
        def square(origin: Point) -> Bytes:
            (x, y), layers = origin, np.zeros((len(Lines._fields), _RIMMED, _RIMMED), dtype=np.uint8)
            seen, apart, theirs, inward, outward = layers
            seen[1:-1, 1:-1], apart[:] = sight.around(origin), _APART
            seen &= padded_clear[y : y + _RIMMED, x : x + _RIMMED] | _BESIDE
            theirs[:] = padded_shelter.take(facing_the_corner + (y * padded_shelter.shape[2] + x))
            inward[:] = np.where(seen, shelter[:, y, x].take(_OCTANTS), NO_LINE) * rim + apart
            outward[:] = theirs * rim + apart
            return layers.reshape(len(layers), -1)

        self._square = square

    def lines(self, origin: Point, xs: Ints, ys: Ints) -> Lines:
        rows = _ROWS.take(ys + (SIGHT + 1 - origin[1]), mode="clip")
        cells = rows + _COLUMNS.take(xs + (SIGHT + 1 - origin[0]), mode="clip")
        return Lines(*self._square(origin).take(cells, axis=1))
