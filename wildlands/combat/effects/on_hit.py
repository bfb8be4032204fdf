"""What an attack does to whoever it hits, besides its damage: the preview, the AI's worth, and the roll.

Whom the effects reach, and every chance, are settled before the attack is rolled. So the wound cannot shift the odds
of its own venom, and the preview is exact.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import NamedTuple

from wildlands.combat.effects import resolution, triggers, wording
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.resolution import Reached
from wildlands.combat.effects.verbs import ON_PEOPLE
from wildlands.combat.wounds import damage
from wildlands.content.effects.effect import Effect, Effects
from wildlands.core.body import PARTS, TORSO, after
from wildlands.sim.components import Entity
from wildlands.sim.rows import Row, percent
from wildlands.sim.systems import detection
from wildlands.sim.world import World


class Rider(NamedTuple):
    """The effects that one source adds to a hit."""

    occasion: Occasion
    effects: Effects


def riders(
    world: World, attacker: Entity, target: Entity, part: int, sources: Iterable[tuple[str, Effects]]
) -> list[Rider]:
    """Makes the riders of a hit on this part, from lists of effects and their names."""
    found = []
    for name, effects in sources:
        occasion = Occasion.on(world, name, attacker, target, other=target)._replace(part=part)
        found.append(Rider(occasion, effects))
    return found


def settle(riders: Iterable[Rider]) -> list[Reached]:
    """Fixes whom they would reach, for `resolution.carry_out`. A further attack is left to `triggers`."""
    return [each for each in _reach(riders) if not triggers.waits_for_the_act(each.effect)]


def _reach(riders: Iterable[Rider]) -> list[Reached]:
    return [each for occasion, effects in riders for each in resolution.reach(occasion, effects)]


def worth(riders: Iterable[Rider]) -> float:
    """What they are worth to the attacker once the hit has landed."""
    worths = []
    for occasion, effects in riders:
        # Weighing a further attack would mean weighing its own riders, and so on for ever.
        worths.append(resolution.value(occasion, [each for each in effects if not triggers.waits_for_the_act(each)]))
    return fsum(worths)


def rows(riders: Iterable[Rider]) -> list[Row]:
    """One row for each effect, with the chance that it happens if the attack hits."""
    found = []
    for each in _reach(riders):
        world, attacker = each.occasion.world, each.occasion.source
        if each.person is not None and not detection.knows(world, attacker, each.person):
            continue
        text = wording.describe_verb(world.content, each.effect)
        if each.person not in (None, each.occasion.other):
            text = f"{world.name_of(each.person or attacker)}: {text}"
        if each.chance < 1:
            text += f" {percent(each.chance)}"
        if _may_fell_uncounted(each):
            text += " (may fell too)"
        found.append(Row("on a hit", text))
    return found


def _is_counted(effect: Effect) -> bool:
    return effect.verb in ("harm", "submit")


def _may_fell_uncounted(each: Reached) -> bool:
    """A blast, a fall or a further attack is an event of its own, and is not in the attack's chance to put down."""
    if each.person is None or _is_counted(each.effect):
        return False
    return triggers.waits_for_the_act(each.effect) or bool(
        ON_PEOPLE[each.effect.verb].fells(each.occasion, each.effect, each.person)
    )


def felling(reached: Iterable[Reached], target: Entity) -> list[Reached]:
    """Those that count toward putting the target down."""
    return [each for each in reached if each.person == target and _is_counted(each.effect)]


def fall_chance(felling: Sequence[Reached], hp: Sequence[int]) -> float:
    """The chance that these put down someone whom the hit has left standing with this HP, Edge aside."""
    if not felling:
        return 0.0
    first, *rest = felling
    assert first.person is not None, "`felling` keeps only those on the target"
    if_it_happens = 1.0
    if first.effect.harm:
        harm = [0] * len(PARTS)
        harm[TORSO] = first.effect.harm
        falls = damage.fall_chance(first.occasion.world, first.person, harm, hp)
        if_it_happens = falls + (1 - falls) * fall_chance(rest, after(hp, harm))
    if first.chance >= 1:
        return if_it_happens
    return first.chance * if_it_happens + (1 - first.chance) * fall_chance(rest, hp)
