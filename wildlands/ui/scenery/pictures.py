"""Shows a picture in a pane: in coloured half blocks, or in plain characters where those will not do."""

from functools import lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.pictures import Picture
from wildlands.core.grid.points import Floats
from wildlands.ui.app import App
from wildlands.ui.map.ground import LUMINANCE
from wildlands.ui.presenters.ansi import PALETTE_256
from wildlands.ui.scenery import raster
from wildlands.ui.scenery.canvas import Canvas, Stroke, strokes_of
from wildlands.ui.scenery.raster import GLYPH, INK, PAPER, Raster
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_SHADING = np.array([ord(glyph) for glyph in "  ..:-=+*#"], dtype=np.uint32)  # from dark to light
_DITHER = np.array([[0.98, 1.12], [1.19, 1.05]])  # It also brightens, since the palette has few dark hues.
_DIMMEST_INK = 130
_BRIGHTEST_INK = 255


def draw_picture(app: App, pane: Pane, id: str) -> None:
    """Fills the pane with a picture."""
    size = pane.width, pane.height
    if app.settings.ascii or app.presenter.colors < 256:
        cells = _in_characters(_pixels(app.content, id, size, 0))
    elif app.presenter.colors == 256:
        cells = _in_256_colors(app.content, id, size)
    else:
        beat = app.moment.beat // 2 * 2  # Only every other beat is drawn, since each costs a terminal so much.
        cells = _in_half_blocks(_pixels(app.content, id, size, beat))
        _, moving = _begun(app.content, id, size)
        pane.markup.is_moving |= bool(moving)
    raster.raster_of(pane.console)[pane.top : pane.top + pane.height, pane.left : pane.left + pane.width] = cells


@lru_cache(maxsize=1)
def _begun(content: Content, id: str, size: tuple[int, int]) -> tuple[Floats, list[Stroke]]:
    """Returns the picture as far as its first stroke that moves, and the strokes from that one on."""
    columns, rows = size
    canvas = Canvas(np.zeros((2 * rows, columns, 3)))
    strokes = list(strokes_of(content, content[Picture][id]))
    while strokes and not strokes[0].moves:
        canvas.paint(strokes.pop(0))
    return canvas.pixels, strokes


@lru_cache(maxsize=1)
def _pixels(content: Content, id: str, size: tuple[int, int], beat: int) -> Floats:
    begun, strokes = _begun(content, id, size)
    canvas = Canvas(begun.copy())
    for stroke in strokes:
        canvas.paint(stroke, beat)
    return canvas.pixels


@lru_cache(maxsize=1)
def _in_256_colors(content: Content, id: str, size: tuple[int, int]) -> Raster:
    """Gives each pixel the nearest colour. Neighbours err in opposite ways, so that from afar they mix."""
    pixels = _pixels(content, id, size, 0)
    ys, xs = np.indices(pixels.shape[:2])
    wanted = pixels * _DITHER[ys % 2, xs % 2, None]
    palette = np.array(list(PALETTE_256))
    # This differs from the squared distance only by what is the same for every colour of the palette.
    remoteness = (palette**2).sum(axis=1) - 2 * np.einsum("yxc,pc->yxp", wanted, palette)
    return _in_half_blocks(palette[remoteness.argmin(axis=-1)])


def _in_half_blocks(pixels: Floats) -> Raster:
    """Two pixels to a cell: the upper is a half block's ink, and the lower is its paper."""
    colors = raster.pack_all(pixels)
    return np.stack([np.full_like(colors[::2], ord("▀")), colors[::2], colors[1::2]], axis=-1)


def _in_characters(pixels: Floats) -> Raster:
    """A brighter cell gets a heavier character. Its ink keeps the hue, and is lifted to be read on black."""
    colors = (pixels[::2] + pixels[1::2]) / 2
    brightness = (colors * LUMINANCE).sum(axis=-1)
    shares = ((brightness - brightness.min()) / max(1, np.ptp(brightness))) ** 0.7
    inks = _DIMMEST_INK + (_BRIGHTEST_INK - _DIMMEST_INK) * shares
    cells = np.empty((*brightness.shape, 3), dtype=np.uint32)
    cells[..., GLYPH] = _SHADING.take((shares * len(_SHADING)).astype(int), mode="clip")
    cells[..., INK] = raster.pack_all(colors * (inks / np.maximum(1, colors.max(axis=-1)))[..., None])
    cells[..., PAPER] = raster.pack(THEME.void)
    return cells
