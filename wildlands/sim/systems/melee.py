"""Blows, against someone on the next tile."""

from wildlands.grid.points import distance
from wildlands.sim.commands import Strike
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Plan, Refused
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Strike) -> Plan:
    if distance(world.where(actor), world.where(command.target)) > 1:
        raise Refused("Out of reach: a blow needs the next tile.")
    return world.rules.plan(world, actor, command)
