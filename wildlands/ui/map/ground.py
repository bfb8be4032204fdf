"""Turns a grid of tiles or lands into glyphs and colours, a whole array at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.console import rgb_graphic

from wildlands.content.kinds.maps import Look
from wildlands.ui.scenery import noise
from wildlands.ui.widgets.theme import THEME

Cells = NDArray[Any]  # of `rgb_graphic`: ch, fg, bg
Colors = NDArray[np.floating[Any]]  # from 0 to 255, with red, green and blue on the last axis

LUMINANCE = np.array([0.3, 0.59, 0.11], dtype=np.float32)

_MOST_GLYPHS = 8
_VARIANTS = 840  # Any count of glyphs from 1 to 8 divides it.
# Ground is uneven in broad patches, from cool shade to warm sun, and a little from tile to tile.
# There are only a few steps, because every change of colour along a row costs a terminal bytes.
_SHADES = np.linspace((0.78, 0.85, 0.92), (1.2, 1.14, 1.04), 7, dtype=np.float32)
_UNEVENNESS = 0.5 * noise.SWELLS + 0.35 * noise.CLOUDS + 0.15 * noise.SPECKLE
_SHADE_NUMBERS = np.digitize(_UNEVENNESS, np.linspace(0.3, 0.7, len(_SHADES) - 1)).astype(np.float32)


class Surface(NamedTuple):
    """Ground before any light falls on it. `glyphs` is indexed [y, x, column], and the colours [y, x, rgb]."""

    glyphs: NDArray[np.uint32]
    ink: Colors
    paper: Colors


def themed(colors: Colors) -> Colors:
    """Returns the colours with as much of their hue as the theme leaves to the ground."""
    grey = (colors * LUMINANCE).sum(axis=-1, keepdims=True)
    toned: Colors = grey + (colors - grey) * THEME.saturation
    return toned


class Looks:
    """The glyphs and colours of every kind of ground, as arrays that a grid of kinds can index.

    The last entry is for number -1: a place that has not been seen.
    """

    def __init__(self, looks: Sequence[Look]) -> None:
        self._glyph_counts = np.array([*(len(look.glyphs) for look in looks), 1])
        rows = ["".join(glyph.ljust(2) for glyph in look.glyphs) for look in looks]
        text = "".join(row.ljust(2 * _MOST_GLYPHS) for row in (*rows, ""))
        # [kind, variant, column]
        self._wide = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, _MOST_GLYPHS, 2)
        first_column = self._wide[..., :1]
        self._narrow = np.where(first_column == ord(" "), self._wide[..., 1:], first_column)
        self._data_inks = np.array([*(look.fg for look in looks), THEME.void], dtype=np.float32)
        self._data_papers = np.array([*(look.bg for look in looks), THEME.void], dtype=np.float32)
        self._theme_name = ""

    def surface(self, kinds: NDArray[np.integer[Any]], window: noise.Window, columns: int) -> Surface:
        """Returns the look of a grid of `kinds`, which is that `window` of its map."""
        if self._theme_name != THEME.name:
            self._inks = themed(self._data_inks) * THEME.ink
            self._papers = themed(self._data_papers) * THEME.paper
            self._theme_name = THEME.name
        variants = (noise.over(noise.SPECKLE, window) * _VARIANTS).astype(np.intp) % self._glyph_counts.take(kinds)
        table = self._wide if columns == 2 else self._narrow
        glyphs = table.reshape(-1, columns).take(kinds.astype(np.intp) * _MOST_GLYPHS + variants, axis=0)
        shades = _SHADES.take(noise.over(_SHADE_NUMBERS, window).astype(np.intp), axis=0)
        return Surface(glyphs, self._inks.take(kinds, axis=0) * shades, self._papers.take(kinds, axis=0) * shades)

    def paint(self, kinds: NDArray[np.integer[Any]], corner: tuple[int, int], columns: int) -> Cells:
        """Returns the cells for a grid of `kinds` in plain light. It starts at `corner` of its map."""
        height, width = kinds.shape
        left, top = corner
        surface = self.surface(kinds, (slice(top, top + height), slice(left, left + width)), columns)
        cells = np.empty((height, width, columns), dtype=rgb_graphic)
        cells["ch"] = surface.glyphs
        cells["fg"] = np.minimum(surface.ink, 255)[:, :, None]
        cells["bg"] = np.minimum(surface.paper, 255)[:, :, None]
        cells["bg"][kinds < 0] = THEME.void
        return cells.reshape(height, width * columns)
