"""Any attack: checked, planned by the ruleset, and followed by everyone's attention."""

from wildlands.content.kinds.people import Stance
from wildlands.core.grid.points import Point, octant
from wildlands.sim.commands import Attack, Shoot
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Attacked
from wildlands.sim.ruleset import Act, Plan, Refused, Threat
from wildlands.sim.systems import alarm, detection, limits, line_of_fire
from wildlands.sim.world import World


def plan(world: World, actor: Entity, command: Attack) -> Plan:
    """Works out an attack on an enemy who is in view. Raises `Refused`."""
    limits.require(world, actor, "attack")
    if not detection.sees(world, actor, command.target):
        raise Refused("You have no line of sight to that enemy.")
    if isinstance(command, Shoot):
        line_of_fire.require_targets(world, actor, command)
    return world.rules.plan(world, actor, command)


def require_no_ledge(world: World, here: Point, there: Point) -> None:
    """Raises `Refused` if a blow between these tiles would have to cross a ledge."""
    if world.terrain.is_ledge_between(here, there):
        raise Refused("Out of reach: between levels, blows are traded only at a ladder.")


def threat_across(world: World, actor: Entity, target: Entity, stance: Stance, rise: int) -> Threat:
    """The actor's plain attack, from a level above the target if `rise` is 1, or from a level below if it is -1."""
    if rise and world.rules.fieldcraft:
        return world.rules.fieldcraft.threat_across(world, actor, target, stance, rise)
    return world.rules.threat(world, actor, target, stance)


def attack(world: World, actor: Entity, command: Attack) -> Act:
    """The handler of every command that is an attack."""
    planned = plan(world, actor, command)
    targets = (command.target, *command.also) if isinstance(command, Shoot) else (command.target,)
    return Act(planned.price, lambda: deliver(world, actor, targets, planned), sudden=planned.sudden)


def deliver(world: World, actor: Entity, targets: tuple[Entity, ...], planned: Plan, *, reaction: bool = False) -> None:
    """Rolls an attack. Its targets then know where the attacker is, and others may hear it."""
    world.get(actor, Actor).facing = octant(world.where(actor), world.where(targets[0]))
    planned.resolve(reaction=reaction)
    if not world.is_up(actor):
        return  # a counter has felled them
    fired_on = {event.target for event in world.events if isinstance(event, Attacked) and event.verb is None}
    shot_at = [world.where(target) for target in targets if target in fired_on]
    for target in filter(world.is_up, targets):
        detection.notice(world, target, actor)
    # A reaction is over before any friend can turn round. They hear of it on the shooter's own turn.
    alarm.make_noise(world, actor, planned.noise, rallying=not reaction, shot_at=shot_at)
