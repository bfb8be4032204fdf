"""The picture behind the title: ridges of jungle against the evening."""

from typing import NamedTuple

import numpy as np

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Mask
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class _Ridge(NamedTuple):
    color: Rgb
    height: float  # as a share of the screen
    jaggedness: float
    glyph: str  # stands for it where there are few colours


_SKY_COLORS = ((10, 14, 26), (26, 24, 40), (70, 42, 44), (150, 84, 44))
_SKY_DEPTHS = (0, 0.45, 0.66, 0.8)  # how far down the screen each colour is
_RIDGES = (  # from far to near
    _Ridge((52, 40, 48), height=0.30, jaggedness=1.0, glyph="."),
    _Ridge((22, 36, 30), height=0.20, jaggedness=2.3, glyph='"'),
    _Ridge((9, 20, 14), height=0.10, jaggedness=4.1, glyph="♣"),
)


def draw_in_color(pane: Pane) -> None:
    """Paints two pixels to a cell: the upper in a half block's foreground, and the lower in its background."""
    depths = np.linspace(0, 1, 2 * pane.height)
    channels = [np.interp(depths, _SKY_DEPTHS, channel) for channel in zip(*_SKY_COLORS, strict=True)]
    sky = np.stack(channels, axis=-1)
    pixels = np.repeat(sky[:, None], pane.width, axis=1)
    for ridge in _RIDGES:
        pixels[_pixels_under(ridge, pane)] = ridge.color
    pane.cells["ch"] = ord("▀")
    pane.cells["fg"] = pixels[::2]
    pane.cells["bg"] = pixels[1::2]


def draw_in_glyphs(pane: Pane) -> None:
    """Draws the ridges alone, for a terminal with few colours or only ASCII."""
    for ridge in _RIDGES:
        cells = _pixels_under(ridge, pane)[1::2]
        is_nearest = ridge is _RIDGES[-1]
        pane.cells["ch"][cells] = ord(ridge.glyph)
        pane.cells["fg"][cells] = THEME.good if is_nearest else THEME.faint


def _pixels_under(ridge: _Ridge, pane: Pane) -> Mask:
    depths = np.linspace(0, 1, 2 * pane.height)[:, None]
    phase = np.arange(pane.width) * ridge.jaggedness
    # Three waves of unrelated lengths make a skyline that does not seem to repeat.
    waves = np.sin(phase / 19 + ridge.jaggedness) + 0.5 * np.sin(phase / 7) + 0.25 * np.sin(phase / 2.9)
    under: Mask = depths > 1 - ridge.height + 0.03 * waves
    return under
