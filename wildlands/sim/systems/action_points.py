"""Action points: what a turn gives, and paying for acts out of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from wildlands.sim.commands import Reserve
from wildlands.sim.components import ActionPoints, Actor, Entity
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import limits
from wildlands.sim.world import World


def is_free(world: World, actor: Entity) -> bool:
    """Whether acts cost someone nothing. Out of a fight, what the player spends only sets the pace of the others."""
    return not world.clock.fighting and world.get(actor, Actor).controlled


def require(world: World, actor: Entity, price: Price) -> None:
    """Raises `Refused` unless they can afford this price."""
    budget = world.get(actor, ActionPoints)
    if (price.points <= budget.points and price.actions <= budget.actions) or is_free(world, actor):
        return
    if price.actions > budget.actions:
        raise Refused("You have already acted this turn.")
    raise Refused(f"That takes {price.points} AP, and you have {budget.points}.")


def pay(world: World, actor: Entity, price: Price) -> None:
    """Takes the price of an act out of what is left of their turn. Every act is paid for here."""
    if not is_free(world, actor):
        budget = world.get(actor, ActionPoints)
        budget.points -= price.points
        budget.actions -= price.actions


def count_step(world: World, actor: Entity) -> None:
    """Uses up a free step if they have one. Any other step in a fight counts toward running."""
    budget = world.get(actor, ActionPoints)
    if budget.glide > 0:
        budget.glide -= 1
    elif world.clock.fighting:
        budget.steps += 1


@contextmanager
def supposing_steps(world: World, actor: Entity, steps: int) -> Iterator[None]:
    """Counts so many more steps, for as long as it takes to work out what could be done after them."""
    budget = world.get(actor, ActionPoints)
    budget.steps += steps
    try:
        yield
    finally:
        budget.steps -= steps


def is_spent(world: World, actor: Entity) -> bool:
    """Whether they have nothing left to act with."""
    budget = world.get(actor, ActionPoints)
    return budget.points <= 0 and budget.actions <= 0 and not budget.glide


def next_turns_points(world: World, actor: Entity) -> int:
    """The AP that someone's turn would begin with, if it began now."""
    return max(1, world.rules.allowance(world, actor).points - docked(world, actor))


def refill(world: World, actor: Entity) -> None:
    """Begins someone's turn."""
    budget = world.get(actor, ActionPoints)
    budget.points = next_turns_points(world, actor)
    budget.actions = world.rules.allowance(world, actor).actions
    budget.watch = None
    budget.docked = 0
    budget.glide = 0
    budget.steps = 0
    world.rules.begin_turn(world, actor)


def reserve(world: World, actor: Entity, command: Reserve) -> Act:
    """Sets how many AP they keep back from walking."""
    if not 0 <= command.points <= world.rules.allowance(world, actor).points:
        raise Refused("A turn does not have that many AP.")

    def run() -> None:
        world.get(actor, ActionPoints).reserve = command.points

    return Act(Price(), run)


def spare(world: World, actor: Entity) -> int:
    """The AP that walking may spend."""
    budget = world.get(actor, ActionPoints)
    return budget.points - budget.reserve


def require_spare(world: World, actor: Entity, points: int) -> None:
    """Raises `Refused` if they could afford a step of this cost only by spending their reserve."""
    budget = world.get(actor, ActionPoints)
    if world.clock.fighting and budget.points >= points > max(0, spare(world, actor)):
        raise Refused(f"That would spend your reserve of {budget.reserve} AP.")


def keep_pace(world: World, points: int) -> None:
    """Gives everyone else the time that the player has just spent."""
    for entity, actor in world.each(Actor):
        if actor.state == "up" and not actor.controlled:
            budget = world.get(entity, ActionPoints)
            budget.points = min(budget.points + points, max(points, world.tuning.round_points))


def empty(world: World, actor: Entity) -> None:
    """Takes away all of an actor's AP, and ends their watch."""
    budget = world.get(actor, ActionPoints)
    budget.points = 0
    budget.actions = 0
    budget.glide = 0
    budget.steps = 0
    budget.watch = None


def docked(world: World, actor: Entity) -> int:
    """The points that their next turn will lack, because they are pinned, dazed or the like."""
    return max(world.get(actor, ActionPoints).docked, limits.of(world, actor).pinned)


def forfeit(world: World, actor: Entity, points: int) -> None:
    """Loses up to this many points to a mishap."""
    budget = world.get(actor, ActionPoints)
    budget.points = max(0, budget.points - points)
