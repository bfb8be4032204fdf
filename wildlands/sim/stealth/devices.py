"""Cameras, searchlights, alarms, turrets and terminals: whose they are, and which tiles they cover."""

from functools import lru_cache

from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.security import Security, SecurityRole
from wildlands.core.grid.points import DIRECTIONS, Point, distance, octant, points_of
from wildlands.sim.components import Entity, Identity, Wired
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World


def definition(world: World, device: Entity) -> Security:
    """What the data says of a device."""
    security = world.content[Fixture][world.get(device, Identity).template].security
    assert security is not None
    return security


def of_role(world: World, role: SecurityRole) -> list[Entity]:
    """Every device of one kind, whatever its state."""
    return [device for device, _ in world.each(Wired) if definition(world, device).role == role]


def working(world: World, role: SecurityRole) -> list[Entity]:
    """Every device of one kind that is switched on and has not been tampered with."""
    return [device for device in of_role(world, role) if world.get(device, Wired).state == "on"]


def terminal_of(world: World, device: Entity) -> Entity | None:
    """The nearest terminal of the device's own side. If its data names a kind of terminal, only those count."""
    wanted = definition(world, device).terminal
    side = world.get(device, Wired).side
    terminals = [
        terminal
        for terminal in of_role(world, "terminal")
        if world.get(terminal, Wired).side == side and wanted in (None, world.get(terminal, Identity).template)
    ]
    return min(terminals, key=lambda terminal: distance(world.where(device), world.where(terminal)), default=None)


def wired_to(world: World, terminal: Entity) -> list[Entity]:
    """The devices that a terminal controls."""
    others = (device for device, _ in world.each(Wired) if definition(world, device).role != "terminal")
    return [device for device in others if terminal_of(world, device) == terminal]


def facing(world: World, device: Entity, rounds_ahead: int = 0) -> int:
    """The octant that a device points to. It swings an eighth of a turn each round, out to each side and back."""
    centre = world.get(device, Wired).facing
    sweep = definition(world, device).sweep
    swing: list[int] = [*range(sweep), *range(sweep, -sweep, -1), *range(-sweep, 0)] or [0]
    rounds_gone = world.clock.round - 1 + rounds_ahead
    turned: int = swing[rounds_gone % len(swing)]
    return (centre + turned) % len(DIRECTIONS)


def cone(world: World, device: Entity, rounds_ahead: int = 0) -> frozenset[Point]:
    """The tiles that a camera or a searchlight covers, now or so many rounds from now."""
    reach = definition(world, device).range
    return _cones(world.terrain, world.where(device), reach)[facing(world, device, rounds_ahead)]


@lru_cache(maxsize=64)
def _cones(terrain: Terrain, origin: Point, reach: int) -> tuple[frozenset[Point], ...]:
    """The open tiles in view of a point, sorted into the eight directions."""
    cones: list[set[Point]] = [set() for _ in DIRECTIONS]
    for point in points_of(terrain.sight.field(origin, reach)):
        if point != origin and terrain.is_open(point) and terrain.sight.sees(origin, point):
            cones[octant(origin, point)].add(point)
    return tuple(map(frozenset, cones))


def most_open_way(terrain: Terrain, origin: Point, reach: int) -> int:
    """The octant in the middle of the widest view from a point. It points a device away from the wall behind it."""
    sizes = [len(tiles) for tiles in _cones(terrain, origin, reach)]

    def view_around(way: int) -> int:
        return sizes[way - 1] + 2 * sizes[way] + sizes[(way + 1) % len(sizes)]

    return max(range(len(sizes)), key=view_around)


def beams(world: World) -> list[frozenset[Point]]:
    """The tiles that each working searchlight lights."""
    return [cone(world, searchlight) for searchlight in working(world, "searchlight")]
