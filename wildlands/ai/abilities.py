"""Using abilities and doses, from their data alone.

Nothing here knows what any one ability does. Its shape says where it might be aimed, and the rules say what each aim
is worth, through `Act.worth`.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from wildlands.ai.combat import threats
from wildlands.ai.known_enemies import KnownEnemy, known_to
from wildlands.combat.effects import circumstances, shapes
from wildlands.combat.effects.abilities import cost, is_beaten, require_ready
from wildlands.combat.ground import footing
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import Floats, Ints, Point, add, distance, line, neighbours, offset
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Command, Use, UseAbility
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Grip, Kit
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import action_points
from wildlands.sim.world import World

_MOST_FRIENDS = 3  # only the nearest are weighed
_FRIENDS_WITHIN = 12  # tiles
_LEAST_CHANCE_TO_FINISH = 0.2  # a wind-up, since the enemy may choose another target
_MOST_TARGETS = 2  # of an ability that is a kind of attack


class Power(NamedTuple):
    """An ability, or a dose at some place in the kit."""

    entry: Ability | Supply
    slot: int = 0


class Usage(NamedTuple):
    """One way of using a power that the rules allow now."""

    command: Command
    price: Price
    worth: float
    repeatable: bool  # a second use in this turn would be worth about as much
    ends_turn: bool  # or is spoilt by acting, so that all else must come first


@cached_per_entity
def powers(world: World, actor: Entity) -> tuple[Power, ...]:
    """Returns the actor's abilities and doses. Most people have none, and asking then costs next to nothing."""
    fieldcraft = world.rules.fieldcraft
    if fieldcraft is None:
        return ()
    abilities = [Power(world.content[Ability][id]) for id in fieldcraft.abilities(world, actor)]
    doses = [Power(dose, slot) for slot, dose in kits.supplies(world.content, world.get(actor, Kit), "dose")]
    return (*abilities, *doses)


def ready(world: World, actor: Entity) -> list[Power]:
    """Returns the powers that can be paid for now. Trying aims is slow, so the rest are dropped first."""
    return [power for power in powers(world, actor) if _is_ready(world, actor, power.entry)]


def _is_ready(world: World, actor: Entity, entry: Ability | Supply) -> bool:
    if isinstance(entry, Supply):
        return True
    if cost(world, actor, entry) > world.get(actor, ActionPoints).points:
        return False
    try:
        require_ready(world, actor, entry)
    except Refused:
        return False
    return True


def usages(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Usage]:
    """Yields the best use of each power from where the actor stands, if it has any use."""
    for power in ready(world, actor):
        if usage := _best_usage(world, actor, power, _aims(world, actor, power, known)):
            yield usage
    if known and world.rules.fieldcraft and distance(world.where(actor), known[0].contact.point) == 1:
        yield from _shoves(world, actor)


def _shoves(world: World, actor: Entity) -> Iterator[Usage]:
    """Anyone can shove, but it is worth a thought only if there is something to shove them into."""
    for command in footing.harmful_shoves(world, actor):
        shove = Power(world.content[Ability][command.ability])
        if command.point and (usage := _best_usage(world, actor, shove, [command.point])):
            yield usage


def before_moving(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Command]:
    """Yields what is too good to leave until walking has spent the AP: better, for its cost, than any attack."""
    if not powers(world, actor) or not known[0].fresh:
        return
    attack = world.rules.threat(world, actor, known[0].entity, "standing")
    worth_of_a_point = attack.best / max(1, attack.price.points)
    points = world.get(actor, ActionPoints).points
    if distance(world.where(actor), known[0].contact.point) > attack.best_range + points - attack.price.points:
        # No good attack can be had this turn, so the AP would only have bought steps.
        worth_of_a_point = min(worth_of_a_point, world.content.tuning(AiTuning).approach)
    for usage in sorted(usages(world, actor, known), key=lambda usage: -usage.worth):
        if not usage.ends_turn and usage.worth > worth_of_a_point * usage.price.points:
            yield usage.command


def can_reach(world: World, actor: Entity, enemy: KnownEnemy) -> bool:
    """Returns whether a ready ability might reach an enemy in view from a distance this turn, after a walk."""
    here = world.where(actor)
    apart = distance(here, enemy.contact.point)
    points = world.get(actor, ActionPoints).points
    for power in ready(world, actor):
        _, furthest = _range_of(power)
        if _is_a_kind_of_attack(power.entry):
            continue
        if furthest > 1 and enemy.contact.seen and apart <= furthest + points - power.entry.ap:
            way = [here, *line(here, enemy.contact.point)[:-1]]
            with world.supposing(actor, way[max(0, len(way) - furthest)]):
                if _best_usage(world, actor, power, _aims_at(world, actor, power, enemy.contact.point)):
                    return True
    return False


def remedies(world: World, actor: Entity) -> Iterator[Command]:
    """Yields the cures that would help the actor or a friend in reach. They are all that is used at peace."""
    for power in powers(world, actor):
        is_a_cure = any(effect.cure for effect in power.entry.on_use)
        if is_a_cure and (usage := _best_usage(world, actor, power, _aims(world, actor, power, known=[]))):
            yield usage.command


def worth_by_tile(
    world: World, actor: Entity, known: list[KnownEnemy], xs: Ints, ys: Ints, points_left: Ints, offence: Floats
) -> Floats:
    """Returns how much each tile gains by bringing someone in range of a power.

    `offence` is what attacks from each tile are worth. A power takes its share of the AP from them.
    """
    gains = np.zeros(len(xs))
    in_view = [enemy.contact.point for enemy in known if enemy.contact.seen]
    for power in ready(world, actor):
        if _is_a_kind_of_attack(power.entry):
            continue
        for subject in in_view + _friends_points(world, actor, power):
            lines = world.terrain.firing.lines(subject, xs, ys)
            nearest, furthest = _range_of(power)
            in_range = (lines.clear > 0) & (lines.apart >= nearest) & (lines.apart <= furthest)
            if _is_stopped_by_cover(power.entry):
                in_range &= lines.inward <= SIGHT  # the part of the table that is for no cover
            usable = in_range & (points_left >= power.entry.ap)
            if not usable.any():
                continue
            # Working a use out is slow, so the tile that is quickest to reach stands for them all.
            example = int(np.where(usable, points_left, -1).argmax())
            with world.supposing(actor, (xs.item(example), ys.item(example))):
                usage = _best_usage(world, actor, power, _aims_at(world, actor, power, subject))
            if usage:
                displaced = offence * power.entry.ap / np.maximum(1, points_left)
                np.maximum(gains, np.where(usable, usage.worth - displaced, 0.0), out=gains)
    return gains


def _is_a_kind_of_attack(entry: Ability | Supply) -> bool:
    """Such an ability wants the same ground as the plain attack does, so no tile need be weighed for it."""
    return isinstance(entry, Ability) and entry.plus_attack


def _is_stopped_by_cover(entry: Ability | Supply) -> bool:
    return isinstance(entry, Ability) and entry.shape == "line" and not entry.over_cover


def _range_of(power: Power) -> tuple[int, int]:
    """Returns how near and how far someone else can be, and still be reached."""
    entry = power.entry
    if isinstance(entry, Supply):
        return 1, 1
    spread = max(effect.radius for effect in entry.on_use)
    if entry.shape == "self":
        return 1, spread
    return max(1, entry.least_range), entry.range + max(entry.radius, spread)


def _friends_points(world: World, actor: Entity, power: Power) -> list[Point]:
    """Returns where the nearest friends are whom this power might help."""
    effects = power.entry.on_use
    here = world.where(actor)
    if any(effect.revive for effect in effects):
        side = world.get(actor, Actor).side
        fallen = [each for each, state in world.each(Actor) if state.side == side and state.state == "down"]
        friends = [each for each in fallen if distance(here, world.where(each)) <= _FRIENDS_WITHIN]
    elif any(_may_help(world, effect) for effect in effects):
        friends = world.friends_near(actor, _FRIENDS_WITHIN)
    else:
        return []
    return sorted(map(world.where, friends), key=lambda point: distance(here, point))[:_MOST_FRIENDS]


def _may_help(world: World, effect: Effect) -> bool:
    if effect.to != "target" or effect.only == "enemies":
        return False
    if effect.status:
        return world.content[Status][effect.status].helpful
    is_a_relief = (effect.ap or 0) > 0 or (effect.stress or 0) < 0 or (effect.strain or 0) < 0
    return is_a_relief or effect.verb in ("heal", "cure", "rally", "douse", "spawn")


def _aims(world: World, actor: Entity, power: Power, known: list[KnownEnemy]) -> Iterator[Point]:
    """Yields the points that are worth trying: the actor, their friends, their enemies, and the ground between."""
    here = world.where(actor)
    entry = power.entry
    yield here
    if isinstance(entry, Ability) and entry.shape == "self":
        return
    for subject in _enemies_points(world, actor, entry, known) + _friends_points(world, actor, power):
        yield from _aims_at(world, actor, power, subject)
    if isinstance(entry, Ability) and entry.shape == "burst" and known:
        # A wall goes up on the enemy's side, and a leap may be away from them.
        threat = known[0].contact.point
        yield from line(here, threat)[:1]
        yield from line(here, add(here, offset(threat, here)))[: entry.range][-1:]


def _enemies_points(world: World, actor: Entity, entry: Ability | Supply, known: list[KnownEnemy]) -> list[Point]:
    """Returns where the enemies are whom a power might be used on."""
    if isinstance(entry, Supply):
        return [enemy.contact.point for enemy in known]
    if entry.at == "beaten":
        return [world.where(other) for other, _ in world.each(Actor) if is_beaten(world, actor, other)]
    if not entry.plus_attack:
        return [enemy.contact.point for enemy in known]
    in_view = [enemy for enemy in known if enemy.contact.seen]
    fitting = [enemy.contact.point for enemy in in_view if circumstances.hold(world, enemy.entity, entry.only_on)]
    return fitting[:_MOST_TARGETS]


def _aims_at(world: World, actor: Entity, power: Power, subject: Point) -> list[Point]:
    """Returns the aims that might catch someone. A burst may go beside them, to catch more or to spare a friend."""
    here = world.where(actor)
    entry = power.entry
    if isinstance(entry, Supply) or entry.shape not in ("self", "burst"):
        return [subject]
    if entry.shape == "self" or not entry.range:
        return [here]
    if entry.plus_attack:
        return [subject]
    as_far_as_it_goes = line(here, subject)[: entry.range][-1:]
    if distance(here, subject) > entry.range + 1 or not entry.radius:
        return as_far_as_it_goes
    has_company = world.near(subject, entry.radius + 1, [world.get(actor, Actor).side])
    other_enemies = [each for each in world.get(actor, Awareness).contacts.values() if each.point != subject]
    if not has_company and not other_enemies and entry.least_range <= distance(here, subject) <= entry.range:
        return [subject]
    return [*as_far_as_it_goes, *neighbours(subject)]


def _best_usage(world: World, actor: Entity, power: Power, aims: Iterable[Point]) -> Usage | None:
    tuning = world.content.tuning(AiTuning)
    entry = power.entry
    comes_last = isinstance(entry, Ability) and (entry.wind_up or _is_spoilt_by_acting(world, entry))
    best = None
    best_worth = tuning.least_harm
    for aim in dict.fromkeys(aims):
        command = _command(world, power, aim)
        act = tried(world, actor, command) if command else None
        if not command or not act or not act.worth:
            continue
        worth = _worth_of(world, actor, entry, act.worth(), aim)
        if worth > best_worth:
            best = Usage(command, act.price, worth, _is_repeatable(entry), comes_last)
            best_worth = worth
    return best


def _is_spoilt_by_acting(world: World, ability: Ability) -> bool:
    """Returns whether it gives its user a status that their own attack or step may end, as hiding does."""
    if ability.shape != "self":
        return False
    given = [world.content[Status][effect.status] for effect in ability.on_use if effect.status]
    return any(status.id in (each.cure or ()) for status in given for each in (*status.on_attack, *status.on_step))


def _worth_of(world: World, actor: Entity, entry: Ability | Supply, if_it_lands: float, aim: Point) -> float:
    """Returns what a use is worth, allowing for a dose that is used up, or a mark that may be dodged."""
    if isinstance(entry, Supply):
        return if_it_lands - world.content.tuning(AiTuning).dose
    if entry.wind_up and not entry.tripped and if_it_lands > 0:
        area = set(shapes.tiles(world, entry, world.where(actor), aim))
        return if_it_lands * _chance_that_they_stay(world, actor, area) * _chance_to_finish(world, actor)
    return if_it_lands


def _command(world: World, power: Power, aim: Point) -> Command | None:
    if isinstance(power.entry, Ability):
        return UseAbility(power.entry.id, aim)
    patient = world.standing_at(aim)
    return Use(power.slot, patient) if patient else None


def _is_repeatable(entry: Ability | Supply) -> bool:
    if isinstance(entry, Supply) or entry.cooldown or entry.charges or entry.wind_up or not entry.ap:
        return False
    return all(effect.verb in ("harm", "fragments", "attack") for effect in entry.on_use)


def _chance_to_finish(world: World, actor: Entity) -> float:
    """Guesses whether the actor would get through a wind-up without being shot down by someone in view."""
    in_view = [enemy for enemy in known_to(world, actor) if enemy.contact.seen]
    danger = threats.danger_at(world, actor, in_view, world.get(actor, Actor).stance, world.where(actor))
    return max(_LEAST_CHANCE_TO_FINISH, 1 - danger)


def _chance_that_they_stay(world: World, actor: Entity, area: set[Point]) -> float:
    """Guesses whether the enemies on the marked tiles will still be there next turn."""
    contacts = world.get(actor, Awareness).contacts
    marked = [enemy for enemy, contact in contacts.items() if contact.seen and contact.point in area]
    return max((_chance_to_stay(world, actor, enemy, area) for enemy in marked), default=1.0)


def _chance_to_stay(world: World, actor: Entity, enemy: Entity, area: set[Point]) -> float:
    """Each thing that makes leaving hard or costly halves the chance that they leave."""
    there = world.where(enemy)
    ways_out = [point for point in neighbours(there) if point not in area and world.terrain.is_open(point)]
    reasons_to_stay = [
        not ways_out,
        world.find(enemy, Grip) is not None,
        action_points.docked(world, enemy) > 0,
        world.get(enemy, Actor).stance == "prone",
        world.terrain.cover(there, world.where(actor)) > 0,
        bool(world.near(there, 1, [world.get(actor, Actor).side])),
    ]
    leaves = world.content.tuning(AiTuning).dodges
    return 1 - leaves * 0.5 ** reasons_to_stay.count(True)
