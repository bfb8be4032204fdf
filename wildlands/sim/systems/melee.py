"""Blows, against someone on the next tile."""

from wildlands.grid.points import distance
from wildlands.sim.commands import Strike
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Act, Plan, Refused
from wildlands.sim.systems.attack import carry_out, require_target
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Strike) -> Plan:
    require_target(world, actor, command)
    if distance(world.where(actor), world.where(command.target)) > 1:
        raise Refused("Out of reach: a blow needs the next tile.")
    return world.rules.plan(world, actor, command)


def strike(world: World, actor: Entity, command: Strike) -> Act:
    return carry_out(world, actor, command, plan(world, actor, command))
