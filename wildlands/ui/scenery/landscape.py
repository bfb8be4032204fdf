"""Paints the ground of a local map: the backdrop, and the light, water and rain that move over it."""

import numpy as np

from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.core.grid.points import Mask
from wildlands.game.view.field import View
from wildlands.ui.map.ground import Colors, themed
from wildlands.ui.pulse import STILL, Moment
from wildlands.ui.scenery import noise, raster
from wildlands.ui.scenery.backdrop import Backdrop, cells_of, light_of
from wildlands.ui.scenery.raster import GLYPH, INK, Raster
from wildlands.ui.widgets.theme import THEME

# How much a full light multiplies the ground's own colour, and how much of its own colour it adds.
_LIGHT_ON_INK = 2.1
_LIGHT_ON_PAPER = 1.6
_HAZE_ON_INK = 40
_HAZE_ON_PAPER = 42
_WASH = light_of(np.ones(3, dtype=np.float32), 0.35)
_STRONGEST = 1.35  # Many lamps together only ever near this.
_LIGHT_BY_DAY = 0.4
_SKY_DROWNED = 0.65  # by a full light
_LIT_IN_FEW_COLORS = (190, 170, 60)
_FLICKER = 0.75
_STEPS = 6  # of flicker and of ripples, so that a terminal is not sent every tile on every beat

_RIPPLE_ON_INK = 0.4
_RIPPLE_ON_PAPER = 0.2
_RIPPLE_SPEED = 0.45  # radians a beat
_RIPPLES = 14 * noise.SWELLS + 5 * noise.CLOUDS + 1.5 * noise.SPECKLE  # the phase of each tile

_DROPS = 0.045  # the share of bare cells that have one
_SPLASHES = 0.016


class Landscape:
    """Keeps the backdrop of the last frame, since most frames show the same tiles from the same place."""

    def __init__(self) -> None:
        self._backdrop: Backdrop | None = None
        self._backdrop_of: object = None
        self.is_moving = False  # the last frame would look different on the next beat

    def paint(self, view: View, window: noise.Window, columns: int, moment: Moment = STILL) -> Raster:
        """Returns the cells of a window of the map."""
        backdrop = self._backdrop_for(view, window, columns, moment.has_fine_color)
        visible = view.visible[window]
        cells = backdrop.in_memory.copy()
        height, width = visible.shape
        tiles = cells.reshape(height * width, -1)
        in_sight = np.flatnonzero(visible)
        tiles[in_sight] = backdrop.in_sight.reshape(tiles.shape).take(in_sight, axis=0)
        self.is_moving = view.rain
        self._paint_light_and_water(cells, view, backdrop, window, moment)
        cells = cells.reshape(height, width * columns, 3)
        if view.rain:
            _paint_rain(cells, view, visible & backdrop.open, window, moment.beat)
        return cells

    def _backdrop_for(self, view: View, window: noise.Window, columns: int, fine: bool) -> Backdrop:
        stains = [layer[window].tobytes() for layer in view.stains.values()]
        style = (view.content, THEME.name, columns, fine)
        depends_on = (style, view.time, view.rain, window, view.chart.tobytes(), stains)
        if self._backdrop is None or depends_on != self._backdrop_of:
            self._backdrop = Backdrop(view, window, columns, has_fine_color=fine)
            self._backdrop_of = depends_on
        return self._backdrop

    def _paint_light_and_water(
        self, cells: Raster, view: View, backdrop: Backdrop, window: noise.Window, moment: Moment
    ) -> None:
        """Paints afresh only the tiles in sight that are lit or wet."""
        glow = view.glow
        changing = backdrop.water | glow.lit[window] if glow else backdrop.water
        tiles = np.nonzero(changing & view.visible[window])
        if not len(tiles[0]):
            return
        glyphs = backdrop.surface.glyphs[tiles]
        ink = backdrop.under_the_sky.ink[tiles]
        paper = backdrop.under_the_sky.paper[tiles]
        if glow and not moment.has_fine_color:
            # Lit paper would be a block of red or yellow. So lit ground is dotted, in yellow.
            is_dotted = (glow.lit[window] & backdrop.open)[tiles] & (view.time != "day")
            glyphs[is_dotted & (glyphs == ord(" ")).all(axis=1), 0] = ord("·")
            ink[is_dotted] = _LIT_IN_FEW_COLORS
        elif glow:
            light = themed(glow.color[window][tiles])
            light *= _STRONGEST / np.sqrt(1 + light.max(axis=1, keepdims=True) ** 2)
            if view.time == "day":
                light *= _LIGHT_BY_DAY
            flicker = glow.flicker[window][tiles]
            if flicker.any():
                self.is_moving = True
                light *= 1 + (_FLICKER * flicker * _wavering(window, moment.beat)[tiles])[:, None]
            sky = 1 - _SKY_DROWNED * light.max(axis=1, keepdims=True)
            ink = ink * sky + light * (_LIGHT_ON_INK * _washed(backdrop.surface.ink[tiles]) + _HAZE_ON_INK)
            haze = _HAZE_ON_PAPER * THEME.paper
            paper = paper * sky + light * (_LIGHT_ON_PAPER * _washed(backdrop.surface.paper[tiles]) + haze)
        is_water = backdrop.water[tiles]
        if is_water.any():
            self.is_moving = True
            waves = np.sin(noise.over(_RIPPLES, window)[tiles] - _RIPPLE_SPEED * moment.beat)
            ripples = np.where(is_water, _in_steps(waves), 0)[:, None]
            glyphs = np.where(ripples > 0, glyphs[:, ::-1], glyphs)
            ink *= 1 + _RIPPLE_ON_INK * ripples
            if moment.has_fine_color:
                paper *= 1 + _RIPPLE_ON_PAPER * ripples
        cells[tiles] = cells_of(glyphs, ink, paper)


def _washed(colors: Colors) -> Colors:
    """Takes some of their hue away. A warm lamp on plain green would make mud."""
    return colors @ _WASH


def _in_steps(values: Colors) -> Colors:
    return np.round(values * _STEPS) / _STEPS


def _wavering(window: noise.Window, beat: int) -> Colors:
    """Returns numbers around 0, alike for tiles that are near. Each beat keeps half of the last, so nothing flashes."""
    now = noise.over(noise.SWELLS, window, noise.leap(beat))
    before = noise.over(noise.SWELLS, window, noise.leap(beat - 1))
    return _in_steps(now + before - 1)


def _paint_rain(cells: Raster, view: View, exposed: Mask, window: noise.Window, beat: int) -> None:
    """Drops fall a row on each beat, and only through bare cells, so they hide nothing."""
    columns = cells.shape[1] // exposed.shape[1]
    rows, across = window
    by_cell = rows, slice(across.start * columns, across.stop * columns)
    bare = (cells[..., GLYPH] == ord(" ")) & exposed.repeat(columns, axis=1)
    drops = bare & (noise.over(noise.SPECKLE, by_cell, (0, beat)) < _DROPS)
    splashes = bare & (noise.over(noise.SPECKLE, by_cell, noise.leap(beat)) > 1 - _SPLASHES)
    cells[splashes, GLYPH] = ord("·")
    cells[drops, GLYPH] = ord("¦")
    cells[drops | splashes, INK] = raster.pack(view.content.tuning(SceneryTuning).rain)
