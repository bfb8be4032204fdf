"""Rolling the blows of a series, one by one, and doing their harm. `series.forecast` gives the odds of this."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wildlands.combat.character import familiarity, fatigue
from wildlands.combat.character.components import MeleeStance
from wildlands.combat.character.sheet import Worn, armor_on
from wildlands.combat.effects import on_hit, resolution, triggers
from wildlands.combat.effects.resolution import Reached
from wildlands.combat.melee import holds
from wildlands.combat.melee.blows import Blow
from wildlands.combat.melee.series import Series
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import damage
from wildlands.content.effects.effect import Effect, Effects
from wildlands.core import check
from wildlands.core.body import HEAD
from wildlands.core.check import Grade
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Kit
from wildlands.sim.events import Advantage, Attacked, Result, StruckWith, Suffered
from wildlands.sim.systems import detection
from wildlands.sim.world import World

Occasion = Literal["turn", "reaction", "counter"]
_DAZE = Effect.model_construct(daze=True)  # of any blow to the head


class Outcome(NamedTuple):
    """How a series ended."""

    thrown: int  # blows
    counter_dice: int | None  # the extra dice for the target's counter; None if they have not earned one


def throw_blows(world: World, actor: Entity, target: Entity, series: Series, occasion: Occasion) -> Outcome:
    """Throws blows until the series is done, the target falls, or the target earns a counter."""
    worn = armor_on(world, target)
    effects = settled_effects(world, actor, target, series)
    familiarity.exchange(world, actor, target, series.blows[0].style)
    if melee_stance := world.find(target, MeleeStance):
        melee_stance.opened = False  # A feint is good for one attack.

    hits = 0
    clean: list[int] = []  # the places in the series of the hits that were not turned
    thrown = 0
    counter_dice = None
    while thrown < len(series.blows) and counter_dice is None:
        blow = series.blow(thrown, hits)
        thrown += 1
        grade, beaten_by = _roll(world, actor, target, blow, occasion)
        if grade is None:
            counter_dice = _counter_earned(series, blow, hits, beaten_by)
            continue
        part, grade = _try_to_turn(world, target, blow, grade)
        hits += 1
        if part == blow.part:
            clean.append(thrown - 1)
        felled = _do_harm(world, target, blow, part, grade, worn, pulled=series.pulled)
        if felled or not series.move.blows:
            break
    # Holds and effects wait for the end of a combo, so that its odds hold.
    for number in clean:
        if hold := series.blows[number].move.leads_to:
            holds.change(world, actor, target, hold)
    if due := effects_due(effects, clean):
        resolution.carry_out(world, due)
    if series.pulled and hits and world.is_up(target):
        fatigue.strain(world, target, world.content.tuning(MeleeTuning).pulled_strain * hits)
    return Outcome(thrown, counter_dice)


def counter(world: World, defender: Entity, attacker: Entity, riposte: Blow, extra_dice: int) -> None:
    """The defender strikes back with one blow, which cannot be countered in its turn."""
    blow = riposte.with_dice(extra_dice, "their momentum")
    throw_blows(world, defender, attacker, Series(blow.move, (blow,), riposte=None, pulled=False), "counter")


def struck_with(world: World, actor: Entity, blow: Blow) -> StruckWith:
    """The technique, and the weapon if the blow is made with it. Either may do something on a hit."""
    technique = ("technique", blow.move.id)
    held = kits.wielded(world.get(actor, Kit))
    if held is None or blow.move.attack != "weapon":
        return (technique,)
    weapon = kits.weapon(world.content, held)
    if not weapon.caliber:
        return technique, *held.build.entries()
    return (technique, ("weapon", weapon.strikes_as)) if weapon.strikes_as else (technique,)


def riders(world: World, actor: Entity, target: Entity, blow: Blow, *, pulled: bool) -> list[on_hit.Rider]:
    """A blow has its technique's effects. One that does damage also has its weapon's and its maker's own."""
    if blow.force is None:
        sources = [(blow.move.name, blow.move.hit_effects)]
    else:
        sources = triggers.strike_effects(world, actor, struck_with(world, actor, blow), "on_hit")
        if blow.part == HEAD and not any(effect.daze for _, effects in sources for effect in effects):
            sources.append((blow.name, (_DAZE,)))
    if pulled:
        sources = [(name, _without_wounds(effects)) for name, effects in sources]
    return on_hit.riders(world, actor, target, blow.part, [source for source in sources if source[1]])


def _without_wounds(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if effect.verb not in ("cut", "harm", "fragments"))


def settled_effects(world: World, actor: Entity, target: Entity, series: Series) -> list[list[Reached]]:
    """What each blow of a series would bring about if it landed, with every chance fixed before the first."""
    return [on_hit.settle(riders(world, actor, target, blow, pulled=series.pulled)) for blow in series.blows]


def effects_due(effects: list[list[Reached]], clean: Iterable[int]) -> list[Reached]:
    """The effects of the blows that landed. One that an earlier blow of the combo has brought does not come twice."""
    due: list[Reached] = []
    for number in clean:
        already = [each.effect for each in due]
        due += [each for each in effects[number] if each.effect not in already]
    return due


def _advantages(world: World, target: Entity, blow: Blow) -> tuple[Advantage, ...]:
    """Returns what helped a blow to land, for the log."""
    if blow.defence is None:
        return () if detection.is_aware(world, target) else ("unaware",)
    weaknesses: dict[str, Advantage] = {"lying prone": "lying", "feinted": "feinted"}
    return tuple(advantage for term, advantage in weaknesses.items() if term in blow.defence.terms)


def _roll(world: World, actor: Entity, target: Entity, blow: Blow, occasion: Occasion) -> tuple[Grade | None, int]:
    """Rolls both sides. Returns the grade of a hit, and by how many successes the defender won."""
    dice = world.dice("combat")
    defended = check.roll(dice, blow.defence.pool).successes if blow.defence else 0
    roll = check.roll(dice, blow.pool)
    need = blow.need + defended
    grade = roll.against(need)
    attacked = Attacked(
        actor,
        target,
        weapon=blow.name,
        verb=blow.verb,
        chance=blow.chance(),
        result="hit" if grade else _failure(blow, defended),
        dice=roll.faces,
        need=need,
        reaction=occasion == "reaction",
        counter=occasion == "counter",
        struck_with=struck_with(world, actor, blow),
        advantages=_advantages(world, target, blow) if grade else (),
    )
    world.emit(attacked)
    return grade, defended - roll.successes


def _failure(blow: Blow, defended: int) -> Result:
    """The word for a failed blow. A defender gets the credit only if they rolled a success."""
    if blow.defence is None or not defended:
        return "miss"
    if blow.defence.stat == "agility":
        return "dodged"
    if blow.defence.stat == "counter" and blow.force:
        return "blocked"
    return "resisted"


def _counter_earned(series: Series, blow: Blow, hits: int, beaten_by: int) -> int | None:
    """The extra dice for a counter to this failed blow, or None if it earns none."""
    if series.hands_over(blow, hits):
        return hits * series.move.momentum
    if series.riposte and blow.defence and beaten_by >= blow.defence.margin:
        return 0
    return None


def _try_to_turn(world: World, target: Entity, blow: Blow, grade: Grade) -> tuple[int, Grade]:
    """The target may yet take a hit on the arm. Returns the part that it strikes, and its final grade."""
    turned = False
    if blow.defence and blow.defence.turning:
        turned = check.roll(world.dice("combat"), blow.defence.turning).against(grade.quality) is not None
    if turned:
        world.emit(Suffered(target, "turned"))
    return blow.landing(grade, turned=turned)


def _do_harm(world: World, target: Entity, blow: Blow, part: int, grade: Grade, worn: Worn, *, pulled: bool) -> bool:
    """Returns whether the blow was enough to fell. Bare hands seldom kill, and a pulled blow never does."""
    if blow.force is None:
        return False
    mercy: damage.Mercy = None
    if pulled:
        mercy = "always"
    elif blow.move.attack != "weapon":
        mercy = "mostly"
    hit = damage.Hit(part, blow.force, grade, bleeds=blow.bleeds)
    return damage.suffer(world, target, [hit], worn, mercy=mercy)
