"""Turns a grid of tiles or lands into glyphs and colours, a whole array at a time."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.console import rgb_graphic

from wildlands.content.kinds.maps import Look
from wildlands.core.grid.points import Floats, Mask
from wildlands.ui.widgets.theme import THEME

Cells = NDArray[Any]  # of `rgb_graphic`: ch, fg, bg

# The grain is a fixed pattern of noise. It gives each tile one of its kind's glyphs, and one of three shades.
_MOST_GLYPHS = 8
_VARIANTS = 840  # Any count of glyphs from 1 to 8 divides it.
_VARIANTS_PER_SHADE = _VARIANTS // 3
_GRAIN_SIZE = 64
_NOISE = np.frombuffer(shake_128(b"grain").digest(2 * _GRAIN_SIZE**2), "<u2")
_GRAIN = _NOISE.reshape(_GRAIN_SIZE, _GRAIN_SIZE) % _VARIANTS

_LUMINANCE = np.array([0.3, 0.59, 0.11])
_UNSEEN = -1


class Looks:
    """The glyphs and colours of every kind of ground, as arrays that a grid of kinds can index.

    The last entry is for number -1: a place that has not been seen.
    """

    def __init__(self, looks: Sequence[Look]) -> None:
        self._glyph_counts = np.array([*(len(look.glyphs) for look in looks), 1])
        self._wide = np.full((len(looks) + 1, _MOST_GLYPHS, 2), ord(" "), dtype=np.int32)  # [kind, variant, column]
        for number, look in enumerate(looks):
            self._wide[number, : len(look.glyphs)] = [list(map(ord, glyph.ljust(2))) for glyph in look.glyphs]
        first_column = self._wide[..., :1]
        self._narrow = np.where(first_column == ord(" "), self._wide[..., 1:], first_column)
        pairs = [(look.fg, look.bg) for look in looks]
        self._data_colors = np.array([*pairs, (THEME.void, THEME.void)], dtype=np.float64)  # [kind, fg or bg, rgb]
        self._theme_name = ""

    def _apply_theme(self) -> None:
        """Works out each kind's colours under the theme, both in sight and in memory."""
        grey = (self._data_colors @ _LUMINANCE)[..., None]
        gain = np.array([[THEME.ink], [THEME.paper]])
        self._colors = (grey + (self._data_colors - grey) * THEME.saturation) * gain
        self._faded = 0.22 * self._colors + 0.42 * grey * gain * np.array(THEME.memory) / np.mean(THEME.memory)
        self._colors[_UNSEEN] = THEME.void
        self._faded[_UNSEEN] = THEME.void
        self._theme_name = THEME.name

    def paint(
        self,
        kinds: NDArray[np.integer[Any]],
        corner: tuple[int, int],
        columns: int,
        visible: Mask | None = None,
        light: Floats | None = None,
        night: bool = False,
    ) -> Cells:
        """Returns the cells for a grid of `kinds`, which starts at `corner` of its map.

        What is not `visible` is drawn from memory. `light` is indexed [y, x, rgb].
        """
        if self._theme_name != THEME.name:
            self._apply_theme()
        height, width = kinds.shape
        grain_rows = (np.arange(height) + corner[1]) % _GRAIN_SIZE
        grain_columns = (np.arange(width) + corner[0]) % _GRAIN_SIZE
        grain = _GRAIN[np.ix_(grain_rows, grain_columns)]
        colors = self._colors[kinds]
        # A little unevenness, in a few steps only: every new colour costs a terminal bytes.
        colors *= np.where(kinds < 0, 1.0, 0.93 + 0.07 * (grain // _VARIANTS_PER_SHADE))[..., None, None]
        if light is not None:
            colors *= light[:, :, None, :]
        if visible is not None:
            dimmed = 0.8 if night else 1.0  # memory never outshines sight
            colors = np.where(visible[..., None, None], colors, self._faded[kinds] * dimmed)
        cells = np.empty((height, width, columns), dtype=rgb_graphic)
        glyphs = self._wide if columns == 2 else self._narrow
        cells["ch"] = glyphs[kinds, grain % self._glyph_counts[kinds]]
        shades = np.minimum(colors, 255).astype(np.uint8)
        cells["fg"] = shades[:, :, None, 0]
        cells["bg"] = shades[:, :, None, 1]
        return cells.reshape(height, width * columns)
