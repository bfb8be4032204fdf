"""Shots. What can be seen can be shot at; the ruleset says how well."""

from wildlands.sim.commands import Shoot
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Act, Plan
from wildlands.sim.systems.attack import carry_out, require_target
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Shoot) -> Plan:
    require_target(world, actor, command)
    return world.rules.plan(world, actor, command)


def shoot(world: World, actor: Entity, command: Shoot) -> Act:
    return carry_out(world, actor, command, plan(world, actor, command))
