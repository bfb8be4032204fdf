"""Paints the layers of a picture onto pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.fields import Rgb
from wildlands.content.kinds.pictures import HEIGHT, WIDTH, Layer, Picture
from wildlands.core.grid.points import Floats
from wildlands.ui.scenery import noise, shapes

_BLACK = ((0, 0, 0),)
_RIPPLE = 2.2  # how far water moves a reflection sideways, in the picture's units
_RIPPLE_SPEED = 0.4  # radians a beat


class Stroke(NamedTuple):
    """One copy of a layer, with its own [0, 0] put at a point of the picture."""

    layer: Layer
    colors: Sequence[Rgb]
    x: float
    y: float
    scale: float  # below 0 if it faces the other way

    @property
    def moves(self) -> bool:
        """Whether it differs from one beat to the next."""
        return bool(self.layer.flicker or self.layer.mirror)


def strokes_of(content: Content, picture: Picture) -> Iterator[Stroke]:
    """Yields all that a picture is painted with, in order."""
    for layer in picture.layers:
        for stroke in _copies(layer, layer.color or _BLACK):
            if layer.picture is None:
                yield stroke
                continue
            for part in content[Picture][layer.picture].layers:
                for inner in _copies(part, part.color or stroke.colors):
                    x = stroke.x + inner.x * stroke.scale
                    y = stroke.y + inner.y * abs(stroke.scale)
                    yield inner._replace(x=x, y=y, scale=inner.scale * stroke.scale)


def _copies(layer: Layer, colors: Sequence[Rgb]) -> Iterator[Stroke]:
    count, across, down = layer.repeat
    for x, y, scale in layer.at:
        for number in range(count):
            yield Stroke(layer, colors, x + number * across, y + number * down, scale)


class Canvas:
    """Square pixels, indexed [y, x, rgb]. The picture covers them all, and loses the edges that do not fit."""

    def __init__(self, pixels: Floats) -> None:
        self.pixels = pixels
        height, width, _ = pixels.shape
        self._pixel = min(WIDTH / width, HEIGHT / height)  # its side, in the picture's units
        self._xs = WIDTH / 2 + (np.arange(width) + 0.5 - width / 2) * self._pixel
        self._ys = HEIGHT / 2 + (np.arange(height) + 0.5 - height / 2) * self._pixel

    def paint(self, stroke: Stroke, beat: int = 0) -> None:
        """Paints one stroke over what is there."""
        layer = stroke.layer
        window = self._window_of(stroke)
        rows, across = window
        beneath = self.pixels[window]
        if not beneath.size:
            return
        xs = (self._xs[None, across] - stroke.x) / stroke.scale
        ys = (self._ys[rows, None] - stroke.y) / abs(stroke.scale)
        cover = self._cover(stroke, window, xs, ys, beat)[..., None]
        color = _gradient(stroke, ys)
        if layer.mirror:
            color = color / 255 * self._reflection(window, beat)
        if layer.glows:
            beneath += color * cover * (1 - beneath / 255)
        else:
            beneath += (color - beneath) * cover

    def _window_of(self, stroke: Stroke) -> noise.Window:
        """Returns the pixels that a stroke could touch."""
        layer = stroke.layer
        left, top, right, bottom = shapes.bounds_of(layer)
        size = abs(stroke.scale)
        stretch = 1.0
        if layer.oval:  # Its edge is as much wider along its length as the oval is.
            stretch = max(layer.oval[2:]) / max(min(layer.oval[2:]), 1)
        margin = (layer.blur + layer.rough + layer.width) * size * stretch + self._pixel
        left, right = sorted((stroke.x + left * stroke.scale, stroke.x + right * stroke.scale))
        first_x, last_x = self._xs.searchsorted((left - margin, right + margin))
        first_y, last_y = self._ys.searchsorted((stroke.y + top * size - margin, stroke.y + bottom * size + margin))
        return slice(first_y, last_y), slice(first_x, last_x)

    def _cover(self, stroke: Stroke, window: noise.Window, xs: Floats, ys: Floats, beat: int) -> Floats:
        """Returns how much of each pixel a stroke covers."""
        layer = stroke.layer
        own_noise = noise.leap(round(stroke.x + sum(shapes.bounds_of(layer))))
        outside = shapes.outside(layer, xs, ys)
        if layer.rough:
            outside = outside + 2 * layer.rough * (self._raggedness(window, own_noise) - 0.5)
        softness = 2 * layer.blur * abs(stroke.scale) + self._pixel * 0.8
        cover = np.clip(0.5 - outside * abs(stroke.scale) / softness, 0, 1)
        if layer.blur:
            cover = cover * cover * (3 - 2 * cover)
        if layer.specks:
            cover *= np.sqrt(
                np.maximum(0, 1 - 100 * noise.over(noise.SPECKLE, window, own_noise) / max(layer.width, 0.01))
            )
        if layer.flicker:
            cover *= 1 - layer.flicker * noise.at(noise.CLOUDS, own_noise, (beat, 0))
        return np.asarray(cover * layer.opacity)

    def _raggedness(self, window: noise.Window, shift: tuple[int, int]) -> Floats:
        """Coarse and fine noise, which lies on the picture and not on the pixels, so any size has the same outline."""
        rows, across = window
        xs = self._xs[across].astype(int) + shift[0]
        ys = self._ys[rows, None].astype(int) + shift[1]
        coarse = noise.SWELLS[ys % noise.SIZE, xs % noise.SIZE]
        fine = noise.CLOUDS[ys % noise.SIZE, xs % noise.SIZE]
        return np.asarray(0.5 + 0.8 * (coarse - 0.5) + (fine - 0.5), dtype=np.float64)

    def _reflection(self, window: noise.Window, beat: int) -> Floats:
        """Each row of water shows a row from as far above the shore, and sways more the nearer it is."""
        rows, across = window
        depths = np.arange(rows.stop - rows.start)
        sources = np.maximum(0, rows.start - depths)
        swell = np.sin(2.1 * depths + 3 * np.sin(0.9 * depths) - _RIPPLE_SPEED * beat)
        sway = np.round(swell * _RIPPLE / self._pixel * (0.3 + depths / len(depths))).astype(int)
        columns = np.arange(across.start, across.stop) + sway[:, None]
        return np.asarray(self.pixels[sources[:, None], columns.clip(0, len(self._xs) - 1)])


def _gradient(stroke: Stroke, ys: Floats) -> Floats:
    """Returns the stroke's colour for each row, indexed [y, 0, rgb]."""
    if len(stroke.colors) == 1:
        return np.array(stroke.colors[0], dtype=np.float64)
    _, top, _, bottom = shapes.bounds_of(stroke.layer)
    stops = np.linspace(top, bottom, len(stroke.colors))
    return np.stack([np.interp(ys, stops, channel) for channel in zip(*stroke.colors, strict=True)], axis=-1)
