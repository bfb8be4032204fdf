"""The lines of fire between one tile and many, all at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wildlands.grid.points import Bytes, Ints, Mask, Point
from wildlands.grid.sight import DISTANCES, OCTANTS, SIGHT, SPAN, Sight

NO_LINE = 3  # one more than the best cover

# The square of sight gets a rim that cannot be seen. Clipping sends every tile beyond the square to the rim.
_RIMMED = SPAN + 2
_COLUMNS = np.arange(_RIMMED)
_ROWS = _COLUMNS * _RIMMED
_APART = np.pad(np.minimum(DISTANCES, SIGHT), 1, constant_values=SIGHT)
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

        @lru_cache(maxsize=512)
        def square(origin: Point) -> Bytes:
            x, y = origin
            seen = np.pad(sight.around(origin), 1) & (padded_clear[y : y + _RIMMED, x : x + _RIMMED] | (_APART <= 1))
            own, theirs = shelter[:, y, x][_OCTANTS], padded_shelter[_OCTANTS ^ 4, _YS + y, _XS + x]
            layers = (
                seen,
                _APART,
                theirs,
                np.where(seen, own, NO_LINE) * (SIGHT + 1) + _APART,
                theirs * (SIGHT + 1) + _APART,
            )
            return np.stack(layers).astype(np.uint8).reshape(len(layers), -1)

        self._square = square

    def lines(self, origin: Point, xs: Ints, ys: Ints) -> Lines:
        rows = _ROWS.take(ys + (SIGHT + 1 - origin[1]), mode="clip")
        cells = rows + _COLUMNS.take(xs + (SIGHT + 1 - origin[0]), mode="clip")
        return Lines(*self._square(origin).take(cells, axis=1))
