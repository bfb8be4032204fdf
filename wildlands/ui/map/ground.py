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

_VARIANTS = 840  # any count of glyphs from 1 to 8 divides it
_GRAIN = np.frombuffer(shake_128(b"grain").digest(2 * 64 * 64), "<u2").reshape(64, 64) % _VARIANTS
_LUMINANCE = np.array([0.3, 0.59, 0.11])


class Looks:
    """The last entry is for number -1: a place that has not been seen."""

    def __init__(self, looks: Sequence[Look]) -> None:
        self._counts = np.array([*(len(look.glyphs) for look in looks), 1])
        self._wide = np.full((len(looks) + 1, 8, 2), ord(" "), dtype=np.int32)
        for number, look in enumerate(looks):
            self._wide[number, : len(look.glyphs)] = [[ord(c) for c in glyph.ljust(2)] for glyph in look.glyphs]
        self._narrow = np.where(self._wide[..., :1] == ord(" "), self._wide[..., 1:], self._wide[..., :1])
        self._colors = np.array([*((look.fg, look.bg) for look in looks), (THEME.void, THEME.void)], dtype=np.float64)
        self._theme, self._given = "", self._colors

    def _follow_the_theme(self) -> None:
        grey, gain = (self._given @ _LUMINANCE)[..., None], np.array([[THEME.ink], [THEME.paper]])
        self._colors = (grey + (self._given - grey) * THEME.saturation) * gain
        self._faded = 0.22 * self._colors + 0.42 * grey * gain * np.array(THEME.memory) / np.mean(THEME.memory)
        self._theme, self._colors[-1], self._faded[-1] = THEME.name, THEME.void, THEME.void

    def paint(
        self,
        kinds: NDArray[np.integer[Any]],
        corner: tuple[int, int],
        columns: int,
        visible: Mask | None = None,
        light: Floats | None = None,
        night: bool = False,
    ) -> Cells:
        """`kinds` starts at `corner` of its map. What is not `visible` is drawn from memory. `light` is [y, x, rgb]."""
        if self._theme != THEME.name:
            self._follow_the_theme()
        height, width = kinds.shape
        grain = _GRAIN[np.ix_((np.arange(height) + corner[1]) % 64, (np.arange(width) + corner[0]) % 64)]
        colors = self._colors[kinds]
        # A little unevenness, in a few steps only: every new colour costs a terminal bytes.
        colors *= np.where(kinds < 0, 1.0, 0.93 + 0.07 * (grain // 280))[..., None, None]
        if light is not None:
            colors *= light[:, :, None, :]
        if visible is not None:
            dimmed = 0.8 if night else 1.0  # memory never outshines sight
            colors = np.where(visible[..., None, None], colors, self._faded[kinds] * dimmed)
        cells = np.empty((height, width, columns), dtype=rgb_graphic)
        cells["ch"] = (self._wide if columns == 2 else self._narrow)[kinds, grain % self._counts[kinds]]
        shades = np.minimum(colors, 255).astype(np.uint8)
        cells["fg"], cells["bg"] = shades[:, :, None, 0], shades[:, :, None, 1]
        return cells.reshape(height, width * columns)
