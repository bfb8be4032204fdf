"""What lies between a gun and a tile that is out of sight, and what that leaves of a bullet."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import Point, line, offset
from wildlands.core.grid.sight import SIGHT
from wildlands.core.impact import Force
from wildlands.sim.components import Actor, Entity
from wildlands.sim.obstacles import wear
from wildlands.sim.world import UNCHARTED, World


class Barrier(NamedTuple):
    """A tile that blocks sight, and the PL that it takes from a bullet. With None, no bullet passes."""

    point: Point
    tile: Tile
    thickness: int | None


def in_sight(world: World, here: Point, point: Point) -> bool:
    """Whether a tile can be seen from here. Unlike `Sight.sees`, it counts the face of a wall."""
    dx, dy = offset(here, point)
    return max(abs(dx), abs(dy)) <= SIGHT and bool(world.terrain.sight.around(here).item(dy + SIGHT, dx + SIGHT))


def known_tile(world: World, actor: Entity, point: Point) -> Tile | None:
    """The tile as the actor believes it to be. The player goes by the chart, and the AI knows the ground."""
    if not world.get(actor, Actor).controlled or in_sight(world, world.where(actor), point):
        return world.terrain.tile(point)
    number = world.chart.item(point[1], point[0])
    return None if number == UNCHARTED else world.terrain.palette.tiles[number]


def barriers(world: World, here: Point, there: Point, *, known_to: Entity | None = None) -> list[Barrier]:
    """The walls on the way to a tile, nearest first: the real ones, or those that are `known_to` someone."""
    return list(_barriers(world, here, there, known_to))


def _barriers(world: World, here: Point, there: Point, known_to: Entity | None) -> Iterator[Barrier]:
    if in_sight(world, here, there):
        return
    tile_at: Callable[[Point], Tile | None] = world.terrain.tile
    if known_to and world.get(known_to, Actor).controlled:
        tile_at = partial(known_tile, world, known_to)
    far_end = tile_at(there)
    is_on_top = world.terrain.tile(here).raised and far_end is not None and far_end.raised
    for point in line(here, there)[:-1]:
        tile = tile_at(point)
        if tile is None:
            continue
        if tile.raised and not is_on_top:
            yield Barrier(point, tile, thickness=None)
        elif tile.opaque:
            is_thick = tile.thickness is None or wear.belongs_to_a_story(world, point)
            yield Barrier(point, tile, None if is_thick else tile.thickness)


def force_after(force: Force, walls: list[Barrier]) -> Force | None:
    """What is left of a bullet beyond these walls, or None if one stops it. All but the flimsiest take 1 DL too."""
    pl, dl = force
    for wall in walls:
        if wall.thickness is None or wall.thickness > pl:
            return None
        if wall.thickness:
            pl -= wall.thickness
            dl = max(1, dl - 1)
    return Force(pl, dl)


def could_pass(world: World, actor: Entity, there: Point) -> bool:
    """Whether some bullet could pass every wall that the actor knows of, on the straight line to a tile."""
    walls = _barriers(world, world.where(actor), there, known_to=actor)
    return all(wall.thickness is not None for wall in walls)
