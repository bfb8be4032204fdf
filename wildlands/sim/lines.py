"""The lines of fire between one tile and many, all at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.grid.points import Bytes, Ints, Mask, Point
from wildlands.grid.sight import DISTANCES, OCTANTS, SIGHT, SPAN
from wildlands.sim.terrain import Terrain

_DISTANCES = np.minimum(DISTANCES, SIGHT).ravel()
_OCTANTS = OCTANTS.ravel()
_CORNER = 0  # of the square of sight: too far to be seen, so it stands for every tile beyond the square


class Lines(NamedTuple):
    """One entry for each tile asked about."""

    clear: Mask
    apart: NDArray[np.intp]  # at most SIGHT
    octants: NDArray[np.intp]  # from the origin
    origin_cover: Bytes  # what someone at the origin has against a shot from the tile
    tile_cover: Bytes  # and the other way about


def lines(terrain: Terrain, origin: Point, xs: Ints, ys: Ints) -> Lines:
    x, y = origin
    dx, dy = xs - x, ys - y
    cells = np.where(np.maximum(abs(dx), abs(dy)) <= SIGHT, (dy + SIGHT) * SPAN + dx + SIGHT, _CORNER)
    octants, apart, clear = _OCTANTS[cells], _DISTANCES[cells], terrain.sight.around(origin).ravel()[cells]
    return Lines(
        clear & (terrain.clear[ys, xs] | (apart <= 1)) if terrain.smoke else clear,
        apart,
        octants,
        terrain.shelter[:, y, x][octants],
        terrain.shelter[octants ^ 4, ys, xs],
    )
