"""Fixed patterns that look random. Each is a square of numbers from 0 to 1, which repeats without a seam."""

from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

Pattern = NDArray[np.float32]
Window = tuple[slice, slice]  # rows and columns of a map

SIZE = 64
_LEAP = (23, 41)  # far enough that one part of a pattern says nothing of the next


def _speckled(name: bytes) -> Pattern:
    numbers = np.frombuffer(shake_128(name).digest(2 * SIZE**2), "<u2")
    return np.asarray(numbers.reshape(SIZE, SIZE) / 2**16, dtype=np.float32)


def _smoothed(pattern: Pattern, spread: float) -> Pattern:
    steps = np.arange(SIZE)
    apart = abs(steps[:, None] - steps)
    weights = np.exp(-((np.minimum(apart, SIZE - apart) / spread) ** 2))
    blurred = np.einsum("ij,jk->ik", np.einsum("ij,jk->ik", weights, pattern), weights)
    stretched: Pattern = ((blurred - blurred.min()) / np.ptp(blurred)).astype(np.float32)
    return stretched


SPECKLE = _speckled(b"speckle")  # Each tile is unlike its neighbours.
CLOUDS = _smoothed(_speckled(b"clouds"), 2.2)  # patches a few tiles across
SWELLS = _smoothed(_speckled(b"swells"), 4.5)  # patches a dozen tiles across


def over(pattern: Pattern, window: Window, shift: tuple[int, int] = (0, 0)) -> Pattern:
    """Returns the pattern as it lies over a part of a map, once it is moved right and down by `shift`."""
    rows, across = window
    ys = np.arange(rows.start - shift[1], rows.stop - shift[1])
    xs = np.arange(across.start - shift[0], across.stop - shift[0])
    return pattern.take(ys, axis=0, mode="wrap").take(xs, axis=1, mode="wrap")


def leap(count: int) -> tuple[int, int]:
    """Returns a shift that gives a fresh pattern for each count."""
    return count * _LEAP[0] % SIZE, (count * _LEAP[1] + count // SIZE) % SIZE


def at(pattern: Pattern, point: tuple[int, int], shift: tuple[int, int] = (0, 0)) -> float:
    """Returns what `over` gives for one tile."""
    return pattern.item((point[1] - shift[1]) % SIZE, (point[0] - shift[0]) % SIZE)
