"""What can be walked to, by the game's own rules of movement. No other step decides that for itself."""

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Fixture, Tile
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.grid.points import Mask, Point
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.blueprint import Blueprint
from wildlands.worldgen.floor import Floor


def reached(terrain: Terrain, origin: Point) -> Mask:
    """Every tile that can be walked to from the origin, and back from. A drop goes only one way."""
    mask = np.ones_like(terrain.passable)
    for walk in (terrain.walk_from(origin), terrain.walk_to(origin)):
        xs, ys, _ = walk.within()
        found = np.zeros_like(mask)
        found[ys, xs] = True
        mask &= found
    return mask


def is_level(tile: Tile) -> bool:
    """Whether a tile can be stepped onto from any open ground beside it."""
    return tile.passable and not tile.raised


def is_plain(tile: Tile) -> bool:
    """Whether a tile is bare, dry ground that does nothing to whoever stands on it."""
    return not (tile.solid or tile.raised or tile.ladder or tile.water or tile.on_step or tile.on_turn)


def level_ground(blueprint: Blueprint) -> Mask:
    """The tiles that are level."""
    mask: Mask = np.array([is_level(tile) for tile in blueprint.palette.tiles])[blueprint.kinds]
    return mask


def as_found(floor: Floor) -> Terrain:
    """The terrain to someone who opens nothing that is shut, and does not break a barred door down."""
    return floor.blueprint.terrain().changed(dict.fromkeys(floor.bars, floor.generator.tiles.wall[0]))


def openings(content: Content, floor: Floor) -> dict[Point, str]:
    """For each lock, bar and hidden door, the tile that it leaves when it is opened."""
    ground = content.tuning(FieldTuning).floor
    fixtures = {point: content[Fixture][id] for point, id in floor.blueprint.fixtures.items()}
    tiles = {point: fixture.opens_to or ground for point, fixture in fixtures.items() if fixture.is_lock}
    return tiles | dict.fromkeys(floor.bars, ground)


def thrown_open(content: Content, floor: Floor) -> Terrain:
    """The terrain once every lock, bar and hidden door has been opened."""
    return floor.blueprint.terrain().changed(openings(content, floor))
