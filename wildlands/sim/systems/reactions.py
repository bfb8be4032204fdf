"""Held AP, watched arcs and reaction fire. Every act in the game goes through `trigger`.

There are two ways to hold AP. Someone who watches an arc fires at all that moves in it, and at nothing else. Someone
who only ends their turn can fire any way, but once, in haste, and only if they are quick enough. A watcher
who has been ranged in does no better than that.
"""

from typing import NamedTuple

from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Ints, Mask, Point, octant, offset
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import HoldFire, Watch
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Morale
from wildlands.sim.events import Watched
from wildlands.sim.party import standing_orders
from wildlands.sim.ruleset import Act, Plan, Price, Refused, Timing
from wildlands.sim.systems import action_points, attacks, detection, limits
from wildlands.sim.world import World


class Reaction(NamedTuple):
    """An attack that someone would make out of turn."""

    chance: float  # that they are quick enough
    plan: Plan


@cached_per_entity
def attack_cost(world: World, actor: Entity) -> int:
    """The least AP that they must hold to react."""
    return world.rules.threat(world, actor, actor, "standing").price.points


def watch(world: World, actor: Entity, command: Watch) -> Act:
    """Ends the turn facing a point. They will react to anyone in that arc with no roll, and to nobody else."""
    price = world.rules.price(world, actor, "watch")
    budget = world.get(actor, ActionPoints)
    here = world.where(actor)
    if not world.clock.fighting:
        raise Refused("There is nobody to watch for.")
    if command.point == here:
        raise Refused("Choose a direction to watch.")
    needed = price.points + attack_cost(world, actor)
    if budget.points < needed:
        raise Refused(f"You must hold {needed} AP to watch, and have {budget.points}.")

    def run() -> None:
        budget.watch = offset(here, command.point)
        world.get(actor, Actor).facing = octant(here, command.point)
        world.emit(Watched(actor))

    return Act(price, run)


def hold_fire(world: World, actor: Entity, command: HoldFire) -> Act:
    """Sets whether they react to enemies when they are not watching an arc."""

    def run() -> None:
        world.get(actor, ActionPoints).holds_fire = command.held

    return Act(Price(), run)


def in_arc(direction: Point | None, here: Point, there: Point) -> bool:
    """Whether `there` lies within 45 degrees of the direction, as seen from `here`."""
    if direction is None:
        return False
    x, y = offset(here, there)
    ahead = direction[0] * x + direction[1] * y
    aside = direction[0] * y - direction[1] * x
    return ahead >= abs(aside)


def in_arc_each(direction: Point, here: Point, xs: Ints, ys: Ints) -> Mask:
    """`in_arc`, for many tiles."""
    x, y = xs - here[0], ys - here[1]
    return direction[0] * x + direction[1] * y >= abs(direction[0] * y - direction[1] * x)


def snap(
    world: World, watcher: Entity, mover: Entity, at: Point, fired: int = 0, timing: Timing = "turn"
) -> Plan | None:
    """The plain attack on a mover at this point. None if it cannot be made, or if the rules have no reactions."""
    fieldcraft = world.rules.fieldcraft
    return fieldcraft.snap(world, watcher, mover, at, fired, timing) if fieldcraft else None


def has_the_drop(world: World, watcher: Entity) -> bool:
    """Whether they watch an arc from a spot that the enemy is not ready for."""
    return world.get(watcher, ActionPoints).watch is not None and not detection.is_ranged_in(world, watcher)


def reaction(
    world: World, watcher: Entity, mover: Entity, at: Point, fired: int = 0, *, alerted: bool = False
) -> Reaction | None:
    """What a watcher who saw the mover at this point would try, after `fired` attacks like it.

    `alerted` supposes that the mover will be alert by then.
    """
    budget = world.get(watcher, ActionPoints)
    if budget.points <= 0 or not world.clock.fighting or not _is_willing(world, watcher, mover):
        return None
    if budget.watch:
        if not in_arc(budget.watch, world.where(watcher), at):
            return None
    elif budget.holds_fire or not (alerted or world.get(mover, Awareness).alertness == "alert"):
        return None  # Nobody gives themselves away by reflex to someone who has not noticed them.
    is_ready = has_the_drop(world, watcher)
    if fired and not is_ready:
        return None
    attacks_made = fired + 1
    if attack_cost(world, watcher) * attacks_made > budget.points:
        return None
    plan = snap(world, watcher, mover, at, fired, "watch" if is_ready else "reflex")
    if plan is None or plan.price.points * attacks_made > budget.points:
        return None
    if plan.chance() < standing_orders.threshold(world, watcher):
        return None
    chance = 1.0 if is_ready else world.rules.contest(world, "reaction", watcher, mover)
    return Reaction(chance, plan)


def _is_willing(world: World, watcher: Entity, mover: Entity) -> bool:
    """The broken do not react. Nor are they fired on: they are left to run, or to give up."""
    if world.get(watcher, Morale).broken or world.get(mover, Morale).broken:
        return False
    if not limits.can_react(world, watcher):
        return False
    if watcher in world.clock.paused or standing_orders.lies_low(world, watcher):
        return False  # Someone who has put their turn off is keeping their AP for it.
    actor = world.get(watcher, Actor)
    return actor.controlled or world.content[Archetype][actor.ai].acts


def trigger(world: World, mover: Entity) -> bool:
    """Gives each enemy who sees the mover their chance. Returns whether anyone took it."""
    answered = False
    for watcher in world.enemies_near(mover, SIGHT):
        contact = world.get(watcher, Awareness).contacts.get(mover)
        if contact is None or not contact.seen:
            continue
        ready = reaction(world, watcher, mover, contact.point)
        if ready and world.dice("combat").chance(ready.chance):
            action_points.pay(world, watcher, ready.plan.price)
            if not has_the_drop(world, watcher):
                action_points.empty(world, watcher)
            attacks.deliver(world, watcher, (mover,), ready.plan, reaction=True)
            answered = True
    return answered
