"""Why one of the party did not fire first at someone who attacked them."""

from typing import NamedTuple

from wildlands.game.log.lines import Line
from wildlands.game.log.wording import Wording
from wildlands.game.log_memory import LogMemory
from wildlands.sim.commands import Attack, Command, Strike
from wildlands.sim.components import ActionPoints, Entity, Morale
from wildlands.sim.events import Attacked, Event
from wildlands.sim.party import standing_orders
from wildlands.sim.rows import percent
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import detection, limits, reactions, rounds
from wildlands.sim.world import World

_NO_POINTS = "too few AP left"


class Excuse(NamedTuple):
    """What would explain it, if the victim of an attack that is about to be made did not react."""

    victim: Entity
    attacker: Entity
    reason: str
    occasion: str  # It is given once for each.


class Excuses:
    """Gives each reason once for each of the party. Against a blow, someone who held AP has theirs once a round."""

    def __init__(self, world: World, memory: LogMemory) -> None:
        self._world = world
        self._given = memory.excuses

    def before(self, command: Command, act: Act | None, party: list[Entity]) -> Excuse | None:
        """Works the reason out while it still holds, since the attack may take the victim's AP. It rolls nothing."""
        world = self._world
        attacker = rounds.current(world)
        if not (isinstance(command, Attack) and command.target in party and attacker and world.rules.fieldcraft):
            return None
        victim = command.target
        if not (world.clock.fighting and world.is_up(victim)):
            return None
        is_a_blow = isinstance(command, Strike)
        if world.get(victim, ActionPoints).points < reactions.attack_cost(world, victim):
            return Excuse(victim, attacker, _NO_POINTS, f"{victim}: {_NO_POINTS}") if is_a_blow else None
        reason, figures = _reason(world, victim, attacker, is_sudden=bool(act and act.sudden))
        occasion = f"{victim}: {world.clock.round if is_a_blow else reason}"
        return Excuse(victim, attacker, f"{reason} {figures}".strip(), occasion)

    def after(self, excuse: Excuse, seen: list[Event], words: Wording) -> Line | None:
        """Returns the line, unless the victim did react, the attack never came, or it has been said before."""
        attackers = {event.actor for event in seen if isinstance(event, Attacked) and not event.counter}
        is_unanswered = excuse.attacker in attackers and excuse.victim not in attackers
        if not is_unanswered or excuse.occasion in self._given or not self._world.is_up(excuse.victim):
            return None
        self._given.append(excuse.occasion)
        return Line(f"No reaction from {words.name(excuse.victim)}: {excuse.reason}.", "faint")


def _reason(world: World, victim: Entity, attacker: Entity, *, is_sudden: bool) -> tuple[str, str]:
    """Returns the reason, and any figures that go with it."""
    if not detection.sees(world, victim, attacker):
        return "taken unawares", ""
    if is_sudden:
        return "that attack is too sudden", ""
    there = world.where(attacker)
    if ready := reactions.reaction(world, victim, attacker, there):
        return "not quick enough", f"({percent(ready.chance)} chance)"
    if hindrance := _hindrance(world, victim, attacker):
        return hindrance, ""
    plan = reactions.snap(world, victim, attacker, there, timing="reflex")
    threshold = standing_orders.threshold(world, victim)
    if plan and plan.chance() < threshold:
        return "too poor a chance", f"({percent(plan.chance())}, and the threshold is {percent(threshold)})"
    return "no attack could be made from there", ""


def _hindrance(world: World, victim: Entity, attacker: Entity) -> str | None:
    budget = world.get(victim, ActionPoints)
    is_in_the_arc = reactions.in_arc(budget.watch, world.where(victim), world.where(attacker))
    applies = {
        "too shaken": world.get(victim, Morale).broken,
        "the broken are not fired on": world.get(attacker, Morale).broken,
        "a status forbids it": not limits.can_react(world, victim),
        "AP are kept for a delayed turn": victim in world.clock.paused,
        "the order is to stay hidden": standing_orders.lies_low(world, victim),
        "watching another way": budget.watch and not is_in_the_arc,
        "holding fire": budget.holds_fire and not budget.watch,
    }
    return next((hindrance for hindrance, holds in applies.items() if holds), None)
