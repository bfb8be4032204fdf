"""Held AP, watched arcs and reaction fire. Every act in the game goes through `trigger`."""

from typing import NamedTuple

from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point, octant, offset
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import HoldFire, Watch
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Morale
from wildlands.sim.events import Watched
from wildlands.sim.ruleset import Act, Plan, Price, Refused
from wildlands.sim.systems import action_points, attacks, limits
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
    """Ends the turn facing a point. They will need no roll to react to anyone in that arc."""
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
    """Sets whether they react to enemies outside a watched arc."""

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


def snap(world: World, watcher: Entity, mover: Entity, at: Point, fired: int = 0) -> Plan | None:
    """The attack that a watcher would react with. None if they could not, or if the rules have no reactions."""
    fieldcraft = world.rules.fieldcraft
    return fieldcraft.snap(world, watcher, mover, at, fired) if fieldcraft else None


def reaction(
    world: World, watcher: Entity, mover: Entity, at: Point, fired: int = 0, *, alerted: bool = False
) -> Reaction | None:
    """What a watcher who saw the mover at this point would try, after `fired` attacks like it.

    `alerted` supposes that the mover will be alert by then.
    """
    budget = world.get(watcher, ActionPoints)
    if budget.points <= 0 or not world.clock.fighting or not _is_willing(world, watcher, mover):
        return None
    in_watched_arc = in_arc(budget.watch, world.where(watcher), at)
    # Nobody gives themselves away by reflex to someone who has not noticed them.
    mover_is_alert = alerted or world.get(mover, Awareness).alertness == "alert"
    if not in_watched_arc and (budget.holds_fire or not mover_is_alert):
        return None
    attacks_made = fired + 1
    if attack_cost(world, watcher) * attacks_made > budget.points:
        return None
    plan = snap(world, watcher, mover, at, fired)
    if plan is None or plan.price.points * attacks_made > budget.points or plan.chance() < world.tuning.least_reaction:
        return None
    chance = 1.0 if in_watched_arc else world.rules.contest(world, "reaction", watcher, mover)
    return Reaction(chance, plan)


def _is_willing(world: World, watcher: Entity, mover: Entity) -> bool:
    """The broken do not react. Nor are they fired on: they are left to run, or to give up."""
    if world.get(watcher, Morale).broken or world.get(mover, Morale).broken:
        return False
    if not limits.can_react(world, watcher):
        return False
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
            attacks.deliver(world, watcher, (mover,), ready.plan, reaction=True)
            answered = True
    return answered
