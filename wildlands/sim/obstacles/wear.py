"""How much harm each tile has taken.

Wear is kept in components, beside the terrain. So a hit costs nothing, and the terrain is made anew only when a tile
gives way. What happens then is in `combat.ground.breaking`.
"""

from wildlands.content.kinds.maps import Fixture
from wildlands.core.grid.points import DIRECTIONS, Point, add, octant
from wildlands.sim.components import Identity, PlacedFixture, Wear
from wildlands.sim.world import World

STAGES = ("whole", "chipped", "battered")


def fixture_in(world: World, point: Point) -> Fixture | None:
    """The fixture that this tile is part of, such as the lock of a door."""
    for entity, _ in world.each(PlacedFixture):
        if world.where(entity) == point:
            fixture = world.content[Fixture][world.get(entity, Identity).template]
            if fixture.tile:
                return fixture
    return None


def belongs_to_a_story(world: World, point: Point) -> bool:
    """Whether the tile is part of a fixture with talks of its own. Bullets and boots must not be a way round those."""
    fixture = fixture_in(world, point)
    return fixture is not None and not fixture.common and not fixture.works_by_itself


def left(world: World, point: Point) -> int | None:
    """How much more wear the tile can take. It is None for a tile that bullets and blows do nothing to."""
    tile = world.terrain.tile(point)
    if not tile.wears or belongs_to_a_story(world, point):
        return None
    record = _record(world, point)
    taken = record.taken if record else 0
    return max(1, tile.durability - taken)  # a mod may have weakened the tile since the game was saved


def note(world: World, point: Point, amount: int) -> None:
    """Records wear that the tile survives."""
    if record := _record(world, point):
        record.taken += amount
    else:
        world.spawn([Wear(point, world.terrain.tile(point).id, amount)])


def forget(world: World, points: list[Point]) -> None:
    """Drops the records of tiles that are gone."""
    for entity, record in world.each(Wear):
        if record.point in points:
            world.remove(entity)


def stage(world: World, point: Point) -> int:
    """How worn the tile looks, as an index into `STAGES`. From half of its durability on, it is battered."""
    record = _record(world, point)
    if record is None:
        return 0
    return 2 if 2 * record.taken >= world.terrain.tile(point).durability else 1


def cover_tile(world: World, target: Point, shooter: Point) -> Point | None:
    """The tile that gives someone at `target` their cover against `shooter`, if they have any."""
    cover = world.terrain.cover(target, shooter)
    facing = octant(target, shooter)
    is_diagonal = facing % 2 == 1
    octants = (facing, facing - 1, facing + 1) if is_diagonal else (facing,)
    beside = [add(target, DIRECTIONS[each % 8]) for each in octants]
    giving = [point for point in beside if world.terrain.holds(point) and world.terrain.tile(point).cover == cover]
    return giving[0] if cover and giving else None


def _record(world: World, point: Point) -> Wear | None:
    """A record counts only for the tile that it was made on: a door's is kept while the door stands open."""
    for _, record in world.each(Wear):
        if record.point == point and record.tile == world.terrain.tile(point).id:
            return record
    return None
