"""The colour of the light on each tile, for the eye alone. What it lets anyone see is `sim/systems/lighting.py`."""

from functools import lru_cache

import numpy as np

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Floats, Point, points_of
from wildlands.core.grid.sight import DISTANCES, SIGHT
from wildlands.sim.components import Flare
from wildlands.sim.elements import fire
from wildlands.sim.stealth import devices
from wildlands.sim.systems import lighting
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

_LAMP = (255, 235, 180)
_FIRE = (255, 150, 70)
_FLARE = (255, 110, 120)
_BESIDE_FLAMES = 0.6  # of a full light, so that lit brush is never taken for flames
_BEAM = (235, 245, 255)
_AT_THE_EDGE = 0.45  # of the brightness at the centre, so that the edge of the light, which matters, can be seen


def _shine(glow: Floats, terrain: Terrain, at: Point, radius: int, color: Rgb) -> None:
    """Adds one source's light to `glow`. It fades towards its edge, and does not pass through walls."""
    radius = min(radius, SIGHT)
    rows, columns = np.nonzero(terrain.sight.around(at) & (radius >= DISTANCES))
    share = 1 - (1 - _AT_THE_EDGE) * DISTANCES[rows, columns] / max(1, radius)
    # Rows and columns count from the corner of a square that is centred on the source.
    ys = rows + at[1] - SIGHT
    xs = columns + at[0] - SIGHT
    inside = (ys >= 0) & (ys < terrain.height) & (xs >= 0) & (xs < terrain.width)
    lit = ys[inside], xs[inside]
    glow[lit] = np.maximum(glow[lit], share[inside, None] * np.array(color) / 255)


@lru_cache(maxsize=1)
def _glow_of_tiles(terrain: Terrain) -> Floats:
    glow = np.zeros((terrain.height, terrain.width, 3))
    for point in points_of(terrain.palette.column("light")[terrain.kinds] > 0):
        tile = terrain.tile(point)
        _shine(glow, terrain, point, tile.light, tile.glow)
    return glow


def _color_of(flare: Flare | None) -> Rgb:
    if flare is None:
        return _LAMP
    return _FIRE if flare.rounds is None else _FLARE  # A fire never burns out.


def glow(world: World) -> Floats:
    """Returns the light on each tile, indexed [y, x, rgb], from 0 to 1."""
    light = _glow_of_tiles(world.terrain).copy()
    for source, radius in lighting.sources(world):
        color = _color_of(world.find(source, Flare))
        _shine(light, world.terrain, world.where(source), radius, color)
    if flames := fire.flames(world):
        nearness = np.mean(flames.rings, axis=0)
        share = _BESIDE_FLAMES * np.where(flames.lit, _AT_THE_EDGE + (1 - _AT_THE_EDGE) * nearness, 0.0)
        light = np.maximum(light, share[..., None] * np.array(_FIRE) / 255)
    for beam in devices.beams(world):
        for x, y in beam:
            light[y, x] = np.maximum(light[y, x], np.array(_BEAM) / 255)
    return light
