"""Cells as plain numbers. numpy copies and compares these many times faster than tcod's named fields."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from wildlands.content.fields import Rgb

Raster = NDArray[np.uint32]  # indexed [y, x], and then by one of these three
GLYPH, INK, PAPER = range(3)

_OPAQUE = 0xFF000000


@lru_cache(maxsize=2)
def raster_of(console: Console) -> Raster:
    """Returns the console's own memory, so writing to it changes the console."""
    return console.rgba.view(np.uint32).reshape(console.height, console.width, 3)


def pack(color: Rgb) -> int:
    """Returns a colour as the one number that a raster holds."""
    red, green, blue = color
    return red | green << 8 | blue << 16 | _OPAQUE


def unpack(color: int) -> Rgb:
    """Returns the colour that `pack` was given."""
    return color & 255, color >> 8 & 255, color >> 16 & 255


def pack_all(colors: NDArray[np.floating[Any]]) -> NDArray[np.uint32]:
    """Packs an array whose last axis is red, green and blue. What is too bright is cut to white."""
    channels = np.minimum(colors, 255).astype(np.uint32)
    return np.asarray(channels[..., 0] | channels[..., 1] << 8 | channels[..., 2] << 16 | _OPAQUE)


def unpack_all(packed: NDArray[np.uint32]) -> NDArray[np.float32]:
    """Returns the colours that `pack_all` was given."""
    return np.stack([packed & 255, packed >> 8 & 255, packed >> 16 & 255], axis=-1).astype(np.float32)
