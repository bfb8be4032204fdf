"""The light on each tile, as far as the party knows it. What it lets anyone see is `sim/systems/lighting.py`.

A light that the party has seen has its colour, and is brightest at its source. Light from anywhere else is an even
spill, which says that the ground is lit and not what lights it. The lamp of someone hidden is left out altogether.
"""

from collections.abc import Container, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wildlands.content.fields import Rgb
from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.content.kinds.tuning.scenery import Shine
from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.core.grid.sight import DISTANCES, SIGHT
from wildlands.sim.components import Entity, Flare, Spotted
from wildlands.sim.elements import fire
from wildlands.sim.stealth import devices
from wildlands.sim.systems import lighting
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

Shares = NDArray[np.float32]
Window = tuple[slice, slice]  # rows and columns of a map

_AT_THE_EDGE = 0.2  # of the brightness at the centre, so that the edge of the light, which matters, can be seen
_FROM_THE_CENTRE = np.hypot(*np.ogrid[-SIGHT : SIGHT + 1, -SIGHT : SIGHT + 1])


class Glow:
    """The light over one map.

    `color` is indexed [y, x, rgb], and is about 1 under a lamp. `flicker` is how much each tile's light wavers.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.color: Shares = np.zeros((*shape, 3), dtype=np.float32)
        self.flicker: Shares = np.zeros(shape, dtype=np.float32)
        self.lit: Mask = np.zeros(shape, dtype=bool)

    def copy(self) -> "Glow":
        """Returns the same light, to add more to."""
        other = Glow((0, 0))
        other.color = self.color.copy()
        other.flicker = self.flicker.copy()
        other.lit = self.lit.copy()
        return other

    def add(self, window: Window, shares: Shares, color: Rgb, flicker: float) -> None:
        """Adds so much of a light to each tile."""
        self.color[window] += shares[..., None] * (np.array(color, dtype=np.float32) / 255)
        self.flicker[window] = np.maximum(self.flicker[window], flicker * np.sqrt(shares))
        self.lit[window] |= shares > 0

    def spill(self, tiles: Mask, color: Rgb) -> None:
        """Lights evenly those of the tiles that nothing else lights. So it comes after every `add`."""
        self.color[tiles & ~self.lit] = np.array(color) / 255
        self.lit |= tiles


_WHOLE_MAP: Window = (slice(None), slice(None))


@lru_cache(maxsize=256)
def pool_of_light(terrain: Terrain, at: Point, radius: int) -> tuple[Window, Shares]:
    """Returns the part of the map around a source, and how much of its light each tile gets. Walls stop it."""
    radius = min(radius, SIGHT)
    x, y = at
    top = max(0, y - radius)
    bottom = min(terrain.height, y + radius + 1)
    left = max(0, x - radius)
    right = min(terrain.width, x + radius + 1)
    # The tables of sight count from the corner of a square that is centred on the source.
    square = slice(top - y + SIGHT, bottom - y + SIGHT), slice(left - x + SIGHT, right - x + SIGHT)
    reached = terrain.sight.around(at)[square] & (DISTANCES[square] <= radius)
    nearness = np.maximum(0, 1 - _FROM_THE_CENTRE[square] / (radius + 1))
    shares = np.where(reached, _AT_THE_EDGE + (1 - _AT_THE_EDGE) * nearness**2, 0)
    return (slice(top, bottom), slice(left, right)), shares.astype(np.float32)


@lru_cache(maxsize=1)
def _lamps_of(terrain: Terrain) -> list[Point]:
    return points_of(terrain.palette.column("light")[terrain.kinds] > 0)


@lru_cache(maxsize=1)
def _glow_of_lamps(terrain: Terrain, lamps: tuple[Point, ...]) -> Glow:
    light = Glow(terrain.kinds.shape)
    for point in lamps:
        tile = terrain.tile(point)
        light.add(*pool_of_light(terrain, point, tile.light), tile.glow, tile.flicker)
    return light


def glow(world: World, known: Container[Entity], burning: list[Point]) -> Glow | None:
    """Returns the light, given who is `known` and which tiles are seen `burning`. By day only flames throw any."""
    tuning = world.content.tuning(SceneryTuning)
    terrain = world.terrain
    if world.setting.time == "day":
        if not burning:
            return None
        light = Glow(terrain.kinds.shape)
        _add_flames(light, world, burning, tuning.flames)
        return light

    charted = [(x, y) for x, y in _lamps_of(terrain) if world.chart.item(y, x) == terrain.kinds.item(y, x)]
    light = _glow_of_lamps(terrain, tuple(charted)).copy()
    spilt = terrain.lit.copy()
    for source, radius in lighting.sources(world):
        window, shares = pool_of_light(terrain, world.where(source), radius)
        flare = world.find(source, Flare)
        if source in known or world.find(source, Spotted):
            shine = _shine_of(flare, tuning)
            light.add(window, shares, shine.color, shine.flicker)
        elif flare:
            spilt[window] |= shares > 0
    if flames := fire.flames(world):
        _add_flames(light, world, burning, tuning.flames)
        spilt |= flames.lit
    for searchlight in devices.working(world, "searchlight"):
        beam = _shares_on(terrain, devices.cone(world, searchlight))
        if world.find(searchlight, Spotted):
            light.add(_WHOLE_MAP, beam, tuning.searchlight.color, tuning.searchlight.flicker)
        else:
            spilt |= beam > 0
    light.spill(spilt, tuning.spill)
    return light


def _shine_of(flare: Flare | None, tuning: SceneryTuning) -> Shine:
    if flare is None:
        return tuning.lantern
    return tuning.campfire if flare.rounds is None else tuning.flare  # A camp's fire never burns out.


def _shares_on(terrain: Terrain, points: Iterable[Point]) -> Shares:
    shares = np.zeros(terrain.kinds.shape, dtype=np.float32)
    for x, y in points:
        shares[y, x] = 1
    return shares


def _add_flames(light: Glow, world: World, burning: list[Point], shine: Shine) -> None:
    flames = fire.flames(world)
    if flames is None or not burning:
        return
    rings = flames.rings_around(_shares_on(world.terrain, burning) > 0)
    nearness = np.mean(rings, axis=0, dtype=np.float32)
    shares = np.where(rings[-1], _AT_THE_EDGE + (1 - _AT_THE_EDGE) * nearness**2, 0)
    light.add(_WHOLE_MAP, shares, shine.color, shine.flicker)
