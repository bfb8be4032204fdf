"""Spending the AP that are left after moving, on the set of acts that is worth the most."""

from collections.abc import Iterator
from math import sqrt

from wildlands.ai import abilities, throwing
from wildlands.ai.abilities import Usage
from wildlands.ai.combat import attacks, breaking, choices, close_combat, loads, ploys, weapon_upkeep
from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import cost_of_path
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import distance
from wildlands.sim.acts import tried
from wildlands.sim.commands import Aid, Attack, Command, Step, TakeStance, UseAbility, Watch
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Entity, Grip
from wildlands.sim.world import World

_CLOSE = 6  # tiles
_FAIR_ATTACK = 0.15  # of the best that the weapon can do

# The most that some AP are worth, and the act to begin with.
_Purchase = tuple[float, Choice | None]


def candidate_commands(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    """Yields the best act from where the actor stands. First aid and reloading come ahead of merely holding a shot."""
    if archetype.habit == "prone":
        yield TakeStance("prone")
    elif opponent := close_combat.opponent(world, actor, known):
        yield from close_combat.get_up(world, actor, opponent)

    choice = _best_choice(world, actor, archetype, known)
    if choice and isinstance(choice.command, Attack):
        _note_attack(world, actor, choice, world.get(actor, AiMemory))
        yield from _preparations(world, actor, choice, known[0])
    elif choice and isinstance(choice.command, UseAbility) and choice.command.point != world.where(actor):
        world.get(actor, AiMemory).idle = -1
    if choice and _is_active(choice):
        yield choice.command

    is_busy = choice and any(enemy.contact.seen for enemy in known)
    if not is_busy and world.rules.needs_aid(world, actor):
        yield Aid(actor)
    if weapon_upkeep.runs_low(world, actor):
        yield loads.best_reload(world, actor)
    if choice:
        points_over = world.get(actor, ActionPoints).points % choice.price.points
        if points_over and archetype.caution and world.get(actor, Actor).stance == "standing":
            yield TakeStance("crouched")
        yield from choices.specials(world, actor, "before attacking")
        yield choice.command
    yield from choices.specials(world, actor, "instead of attacking")


def _preparations(world: World, actor: Entity, attack: Choice, nearest: KnownEnemy) -> Iterator[Command]:
    """Yields what would better an attack, such as setting up the gun. With an enemy close, the attack comes first."""
    has_time = distance(world.where(actor), nearest.contact.point) > _CLOSE
    spare = world.get(actor, ActionPoints).points - attack.price.points
    for command in choices.specials(world, actor, "before attacking"):
        act = tried(world, actor, command)
        if act and (has_time or act.price.points <= spare):
            yield command


def parting_shot(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    """Yields the best attack that leaves the AP for walking the actor's path afterwards."""
    memory = world.get(actor, AiMemory)
    points = world.get(actor, ActionPoints).points - cost_of_path(world, actor)
    options = list(attacks.attacks(world, actor, archetype, known))
    if points <= 0 or not options:
        return
    enemies_in_view = len([enemy for enemy in known if enemy.contact.seen])
    _, first = _best_purchases(points, options, hold=None, enemies_in_view=enemies_in_view)[points]
    if first:
        _note_attack(world, actor, first, memory)
        yield first.command


def _note_attack(world: World, actor: Entity, choice: Choice, memory: AiMemory) -> None:
    """A shot with little hope is no reason to stay where they are."""
    assert isinstance(choice.command, Attack)
    best_possible = world.rules.threat(world, actor, choice.command.target, "standing").best
    if choice.worth >= _FAIR_ATTACK * best_possible:
        memory.idle = -1  # the start of their next turn brings it to 0


def _is_active(choice: Choice | None) -> bool:
    """Returns whether there is something to do now, as against holding a shot, which ends the turn."""
    return choice is not None and not isinstance(choice.command, Watch)


def _best_choice(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """Returns the first of the best set of acts that the actor's AP can buy."""
    points = world.get(actor, ActionPoints).points
    options = [*attacks.attacks(world, actor, archetype, known), *ploys.ploys(world, actor, archetype, known)]
    if any(option.price.actions for option in options):
        return max(options, key=lambda option: option.worth)  # rules with whole actions leave nothing to combine

    hold = choices.holding(world, actor, archetype, known)
    if archetype.habit != "advance" and (hold is None or hold.price.points <= points):
        options += choices.suppression(world, actor, archetype, known)
        options += throwing.throws(world, actor, known)
    usages = list(abilities.usages(world, actor, known))
    options += [_as_choice(usage) for usage in usages if usage.repeatable]
    options += breaking.choices(world, actor, known)
    enemies_in_view = len([enemy for enemy in known if enemy.contact.seen])
    purchases = _best_purchases(points, options, hold, enemies_in_view)
    if usages and (with_a_power := _first_with_a_power(usages, purchases, options)):
        return with_a_power
    full_worth, first = purchases[points]

    # A stance or a shelter is taken if it is worth more than what its AP would otherwise have bought.
    if opponent := close_combat.opponent(world, actor, known):
        for stance, early in close_combat.stances(world, actor, opponent):
            worth_of_rest, first_of_rest = purchases[points - stance.price.points]
            if stance.worth > full_worth - worth_of_rest:
                attack_first = not early and _is_active(first_of_rest)
                return first_of_rest if attack_first else stance

    shelter = None if world.find(actor, Grip) else choices.sheltering(world, actor, archetype, known)
    if shelter:
        worth_of_rest, first_of_rest = purchases[points - shelter.price.points]
        if shelter.worth > archetype.aggression * (full_worth - worth_of_rest):
            attack_first = isinstance(shelter.command, Step) and _is_active(first_of_rest)
            return first_of_rest if attack_first else shelter
    return first


def _as_choice(usage: Usage) -> Choice:
    return Choice(usage.command, usage.price, usage.worth)


def _first_with_a_power(usages: list[Usage], purchases: list[_Purchase], options: list[Choice]) -> Choice | None:
    """Returns the act to begin with, if a power that is used once is worth more than what its AP would else buy."""
    best_worth, _ = purchases[-1]
    best_first = None
    for usage in usages:
        points_left = max(0, len(purchases) - 1 - usage.price.points)
        worth_of_rest, first_of_rest = purchases[points_left]
        if usage.ends_turn:
            # No shot can be held through a wind-up, and everything else must come before it.
            worth_of_rest, first_of_rest = _best_purchases(points_left, options, hold=None, enemies_in_view=1)[-1]
        if not usage.repeatable and usage.worth + worth_of_rest > best_worth:
            best_worth = usage.worth + worth_of_rest
            best_first = first_of_rest if usage.ends_turn and first_of_rest else _as_choice(usage)
    return best_first


def _best_purchases(budget: int, options: list[Choice], hold: Choice | None, enemies_in_view: int) -> list[_Purchase]:
    """Solves the knapsack problem: entry n is the best use of n points. A held shot can only come last."""
    purchases: list[_Purchase] = []
    for points in range(budget + 1):
        best_worth = 0.0
        best_first = None
        if hold and hold.price.points <= points:
            best_worth = hold.worth * sqrt(
                points // hold.price.points
            )  # Each further shot is less likely to be needed.
            best_first = hold
        for option in options:
            if not 0 < option.price.points <= points:
                continue
            worth_of_rest, _ = purchases[points - option.price.points]
            worth = _combined_worth(option.worth, worth_of_rest, enemies_in_view)
            if worth > best_worth:
                best_worth = worth
                best_first = option
        purchases.append((best_worth, best_first))
    return purchases


def _combined_worth(first: float, rest: float, enemies_in_view: int) -> float:
    """A second attack is wasted if the first was enough, unless there is another enemy to turn it on."""
    wasted = min(1.0, first) / max(1, enemies_in_view)
    return first + rest * (1 - wasted)
