"""Whom a list of effects reaches, and with what chance. The roll, the preview and the AI all start from `reach`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from math import fsum
from typing import NamedTuple

from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import circumstances, holdings
from wildlands.combat.effects.occasion import Occasion, people_on
from wildlands.combat.effects.verbs import ON_PEOPLE, ON_PLACES
from wildlands.content.effects.circumstances import Circumstances
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core import odds
from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Awareness, Entity, Grip, WindUp
from wildlands.sim.events import Resisted
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_CARE_FOR_FRIENDS = 1.5  # harm to a friend weighs this much more than the same harm to an enemy
_NEXT_WITHIN = 5  # tiles


class Reached(NamedTuple):
    """One effect on one person, or on a place."""

    effect: Effect
    occasion: Occasion  # narrowed by the effect's own `to` and `radius`
    person: Entity | None
    chance: float
    follows: Effect | None = None  # an effect on the place, without which this does not happen; `chance` allows for it


class Prediction(NamedTuple):
    """What one effect would do. `chance` is exactly the chance that it is rolled with."""

    effect: Effect
    person: Entity | None
    chance: float
    outcome: str
    fells: float | None = None  # the chance, all rolls included, that this puts them down
    notes: Sequence[str] = ()


def reach(occasion: Occasion, effects: Sequence[Effect]) -> Iterator[Reached]:
    """Every effect with each person or place that it would fall on, as things stand now."""
    for effect in effects:
        narrowed = _narrow(occasion, effect)
        if narrowed is None or not _source_fits(occasion, effect.provided):
            continue
        if effect.verb in ON_PLACES:
            if _source_fits(occasion, effect.when):
                yield Reached(effect, narrowed, None, effect.chance)
                yield from _by_contact(narrowed, effect)
            continue
        for person in _people_reached(narrowed, effect):
            yield Reached(effect, narrowed, person, _chance_on(narrowed, effect, person))


def _people_reached(occasion: Occasion, effect: Effect) -> list[Entity]:
    world = occasion.world
    people = [person for person in occasion.people if _falls_on(occasion, effect, person)]
    if effect.most is None:
        return people
    # Someone hidden must not take the place of someone in view, or the preview would give them away.
    if occasion.source in world:
        people = [person for person in people if detection.knows(world, occasion.source, person)]
    people.sort(key=lambda person: distance(occasion.point, world.where(person)))
    return people[: effect.most]


def _by_contact(occasion: Occasion, effect: Effect) -> Iterator[Reached]:
    """What a flame or a cloud does to the people who are there as it is made."""
    contact = ON_PLACES[effect.verb].contact(occasion, effect)
    if contact is None:
        return
    tiles = tuple(contact.tiles)
    there = occasion._replace(cause=contact.cause, tiles=tiles, people=people_on(occasion.world, tiles), radius=0)
    for each in reach(there, contact.effects):
        yield each._replace(chance=each.chance * effect.chance, follows=effect)


def _roll(world: World, reached: Iterable[Reached]) -> Iterator[tuple[Reached, bool]]:
    dice = world.dice("effects")
    came_about = True  # of the last effect that followed from no other
    for each in reached:
        if each.follows is None:
            came_about = dice.chance(each.chance)
            yield each, came_about
        elif came_about:
            yield each, dice.chance(each.chance / each.follows.chance)


def apply(occasion: Occasion, effects: Sequence[Effect]) -> None:
    """Carries the effects out in order.

    Whom they reach and every chance are settled before the first one lands. So no effect can shift the odds of the
    next, and the preview is exact.
    """
    carry_out(occasion.world, reach(occasion, effects))


def carry_out(world: World, reached: Iterable[Reached]) -> None:
    """Rolls for effects whose reach and chances are already settled, and then applies them in order."""
    for (effect, narrowed, person, _, _), happens in list(_roll(world, reached)):
        if person is None:
            if happens:
                ON_PLACES[effect.verb].apply(narrowed, effect)
        elif not _is_there_to_affect(narrowed, effect, person):
            continue  # an earlier effect has put them down
        elif happens:
            ON_PEOPLE[effect.verb].apply(narrowed, effect, person)
        elif effect.resist:
            world.emit(Resisted(person, narrowed.cause))


def preview(occasion: Occasion, effects: Sequence[Effect], given: float = 1.0) -> list[Prediction]:
    """What the effects would do to the people whom the source knows of. `given` is the chance that they go off.

    An effect that an earlier one may shift is told only in general, so that no figure is ever untrue.
    """
    reached = list(_known(occasion, effects))
    predictions = []
    for number, (effect, narrowed, person, chance, _) in enumerate(_following_the_source(reached)):
        if person is None:
            outcome = ON_PLACES[effect.verb].preview(narrowed, effect)
            predictions.append(Prediction(effect, None, given * chance, outcome))
            continue
        verb = ON_PEOPLE[effect.verb]
        if any(_may_shift(earlier, effect, person) for earlier in reached[:number]):
            outcome = verb.describe(occasion.world.content, effect)
            notes = verb.notes(narrowed, effect, person, is_shifted=True)
            predictions.append(Prediction(effect, person, given * chance, outcome, notes=notes))
            continue
        fells = verb.fells(narrowed, effect, person) if _is_the_only_wound(reached, effect, person) else None
        chance_to_fell = None if fells is None else given * chance * fells
        outcome = verb.preview(narrowed, effect, person)
        notes = verb.notes(narrowed, effect, person, is_shifted=False)
        predictions.append(Prediction(effect, person, given * chance, outcome, chance_to_fell, notes))
    return predictions


def value(occasion: Occasion, effects: Sequence[Effect]) -> float:
    """What the effects are worth to the source's side, as far as the source knows. 1 is one enemy out of the fight."""
    world = occasion.world
    worths = []
    for effect, narrowed, person, chance, _ in _following_the_source(list(_known(occasion, effects))):
        if person is None:
            worths.append(chance * ON_PLACES[effect.verb].value(narrowed, effect))
            continue
        verb = ON_PEOPLE[effect.verb]
        harm = chance * verb.value(narrowed, effect, person)
        if world.find(person, WindUp) and verb.interrupts(narrowed, effect, person):
            harm += chance * world.content.tuning(AiTuning).interrupting
        if world.hostile(occasion.source, person):
            worths.append(harm)
        else:
            worths.append(-harm * _CARE_FOR_FRIENDS if harm > 0 else -harm)
    return fsum(worths)


def _following_the_source(reached: list[Reached]) -> Iterator[Reached]:
    """Yields each in turn. For those after a leap, the source is supposed to stand where it lands."""
    with ExitStack() as suppositions:
        for each in reached:
            yield each
            occasion = each.occasion
            if each.person is None and (landing := ON_PLACES[each.effect.verb].carries_source_to(occasion)):
                suppositions.enter_context(occasion.world.supposing(occasion.source, landing))


def _may_shift(earlier: Reached, effect: Effect, person: Entity) -> bool:
    """Whether something that lands first may change what this effect does to this person."""
    if earlier.effect.leap and _is_a_plain_leap(earlier, person):
        return False
    touches_them = earlier.person in (None, person)
    return ON_PEOPLE[effect.verb].is_shifted_by(earlier.effect, touches_them=touches_them)


def _is_a_plain_leap(leap: Reached, onlooker: Entity) -> bool:
    """A leap is foreseen exactly if it is sure, startles nobody, and changes nothing of the source but their place."""
    world, source = leap.occasion.world, leap.occasion.source
    if leap.chance < 1 or not detection.is_aware(world, onlooker) or world.find(source, Grip):
        return False
    return not world.terrain.tile(world.where(source)).on_step and "on_step" not in holdings.triggers(world, source)


def harm_to(world: World, person: Entity, effects: Sequence[Effect]) -> float:
    """Roughly the share of someone's fight that the effects would take, if they went off where they stand."""
    reached = reach(Occasion.on(world, "", person, person), effects)
    on_them = [each for each in reached if each.person == person]
    return fsum(each.chance * ON_PEOPLE[each.effect.verb].value(each.occasion, each.effect, person) for each in on_them)


def _known(occasion: Occasion, effects: Sequence[Effect]) -> Iterator[Reached]:
    """A preview must not give a hidden enemy away, and the AI must not aim at one."""
    for each in reach(occasion, effects):
        if each.person is None or detection.knows(occasion.world, occasion.source, each.person):
            yield each


def _is_the_only_wound(reached: list[Reached], effect: Effect, person: Entity) -> bool:
    """The chance of a fall is exact only if nothing else changes their HP first or after."""
    others = (each.effect for each in reached if each.person == person and each.effect is not effect)
    return not any(ON_PEOPLE[other.verb].changes_hp for other in others)


def _narrow(occasion: Occasion, effect: Effect) -> Occasion | None:
    """The occasion as this one effect sees it. None if the person that it is for is not there."""
    world = occasion.world
    if effect.to != "target":
        person = _recipient(occasion, effect)
        if person is None or person not in world:
            return None
        point = world.where(person)
        occasion = occasion._replace(point=point, tiles=(point,), people=(person,), radius=0)
    if effect.radius:
        blast = Occasion.blast(world, occasion.cause, occasion.source, occasion.point, effect.radius)
        return blast._replace(other=occasion.other)
    return occasion


def _recipient(occasion: Occasion, effect: Effect) -> Entity | None:
    if effect.to == "next":
        return _next_enemy(occasion)
    return occasion.source if effect.to == "self" else occasion.other


def _next_enemy(occasion: Occasion) -> Entity | None:
    world, source = occasion.world, occasion.source
    other = occasion.other
    if source not in world:
        return None
    centre = world.where(other) if other is not None and other in world else occasion.point
    seen = [enemy for enemy, contact in world.get(source, Awareness).contacts.items() if contact.seen]
    by_distance = sorted((distance(centre, world.where(enemy)), enemy) for enemy in seen)
    return next((enemy for apart, enemy in by_distance if 0 < apart <= _NEXT_WITHIN), None)


def _source_fits(occasion: Occasion, condition: Circumstances | None) -> bool:
    if condition is None:
        return True
    return occasion.source in occasion.world and circumstances.hold(occasion.world, occasion.source, condition)


def _falls_on(occasion: Occasion, effect: Effect, person: Entity) -> bool:
    if not _is_there_to_affect(occasion, effect, person) or _is_spared(occasion, effect, person):
        return False
    return circumstances.hold(occasion.world, person, effect.when)


def _is_there_to_affect(occasion: Occasion, effect: Effect, person: Entity) -> bool:
    if occasion.world.get(person, Actor).state in ("dead", "gone"):
        return False
    return ON_PEOPLE[effect.verb].can_affect(occasion, effect, person)


def _is_spared(occasion: Occasion, effect: Effect, person: Entity) -> bool:
    world, source = occasion.world, occasion.source
    if effect.only is None or source not in world:
        return False
    if effect.only == "others":
        return person == source
    if effect.only == "enemies":
        return not world.hostile(source, person)
    return world.get(person, Actor).side != world.get(source, Actor).side


def _chance_on(occasion: Occasion, effect: Effect, person: Entity) -> float:
    if effect.resist is None:
        return effect.chance
    resists = odds.success(pool(occasion.world, person, effect.resist), effect.need)
    return effect.chance * (1 - resists)
