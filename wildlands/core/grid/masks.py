"""Sets of tiles, as arrays of booleans: moving them, growing them and shrinking them."""

from collections.abc import Collection

import numpy as np

from wildlands.core.grid.points import Mask, Point


def mask_of(points: Collection[Point], shape: tuple[int, ...]) -> Mask:
    """The mask that holds just these points."""
    mask = np.zeros(shape, dtype=bool)
    if points:
        xs, ys = zip(*points, strict=True)
        mask[ys, xs] = True
    return mask


def shifted(mask: Mask, step: Point) -> Mask:
    """The mask moved by one of the eight directions. What goes over the edge is lost."""
    dx, dy = step
    height, width = mask.shape
    padded = np.zeros((height + 2, width + 2), dtype=bool)
    padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] = mask
    return padded[1:-1, 1:-1]


def grown(mask: Mask) -> Mask:
    """The mask with every tile that touches it, corners included."""
    wide = mask | shifted(mask, (1, 0)) | shifted(mask, (-1, 0))
    return wide | shifted(wide, (0, 1)) | shifted(wide, (0, -1))


def grown_straight(mask: Mask) -> Mask:
    """The mask with every tile that shares a side with it."""
    across = shifted(mask, (1, 0)) | shifted(mask, (-1, 0))
    return mask | across | shifted(mask, (0, 1)) | shifted(mask, (0, -1))


def joined_to(seeds: Mask, region: Mask) -> Mask:
    """The parts of a region that can be reached from the seeds without leaving it."""
    reached = seeds & region
    while True:
        further = grown(reached) & region
        if np.array_equal(further, reached):
            return reached
        reached = further
