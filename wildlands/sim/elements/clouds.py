"""Where clouds are, and how they drift and thin. They move by rule and not by chance, so that they can be foreseen."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.effects.clouds import CloudKind
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.grid.masks import grown, grown_straight, mask_of
from wildlands.core.grid.points import DIRECTIONS, Mask, Point, add, points_of
from wildlands.sim.components import Cloud, Entity
from wildlands.sim.elements import fire
from wildlands.sim.systems import limits
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World


def kind_of(world: World, cloud: Cloud) -> CloudKind:
    """The entry that says what a cloud is."""
    return world.content[CloudKind][cloud.kind]


def made_by(content: Content, effect: Effect) -> CloudKind:
    """The cloud that an effect makes. A supply's `smoke` field means the usual smoke, even if that has been renamed."""
    kinds = content[CloudKind]
    return kinds.get(effect.cloud or "") or kinds[content.tuning(FireTuning).smoke]


def at(world: World, point: Point) -> list[CloudKind]:
    """Each kind of cloud that is on a tile, once."""
    ids = dict.fromkeys(cloud.kind for _, cloud in world.each(Cloud) if point in cloud.points)
    return [world.content[CloudKind][id] for id in ids]


def cover(world: World) -> dict[str, Mask]:
    """For the id of each kind of cloud on the map, the tiles that it is on."""
    return _by_kind(world, ((cloud.kind, cloud.points) for _, cloud in world.each(Cloud)))


def cover_next(world: World, kind: str) -> Mask:
    """The tiles that one kind of cloud will be on when this round has ended, apart from any that is new."""
    of_the_kind = [cloud for _, cloud in world.each(Cloud) if cloud.kind == kind]
    points = [point for cloud in of_the_kind for point in _next_points(world, cloud)]
    return mask_of(points, world.terrain.kinds.shape)


def _by_kind(world: World, clouds: Iterable[tuple[str, list[Point]]]) -> dict[str, Mask]:
    points: dict[str, list[Point]] = {}
    for kind, own_points in clouds:
        points.setdefault(kind, []).extend(own_points)
    return {kind: mask_of(points[kind], world.terrain.kinds.shape) for kind in sorted(points)}


def view_through(world: World, people: Iterable[Entity]) -> Mask:
    """The tiles that any of these people would see if the air were clear. Flames and gas show that far."""
    sight = world.terrain.without_smoke.sight
    fields = [sight.field(world.where(person), limits.of(world, person).sight) for person in people]
    return np.asarray(np.any(fields, axis=0))


def open_air(world: World, tiles: Iterable[Point]) -> list[Point]:
    """Those of the tiles that a cloud can be on."""
    return [point for point in tiles if not world.terrain.tile(point).opaque]


def release(world: World, kind: str, tiles: Iterable[Point], rounds: int) -> None:
    """Makes a cloud. Call `block_sight` once all of them are made."""
    if points := open_air(world, tiles):
        world.spawn([Cloud(points, rounds, kind)])


def remove(world: World, kind: str, tiles: Mask) -> None:
    """Takes one kind of cloud off these tiles."""
    for entity, cloud in world.each(Cloud):
        if cloud.kind == kind:
            cloud.points = [(x, y) for x, y in cloud.points if not tiles[y, x]]
            if not cloud.points:
                world.remove(entity)


def block_sight(world: World) -> None:
    """Brings the terrain into step with the clouds that cannot be seen through."""
    opaque = [cloud for _, cloud in world.each(Cloud) if kind_of(world, cloud).opaque]
    world.terrain = world.terrain.smoked(frozenset(point for cloud in opaque for point in cloud.points))


def drift(world: World) -> None:
    """One round: every cloud moves with the wind and grows older."""
    for entity, cloud in world.each(Cloud):
        cloud.points = _next_points(world, cloud)
        cloud.rounds -= 1
        if not cloud.points:
            world.remove(entity)


def _next_points(world: World, cloud: Cloud) -> list[Point]:
    if cloud.rounds <= 0:
        return []
    points = cloud.points
    if cloud.rounds == 1:
        points = _without_rim(world, points)
    wind = world.setting.wind
    # A breeze moves a cloud in every other round of its life.
    if wind and (wind.strong or cloud.rounds % 2):
        points = _blown(world.terrain, points, DIRECTIONS[wind.to])
    return points


def _without_rim(world: World, points: list[Point]) -> list[Point]:
    """A wisp that is all rim is left whole, so that every cloud lasts its rounds."""
    terrain = world.terrain
    inside = mask_of(points, terrain.kinds.shape)
    clear_air = ~inside & ~terrain.palette.column("opaque")[terrain.kinds]
    return points_of(inside & ~grown_straight(clear_air)) or points


def _blown(terrain: Terrain, points: list[Point], step: Point) -> list[Point]:
    """What is blown against a wall stays there, and what is blown off the map is gone."""
    moved = []
    for point in points:
        onward = add(point, step)
        if terrain.holds(onward):
            moved.append(point if _is_walled_off(terrain, point, onward) else onward)
    return list(dict.fromkeys(moved))


def _is_walled_off(terrain: Terrain, start: Point, end: Point) -> bool:
    corners = (start[0], end[1]), (end[0], start[1])
    return terrain.tile(end).opaque or all(terrain.tile(corner).opaque for corner in corners)


@lru_cache(maxsize=4)
def _vents(terrain: Terrain) -> dict[str, Mask]:
    """For the id of each kind of cloud that a tile of this map gives off, those tiles."""
    gives_off = terrain.palette.column("gives_off")
    kinds = sorted(filter(None, set(gives_off[np.unique(terrain.kinds)])))
    return {kind: (gives_off == kind)[terrain.kinds] for kind in kinds}


def has_vents(world: World) -> bool:
    """Whether any tile of the map gives off a cloud."""
    return bool(_vents(world.terrain))


def vent(world: World, *, all_at_once: bool = False) -> None:
    """Tiles let out their clouds, over themselves and the four tiles beside them."""
    for id, vents in _vents(world.terrain).items():
        kind = world.content[CloudKind][id]
        chance = 1.0 if all_at_once else world.content.tuning(FireTuning).vent_chance
        covered = grown_straight(fire.roll(np.where(vents, chance, 0.0), world.dice("fire")))
        flames = fire.flames(world)
        if kind.on_death and flames:
            covered &= ~grown(flames.burning)  # It burns off as it comes, and does not gather.
        release(world, id, points_of(covered), kind.rounds)
