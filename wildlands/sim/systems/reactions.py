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
from wildlands.sim.systems import action_points, attacks
from wildlands.sim.world import World


class Reaction(NamedTuple):
    chance: float  # that they are quick enough
    plan: Plan


@cached_per_entity
def attack_cost(world: World, actor: Entity) -> int:
    """The least AP that they must hold to react."""
    return world.rules.threat(world, actor, actor, "standing").price.points


def watch(world: World, actor: Entity, command: Watch) -> Act:
    price, here = world.rules.price(world, actor, "watch"), world.where(actor)
    if not world.clock.fighting:
        raise Refused("There is nobody to watch for.")
    if command.point == here:
        raise Refused("Choose a direction to watch.")
    needed = attack_cost(world, actor)
    if world.get(actor, ActionPoints).points < price.points + needed:
        raise Refused(
            f"You must hold {price.points + needed} AP to watch, and have {world.get(actor, ActionPoints).points}."
        )

    def run() -> None:
        world.get(actor, ActionPoints).watch = offset(here, command.point)
        world.get(actor, Actor).facing = octant(here, command.point)
        world.emit(Watched(actor))

    return Act(price, run)


def hold_fire(world: World, actor: Entity, command: HoldFire) -> Act:
    def run() -> None:
        world.get(actor, ActionPoints).holds_fire = command.held

    return Act(Price(), run)


def in_arc(direction: Point | None, here: Point, there: Point) -> bool:
    """Within 45 degrees of the direction."""
    if direction is None:
        return False
    (ax, ay), (bx, by) = direction, offset(here, there)
    return ax * bx + ay * by >= abs(ax * by - ay * bx)


def reaction(
    world: World, watcher: Entity, mover: Entity, at: Point, fired: int = 0, *, alerted: bool = False
) -> Reaction | None:
    """What a watcher who saw the mover at this point would try, after `fired` attacks like it.

    `alerted` supposes that the mover will be alert by then.
    """
    budget = world.get(watcher, ActionPoints)
    if budget.points <= 0 or not world.clock.fighting or world.get(watcher, Morale).broken:
        return None
    if world.get(mover, Morale).broken:
        return None  # they are left to run, or to give up
    actor, watched = world.get(watcher, Actor), in_arc(budget.watch, world.where(watcher), at)
    # Nobody gives themselves away by reflex to someone who has not noticed them.
    alert = alerted or world.get(mover, Awareness).alertness == "alert"
    if not watched and (budget.holds_fire or not alert):
        return None
    if not (actor.controlled or world.content[Archetype][actor.ai].acts):
        return None
    if attack_cost(world, watcher) * (fired + 1) > budget.points:
        return None
    plan = world.rules.snap(world, watcher, mover, at, fired)
    if plan is None or plan.price.points * (fired + 1) > budget.points or plan.chance() < world.tuning.least_reaction:
        return None
    return Reaction(1.0 if watched else world.rules.contest(world, "reaction", watcher, mover), plan)


def trigger(world: World, mover: Entity) -> bool:
    """Gives each enemy who sees the mover their chance. Returns whether anyone took it."""
    answered = False
    for watcher in world.enemies_near(mover, SIGHT):
        contact = world.get(watcher, Awareness).contacts.get(mover)
        ready = reaction(world, watcher, mover, contact.point) if contact and contact.seen else None
        if ready and world.dice("combat").chance(ready.chance):
            action_points.pay(world, watcher, ready.plan.price)
            attacks.deliver(world, watcher, (mover,), ready.plan, reaction=True)
            answered = True
    return answered
