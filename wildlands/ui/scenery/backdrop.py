"""The part of the ground that stands still: tiles, their shadows and their stains, in sight and in memory."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.content.catalog import Content
from wildlands.content.fields import Rgb
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.core.grid.points import Bytes, Mask
from wildlands.game.view.field import View
from wildlands.sim.stains import SOAKED, StainKind
from wildlands.ui.map.ground import LUMINANCE, Colors, Looks, Surface, themed
from wildlands.ui.scenery import noise, raster
from wildlands.ui.scenery.raster import GLYPH, INK, PAPER
from wildlands.ui.widgets.theme import THEME

_NEUTRAL = 128  # A sky of this grey leaves each tile in its own colours.
_SKY_WASH = {"day": 0.0, "dusk": 0.25, "night": 0.45}
_DIMNESS = {"day": 1.15, "dusk": 1.0, "night": 0.8}  # stands for the sky where there are few colours
_NEARLY_BLACK = 60
_BRIGHTEST_PAPER = 150  # Ground only ever nears this, so that people and marks outshine it.
_SHADOW_BELOW = 0.3  # The sun is in the north-west.
_SHADOW_BESIDE = 0.16
_SHALLOWS = 0.12  # how much lighter water is for each side that touches land
_MEMORY = 0.66  # of the brightness of plain light
_MEMORY_WASH = 0.6
_MEMORY_AT_NIGHT = 0.7  # It never outshines sight.


class _Splash(NamedTuple):
    """How one kind of stain lies on a tile."""

    soak: float  # the most of the ground's colour that it takes over
    paper: float  # the brightness of its colour behind the glyphs
    ink: float  # and in them
    specks: str  # that it leaves in bare cells


_SPLASHES: dict[StainKind, _Splash] = {  # each lies over those before it
    "soot": _Splash(soak=0.85, paper=1.0, ink=5.0, specks="∙·"),
    "debris": _Splash(soak=0.5, paper=0.35, ink=1.0, specks=",`;∙"),
    "oil": _Splash(soak=0.85, paper=0.6, ink=1.8, specks=".∙"),
    "blood": _Splash(soak=0.8, paper=0.42, ink=1.25, specks=".∙,·"),
}
_LEAST_SOAK = 0.4  # of the most, so that a faint stain still shows


class _Tiles:
    """What the painting needs to know of each kind of tile. The last entry is for what has not been seen."""

    def __init__(self, content: Content) -> None:
        tiles = list(content[Tile].values())
        self.looks = Looks(tiles)
        self.tall = np.array([*(tile.opaque or tile.raised for tile in tiles), False])
        self.water = np.array([*(tile.water is not None for tile in tiles), False])
        self.land = np.array([*(tile.water is None for tile in tiles), False])
        self.open = np.array([*(not tile.solid for tile in tiles), False])


_tiles_of = lru_cache(maxsize=2)(_Tiles)


class Backdrop:
    """One window of a map under its sky. Each raster is indexed [y, x, column], and then by glyph, ink or paper."""

    def __init__(self, view: View, window: noise.Window, columns: int, *, has_fine_color: bool) -> None:
        tiles = _tiles_of(view.content)
        tuning = view.content.tuning(SceneryTuning)
        kinds = view.chart[window]
        self.surface = tiles.looks.surface(kinds, window, columns)
        self.water: Mask = tiles.water.take(kinds)
        self.open: Mask = tiles.open.take(kinds)
        self.surface.paper[:] *= _relief(tiles, _with_border(view.chart, window))[..., None]
        for kind, splash in _SPLASHES.items():
            if kind in view.stains:
                self._stain(view.stains[kind][window], getattr(tuning, kind), splash, window)
        sky = light_of(_sky(view, tuning), _SKY_WASH[view.time])
        self.under_the_sky = Surface(self.surface.glyphs, self.surface.ink @ sky, self.surface.paper @ sky)
        self.in_memory = _remembered(self.surface, is_night=view.time == "night")
        if not has_fine_color:
            self.under_the_sky = self._in_few_colors(_DIMNESS[view.time])
            self.in_memory[..., INK] = raster.pack(THEME.faint)  # The nearest to a cold green is a bright cyan.
        self.in_sight = cells_of(*self.under_the_sky)
        self.in_memory[kinds < 0, :, PAPER] = raster.pack(THEME.void)

    def _in_few_colors(self, brightness: float) -> Surface:
        """With few colours, a tinted sky would turn everything blue, and brown ground would be the red of danger."""
        glyphs, ink, paper = self.surface
        brightest = np.maximum(1, paper.max(axis=-1, keepdims=True))
        darkened = paper * np.minimum(1, _NEARLY_BLACK / brightest)
        return Surface(glyphs, ink * brightness, np.where(self.open[..., None], darkened, paper) * min(1, brightness))

    def _stain(self, amounts: Bytes, color: Rgb, splash: _Splash, window: noise.Window) -> None:
        ys, xs = np.nonzero(amounts)
        glyphs, ink, paper = self.surface
        shares = amounts[ys, xs, None] / SOAKED
        soak = _LEAST_SOAK + (1 - _LEAST_SOAK) * shares
        stain = themed(np.array(color, dtype=np.float32))
        paper[ys, xs] += (stain * splash.paper * THEME.paper - paper[ys, xs]) * soak * splash.soak
        # What blocks the way keeps most of its colour, so that it can still be told from the ground.
        is_open = self.open[ys, xs, None]
        ink[ys, xs] += (stain * splash.ink * THEME.ink - ink[ys, xs]) * np.where(is_open, np.sqrt(soak), 0.25)
        columns = glyphs.shape[2]
        lots = np.stack([noise.over(noise.SPECKLE, window, noise.leap(1 + n))[ys, xs] for n in range(columns)], axis=1)
        specks = np.array([ord(speck) for speck in splash.specks], dtype=np.uint32)
        is_specked = is_open & (glyphs[ys, xs] == ord(" ")) & (lots < soak)
        glyphs[ys, xs] = np.where(is_specked, specks[(lots * 1000).astype(int) % len(specks)], glyphs[ys, xs])


def light_of(color: Colors, wash: float) -> Colors:
    """Returns the matrix that lights a colour. `wash` is how far the light's hue takes the place of the ground's."""
    return np.asarray((1 - wash) * np.diag(color) + wash * np.outer(LUMINANCE, color))


def _sky(view: View, tuning: SceneryTuning) -> Colors:
    sky = np.array(getattr(tuning, view.time), dtype=np.float32) / _NEUTRAL
    if view.rain:
        sky *= np.array(tuning.overcast) / _NEUTRAL
    return themed(sky)


def _with_border(chart: NDArray[np.int16], window: noise.Window) -> NDArray[np.int16]:
    """Returns the window with one more tile on each side. At the edge of the map, that repeats the last."""
    rows, across = window
    ys = np.arange(rows.start - 1, rows.stop + 1)
    xs = np.arange(across.start - 1, across.stop + 1)
    return chart.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")


def _relief(tiles: _Tiles, bordered: NDArray[np.int16]) -> Colors:
    """Returns how bright each tile is: darker in the shadow of something tall, and lighter where water meets land."""
    tall = tiles.tall.take(bordered)
    land = tiles.land.take(bordered).astype(np.float32)
    inner = slice(1, -1)
    is_low = ~tall[inner, inner]
    brightness = np.ones(is_low.shape, dtype=np.float32)
    brightness[is_low & tall[:-2, inner]] -= _SHADOW_BELOW
    brightness[is_low & tall[inner, :-2]] -= _SHADOW_BESIDE
    shores = land[:-2, inner] + land[2:, inner] + land[inner, :-2] + land[inner, 2:]
    lit: Colors = brightness + np.where(tiles.water.take(bordered[inner, inner]), _SHALLOWS * shores, 0)
    return lit


def cells_of(glyphs: NDArray[np.uint32], ink: Colors, paper: Colors) -> raster.Raster:
    """Returns the cells of some tiles. Bright colours are eased down, and keep their hue."""
    return _raster(glyphs, _eased(ink, 255), _eased(paper, _BRIGHTEST_PAPER))


def _eased(colors: Colors, limit: int) -> Colors:
    brightness = np.maximum(np.maximum(colors[..., 0], colors[..., 1]), colors[..., 2]) / limit
    squared = brightness * brightness
    eased: Colors = colors / np.sqrt(np.sqrt(1 + squared * squared))[..., None]
    return eased


def _raster(glyphs: NDArray[np.uint32], ink: Colors, paper: Colors) -> raster.Raster:
    cells = np.empty((*glyphs.shape, 3), dtype=np.uint32)
    cells[..., GLYPH] = glyphs
    cells[..., INK] = raster.pack_all(ink)[..., None]
    cells[..., PAPER] = raster.pack_all(paper)[..., None]
    return cells


def _remembered(surface: Surface, *, is_night: bool) -> raster.Raster:
    """Memory is a cold grey, with a little of each tile's own colour."""
    cold = np.array(THEME.memory, dtype=np.float32) * 3 / sum(THEME.memory)
    fading = light_of(cold * _MEMORY, _MEMORY_WASH)
    if is_night:
        fading *= _MEMORY_AT_NIGHT
    return _raster(surface.glyphs, surface.ink @ fading, surface.paper @ fading)
