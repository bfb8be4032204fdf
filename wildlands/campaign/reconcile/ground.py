"""Lays today's ground under a stored world, and moves whatever stood on the old."""

from collections.abc import Callable

import numpy as np

from wildlands.campaign.state import Layout
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Mask, Point, add, offset
from wildlands.sim.components import (
    Actor,
    AiMemory,
    Awareness,
    Cloud,
    Fire,
    Goal,
    Leading,
    PlacedFixture,
    Position,
    Resident,
    StandingOrder,
)
from wildlands.sim.elements import clouds
from wildlands.sim.snapshot import unpack_tiles
from wildlands.sim.terrain import Kinds, Terrain
from wildlands.sim.world import UNCHARTED, World

NO_TILE = -2  # for ground that was not on the old map, or whose tile is gone from the data


def redraw(world: World, old: Layout, new: Layout) -> Point:
    """Returns how far the old map's contents have shifted, as when columns were added on the left."""
    old_plan = kinds_of(world, old)
    new_plan = kinds_of(world, new)
    shift = best_shift(old, old_plan, new, new_plan)
    shape = new_plan.shape
    untouched = _shifted(old_plan, shift, shape, NO_TILE) == new_plan
    was_reachable = _shifted(
        connected(world.terrain.passable, world.setting.entrance, world.terrain.ways), shift, shape, True
    )
    fully_charted = bool((world.chart != UNCHARTED).all())

    kinds = np.where(untouched, _shifted(world.terrain.kinds, shift, shape, NO_TILE), new_plan)
    old_chart = _shifted(world.chart, shift, shape, UNCHARTED)
    world.chart = np.where(untouched, old_chart, kinds if fully_charted else UNCHARTED).astype(np.int16)
    world.terrain = Terrain(world.terrain.palette, kinds.astype(np.int16))
    for _, fire in world.each(Fire):
        rounds_left = np.frombuffer(fire.rounds, dtype=np.uint8).reshape(old_plan.shape)
        fire.rounds = np.where(untouched, _shifted(rounds_left, shift, shape, 0), 0).astype(np.uint8).tobytes()
    for layers in (world.stains.made, world.stains.seen):
        for kind, layer in layers.items():
            layers[kind] = np.where(untouched, _shifted(layer, shift, shape, 0), 0).astype(np.uint8)
    world.setting.entrance = new.arrival
    _carry_contents(world, shift, was_reachable)
    clouds.block_sight(world)
    return shift


def kinds_of(world: World, layout: Layout) -> Kinds:
    """The tiles of a layout, by their numbers in this world's palette."""
    index = world.terrain.palette.index
    numbers = [index.get(world.content.current_id(Tile, id) or "", NO_TILE) for id in layout.tiles]
    return unpack_tiles(layout.kinds, numbers, layout.size)


def best_shift(old: Layout, old_plan: Kinds, new: Layout, new_plan: Kinds) -> Point:
    """Of the shifts that the corners and the landmarks suggest, the one under which most ground is the same."""
    wider, taller = offset(old.size, new.size)
    candidates = [(0, 0), offset(old.arrival, new.arrival), (wider, 0), (0, taller), (wider, taller)]
    drawn_now = {id: point for point, id in (*new.people, *new.fixtures)}
    candidates += [offset(point, drawn_now[id]) for point, id in (*old.people, *old.fixtures) if id in drawn_now]

    def same_tiles(shift: Point) -> int:
        return int((_shifted(old_plan, shift, new_plan.shape, NO_TILE) == new_plan).sum())

    return max(dict.fromkeys(candidates), key=same_tiles)


def _shifted(array: np.ndarray, shift: Point, shape: tuple[int, ...], fill: int) -> np.ndarray:
    """The array, moved and then cut or padded to a new shape."""
    result = np.full(shape, fill, dtype=array.dtype)
    rows, columns = np.indices(array.shape, sparse=False)
    xs = np.asarray(columns + shift[0])
    ys = np.asarray(rows + shift[1])
    inside = (xs >= 0) & (xs < shape[1]) & (ys >= 0) & (ys < shape[0])
    result[ys[inside], xs[inside]] = array[inside]
    return result


def nearest_walkable(world: World, point: Point) -> Point:
    """The point itself if it is open ground, or else the nearest that can be walked to from the entrance."""
    if world.terrain.is_open(point):
        return point
    return _nearest(_walkable(world), point)


def _walkable(world: World) -> Mask:
    terrain = world.terrain
    solid: Mask = terrain.palette.column("solid")[terrain.kinds]
    return connected(terrain.passable, world.setting.entrance, terrain.ways) & ~solid


def _nearest(free: Mask, point: Point) -> Point:
    ys, xs = free.nonzero()
    best = ((xs - point[0]) ** 2 + (ys - point[1]) ** 2).argmin()
    return int(xs[best]), int(ys[best])


def _carry_contents(world: World, shift: Point, was_reachable: Mask) -> None:
    """Nothing is left off the map, inside a wall, or walled in where it was not before."""
    terrain = world.terrain
    walkable = _walkable(world)

    def is_sound(point: Point) -> bool:
        return terrain.is_open(point) and bool(walkable[point[::-1]] or not was_reachable[point[::-1]])

    def carried(old: Point) -> Point:
        point = add(old, shift)
        return point if is_sound(point) else _nearest(walkable, point)

    _carry_positions(world, shift, is_sound, walkable)
    for _, memory in world.each(AiMemory):
        memory.post = carried(memory.post)
        memory.path = []
        memory.patrol = [carried(stop) for stop in memory.patrol]
    _carry_orders(world, shift, carried)
    for _, resident in world.each(Resident):
        resident.work = carried(resident.work)
    for _, awareness in world.each(Awareness):
        if awareness.lead:
            awareness.lead = carried(awareness.lead)
        for contact in awareness.contacts.values():
            contact.point = carried(contact.point)
    for _, goal in world.each(Goal):
        goal.zone = list(dict.fromkeys(map(carried, goal.zone)))
    for _, cloud in world.each(Cloud):
        shifted = (add(point, shift) for point in cloud.points)
        cloud.points = list(filter(terrain.holds, shifted))


def _carry_orders(world: World, shift: Point, carried: Callable[[Point], Point]) -> None:
    for _, leading in world.each(Leading):
        leading.trail = []
    for _, order in world.each(StandingOrder):
        if order.post:
            order.post = carried(order.post)
        if order.toward:
            toward = add(order.toward, shift)
            order.toward = None if toward == order.post else toward


def _carry_positions(world: World, shift: Point, is_sound: Callable[[Point], bool], walkable: Mask) -> None:
    wanted = {entity: add(position.point, shift) for entity, position in world.each(Position)}
    free = walkable.copy()
    for entity, point in wanted.items():
        if world.find(entity, Actor) and world.terrain.holds(point):
            free[point[::-1]] = False
    for entity, point in wanted.items():
        # A lock is part of its door, so a fixture may stand on solid ground.
        stays = world.terrain.holds(point) if world.find(entity, PlacedFixture) else is_sound(point)
        if not stays:
            point = _nearest(free if free.any() else walkable, point)
            free[point[::-1]] = False
        world.attach(entity, Position(point))
