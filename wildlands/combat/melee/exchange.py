"""Rolling the blows of a series, one by one, and doing their harm. `series.forecast` gives the odds of this."""

from typing import Literal, NamedTuple

from wildlands.combat.character import familiarity, fatigue
from wildlands.combat.character.sheet import MeleeStance, Worn, armor_on
from wildlands.combat.melee import effects
from wildlands.combat.melee.blows import Blow
from wildlands.combat.melee.series import Series
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import damage
from wildlands.content.kinds.arts import BlowEffect
from wildlands.content.kinds.gear import Weapon
from wildlands.core import check
from wildlands.core.check import Grade
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Kit
from wildlands.sim.events import Attacked, Result, StruckWith, Suffered
from wildlands.sim.world import World

Occasion = Literal["turn", "reaction", "counter"]


class Outcome(NamedTuple):
    """How a series ended."""

    thrown: int  # blows
    counter_dice: int | None  # the extra dice for the target's counter; None if they have not earned one


def throw_blows(world: World, actor: Entity, target: Entity, series: Series, occasion: Occasion) -> Outcome:
    """Throws blows until the series is done, the target falls, or the target earns a counter."""
    worn = armor_on(world, target)
    familiarity.exchange(world, actor, target, series.blows[0].style)
    if melee_stance := world.find(target, MeleeStance):
        melee_stance.opened = False  # A feint is good for one attack.

    landed: list[tuple[Blow, int]] = []  # each with the part that it struck
    thrown = 0
    counter_dice = None
    while thrown < len(series.blows) and counter_dice is None:
        blow = series.blow(thrown, hits=len(landed))
        thrown += 1
        grade, beaten_by = _roll(world, actor, target, blow, occasion)
        if grade is None:
            counter_dice = _counter_earned(series, blow, len(landed), beaten_by)
            continue
        part, grade = _try_to_turn(world, target, blow, grade)
        landed.append((blow, part))
        felled = _do_harm(world, target, blow, part, grade, worn, pulled=series.pulled)
        if felled or not series.move.blows:
            break
    _follow_through(world, actor, target, landed, pulled=series.pulled)
    return Outcome(thrown, counter_dice)


def counter(world: World, defender: Entity, attacker: Entity, riposte: Blow, extra_dice: int) -> None:
    """The defender strikes back with one blow, which cannot be countered in its turn."""
    blow = riposte.with_dice(extra_dice, "their momentum")
    throw_blows(world, defender, attacker, Series(blow.move, (blow,), riposte=None, pulled=False), "counter")


def struck_with(world: World, actor: Entity, blow: Blow) -> StruckWith:
    """The technique, and the weapon if the blow is made with it. Either may do something on a hit."""
    weapon = kits.wielded(world.get(actor, Kit))
    if weapon and blow.move.attack == "weapon" and not world.content[Weapon][weapon.id].caliber:
        return ("technique", blow.move.id), ("weapon", weapon.id)
    return (("technique", blow.move.id),)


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


def _follow_through(
    world: World, actor: Entity, target: Entity, landed: list[tuple[Blow, int]], *, pulled: bool
) -> None:
    """Applies the effects of the hits, each once. They wait for the end of a combo, so that its odds hold."""
    due: dict[BlowEffect, int] = {}  # with the part that was struck
    for blow, part in landed:
        if part != blow.part:
            continue  # A blow that was turned has none.
        for effect in blow.effects:
            due[effect] = part
        if blow.move.leads_to:
            effects.change_hold(world, actor, target, blow.move.leads_to)
    if pulled:
        due.pop("cut", None)
    for effect, part in due.items():
        effects.apply(world, effect, actor, target, part)
    if pulled and landed and world.is_up(target):
        fatigue.strain(world, target, world.content.tuning(MeleeTuning).pulled_strain * len(landed))
