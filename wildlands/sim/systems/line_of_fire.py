"""Shots: what can be seen can be shot at, and a miss goes on until something stops it."""

from wildlands.core.grid.points import Point, distance, line
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.ruleset import Plan, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Shoot) -> Plan:
    if not all(detection.sees(world, actor, other) for other in command.also):
        raise Refused("You have no line of sight to all of them.")
    if len({command.target, *command.also}) <= len(command.also):
        raise Refused("Each target can be named only once.")
    return world.rules.plan(world, actor, command)


def people_in_line(world: World, shooter: Entity, target: Entity, there: Point, *, wide: bool = False) -> list[Entity]:
    """Who else a round could find, before the target or behind. A `wide` shot also takes in those beside the target.

    Someone on the tile next to the shooter is safe: the muzzle is past them.
    """
    (x, y) = here = world.where(shooter)
    stretch = SIGHT // max(1, distance(here, there)) + 1
    flight = set(line(here, (x + (there[0] - x) * stretch, y + (there[1] - y) * stretch)))
    found = []
    for other in world.near(here, SIGHT):
        if other not in (shooter, target):
            point = world.where(other)
            near = point in flight or (wide and distance(point, there) <= 1)
            if near and distance(here, point) > 1 and world.terrain.sight.sees(here, point):
                found.append(other)
    return sorted(found, key=lambda other: distance(here, world.where(other)))


def flash(world: World, shooter: Entity) -> None:
    """A muzzle flash shows them in the dark until the end of the next round."""
    world.get(shooter, Awareness).exposed_until = world.clock.round + 1
