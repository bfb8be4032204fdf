"""Directional cover: what stands beside a tile, on the side that a shot comes from."""

import numpy as np

from wildlands.core.grid.points import DIRECTIONS, Bytes

COVER_NAMES = ("no cover", "partial cover", "good cover")
GOOD = COVER_NAMES.index("good cover")
# How someone stands to an enemy, from the least safe. Cover only counts where an attack can be made.
SHELTER_NAMES = (*COVER_NAMES, "out of range", "out of sight")
OUT_OF_RANGE = SHELTER_NAMES.index("out of range")
OUT_OF_SIGHT = SHELTER_NAMES.index("out of sight")


def shelter(cover: Bytes) -> Bytes:
    """Entry [octant, y, x]: the cover of someone at (x, y) against a shooter in that octant.

    From straight on, only the tile in that direction counts. From a diagonal, the best of that corner and the two
    sides beside it does. So a wall is flanked from about 68 degrees off its front.
    """
    height, width = cover.shape
    padded = np.pad(cover, 1)
    beside = [padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] for dx, dy in DIRECTIONS]
    sides = np.stack(beside)
    for corner in range(1, 8, 2):
        sides[corner] = np.maximum.reduce([beside[corner - 1], beside[corner], beside[(corner + 1) % 8]])
    return sides
