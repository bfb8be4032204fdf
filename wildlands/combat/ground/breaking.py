"""Wearing tiles down, and destroying them.

Whatever destroys a tile comes through here, be it a bullet, a blast or a fire. Each emits `Broke`, which the triggers
answer with the tile's `on_death`. So one drum sets off the next, and no code here calls itself.
"""

from collections.abc import Iterable

from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Entity
from wildlands.sim.events import Broke, Stirred, Wore
from wildlands.sim.obstacles import bars, wear
from wildlands.sim.systems import alarm, detection
from wildlands.sim.world import World

_BREACH_FALLOFF = 2  # the power that a blast loses against walls, for each tile


def destroy(world: World, point: Point, by: Entity | None) -> None:
    """Leaves the tile's wreck, and sets off its `on_death`. `by` is whoever is to blame."""
    destroy_all(world, [point], by)


def destroy_all(world: World, points: list[Point], by: Entity | None) -> None:
    """As `destroy`, with one change of the terrain for all the tiles."""
    if not points:
        return
    tiles = {point: world.terrain.tile(point) for point in points}
    wear.forget(world, points)
    bars.take_down(world, points)
    world.terrain = world.terrain.changed({point: wreck_of(world, tile).id for point, tile in tiles.items()})
    for point, tile in tiles.items():
        world.emit(Broke(point, tile.id, by))
        if tile.light:
            _miss_the_light(world, point, by)
    detection.look_around(world, points[0] if len(points) == 1 else None)


def wreck_of(world: World, tile: Tile) -> Tile:
    """What a tile leaves when it is destroyed."""
    usual = world.tuning.rubble if tile.solid else world.tuning.floor
    return world.content[Tile][tile.wreck or usual]


def _miss_the_light(world: World, lamp: Point, by: Entity | None) -> None:
    """Enemies of whoever broke a lamp come to look, if they are awake and could see it."""
    if by is None or by not in world or world.setting.time == "day":
        return
    in_sight = world.terrain.sight.field(lamp)
    for guard in world.near(lamp, SIGHT):
        x, y = world.where(guard)
        if in_sight[y, x] and world.hostile(guard, by) and alarm.is_off_guard(world, guard):
            alarm.investigate(world, guard, lamp)
            world.emit(Stirred(guard, "darkness"))


def would_break(world: World, point: Point, amount: int) -> bool:
    """Whether this much wear would be the end of the tile."""
    left = wear.left(world, point)
    return left is not None and amount >= left


def wear_down(world: World, point: Point, amount: int, by: Entity) -> None:
    """Wears a tile, if it is of a kind that wears, and destroys it if that is enough."""
    if amount <= 0 or wear.left(world, point) is None:
        return
    if would_break(world, point, amount):
        destroy(world, point, by)
        return
    before = wear.stage(world, point)
    wear.note(world, point, amount)
    after = wear.stage(world, point)
    if after != before:
        world.emit(Wore(point, world.terrain.tile(point).id, wear.STAGES[after]))


def breached(world: World, power: int, centre: Point, area: Iterable[Point]) -> list[Point]:
    """The tiles that are no tougher than a blast. Its full power reaches those next to the centre."""
    found = []
    for point in area:
        toughness = world.terrain.tile(point).toughness
        power_here = power - _BREACH_FALLOFF * max(0, distance(centre, point) - 1)
        if toughness and toughness <= power_here:
            found.append(point)
    return found
