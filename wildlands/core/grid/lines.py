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
_DISTANCES = np.pad(np.minimum(DISTANCES, SIGHT), 1, constant_values=SIGHT)
_ADJACENT = _DISTANCES <= 1
_OCTANTS = np.pad(OCTANTS, 1, mode="edge")
_YS, _XS = np.indices(_DISTANCES.shape)


class Lines(NamedTuple):
    """One entry for each tile asked about. `inward` and `outward` index a flattened [cover, distance] table."""

    clear: Bytes  # 1 or 0
    apart: Bytes  # at most SIGHT
    tile_cover: Bytes  # what someone on the tile has against a shot from the origin
    inward: Bytes  # for a shot from the tile at the origin; where there is no line, the cover is NO_LINE
    outward: Bytes  # for a shot from the origin at the tile, line or no line

    @property
    def origin_cover(self) -> Bytes:
        """What someone at the origin has against a shot from each tile, or `NO_LINE`."""
        return self.inward // (SIGHT + 1)


class Firing:
    """The lines of fire over one unchanging map. The square around an origin is worked out once, and then kept."""

    def __init__(self, sight: Sight, clear: Mask, shelter: Bytes) -> None:
        rim = SIGHT + 1
        table_width = SIGHT + 1  # of the [cover, distance] table
        padded_clear = np.pad(clear, rim)
        padded_shelter = np.pad(shelter, ((0, 0), (rim, rim), (rim, rim)))
        # Where each tile of the square finds its cover against the centre, if the origin is (0, 0). For any other
        # origin the flat indices only shift.
        towards_centre = (_OCTANTS + 4) % 8
        cover_indices = np.ravel_multi_index((towards_centre, _YS, _XS), padded_shelter.shape)

        @lru_cache(maxsize=512)
        def square(origin: Point) -> Bytes:
            x, y = origin
            layers = np.zeros((len(Lines._fields), _RIMMED, _RIMMED), dtype=np.uint8)
            seen, apart, tile_cover, inward, outward = layers
            apart[:] = _DISTANCES
            seen[1:-1, 1:-1] = sight.around(origin)
            seen &= padded_clear[y : y + _RIMMED, x : x + _RIMMED] | _ADJACENT
            shift = y * padded_shelter.shape[2] + x
            tile_cover[:] = padded_shelter.take(cover_indices + shift)
            origin_cover = shelter[:, y, x].take(_OCTANTS)
            inward[:] = np.where(seen, origin_cover, NO_LINE) * table_width + apart
            outward[:] = tile_cover * table_width + apart
            return layers.reshape(len(layers), -1)

        self._square = square

    def lines(self, origin: Point, xs: Ints, ys: Ints) -> Lines:
        """Looks up the line between `origin` and each of the tiles. They may lie at any distance."""
        rows = _ROWS.take(ys + (SIGHT + 1 - origin[1]), mode="clip")
        cells = rows + _COLUMNS.take(xs + (SIGHT + 1 - origin[0]), mode="clip")
        return Lines(*self._square(origin).take(cells, axis=1))


class TwoLevelFiring:
    """The lines of fire over a map with `raised` tiles. A line with either end up there has the cover of `above`."""

    def __init__(self, below: Firing, above: Firing, raised: Mask) -> None:
        self._below = below
        self._above = above
        self._raised = raised

    def lines(self, origin: Point, xs: Ints, ys: Ints) -> Lines:
        """Looks up the line between `origin` and each of the tiles."""
        above = self._above.lines(origin, xs, ys)
        if self._raised[origin[1], origin[0]]:
            return above
        return Lines(*np.where(self._raised[ys, xs], above, self._below.lines(origin, xs, ys)))
