"""Shots. What can be seen can be shot at; the ruleset says how well."""

from wildlands.sim.commands import Shoot
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Plan
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Shoot) -> Plan:
    return world.rules.plan(world, actor, command)
