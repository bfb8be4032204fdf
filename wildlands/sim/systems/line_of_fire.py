"""Shots: what can be seen can be shot at, and a miss goes on until something stops it."""

from wildlands.core.grid.points import Point, distance, line
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def require_targets(world: World, actor: Entity, command: Shoot) -> None:
    """Raises `Refused` unless the other targets of full auto are in view, and all different."""
    if not all(detection.sees(world, actor, other) for other in command.also):
        raise Refused("You have no line of sight to all of them.")
    if len({command.target, *command.also}) <= len(command.also):
        raise Refused("Each target can be named only once.")


def people_in_line(world: World, shooter: Entity, target: Entity, there: Point, *, wide: bool = False) -> list[Entity]:
    """Who else a round could find, before the target or behind. A `wide` shot also takes in those beside the target.

    Someone on the tile next to the shooter is safe: the muzzle is past them.
    """
    here = world.where(shooter)
    flight = set(flight_of(here, there))
    found = []
    for other in world.near(here, SIGHT):
        if other in (shooter, target):
            continue
        point = world.where(other)
        is_in_the_way = point in flight or (wide and distance(point, there) <= 1)
        if is_in_the_way and distance(here, point) > 1 and world.terrain.sight.sees(here, point):
            found.append(other)
    return sorted(found, key=lambda other: distance(here, world.where(other)))


def flight_of(here: Point, there: Point) -> list[Point]:
    """The tiles that a round passes over, going on past its target to beyond the limit of sight."""
    x, y = here
    stretch = SIGHT // max(1, distance(here, there)) + 1
    far_end = x + (there[0] - x) * stretch, y + (there[1] - y) * stretch
    return list(line(here, far_end))


def flash(world: World, shooter: Entity) -> None:
    """A muzzle flash shows them in the dark until the end of the next round."""
    world.get(shooter, Awareness).exposed_until = world.clock.round + 1
