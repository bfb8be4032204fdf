"""Any attack: planned by the ranged or the melee system, and followed by everyone's attention."""

from wildlands.grid.points import octant
from wildlands.sim.commands import Attack, Shoot
from wildlands.sim.components import Actor, Entity
from wildlands.sim.ruleset import Act, Plan, Refused
from wildlands.sim.systems import detection, melee, ranged
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Attack) -> Plan:
    if command.target not in world or not detection.sees(world, actor, command.target):
        raise Refused("You have no line of sight to that enemy.")
    return ranged.plan(world, actor, command) if isinstance(command, Shoot) else melee.plan(world, actor, command)


def attack(world: World, actor: Entity, command: Attack) -> Act:
    planned = plan(world, actor, command)

    def run() -> None:
        world.get(actor, Actor).facing = octant(world.where(actor), world.where(command.target))
        planned.resolve()
        if world.is_up(command.target):
            detection.notice(world, command.target, actor)
        detection.make_noise(world, actor, planned.noise)

    return Act(planned.price, run)
