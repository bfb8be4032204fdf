"""One attack in close combat, as a plan: its preview, and its roll."""

from dataclasses import dataclass
from math import fsum
from typing import Literal

from wildlands.combat.character import familiarity, fatigue
from wildlands.combat.character.sheet import MeleeStance, Sheet, armor_on
from wildlands.combat.estimates import close_combat
from wildlands.combat.melee import blows, effects, stances
from wildlands.combat.melee.blows import Blow, Spot
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.melee.series import Series
from wildlands.combat.ranged.weapon_stats import defences_of
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import damage as wounds
from wildlands.content.kinds.arts import Effect
from wildlands.core import check
from wildlands.core.check import Grade
from wildlands.core.grid.points import Point
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Attacked, Did, Result, Suffered
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import action_points, movement
from wildlands.sim.world import World

_FAILURES: dict[str, Result] = {"counter": "blocked", "agility": "dodged"}
Occasion = Literal["turn", "reaction", "counter"]


@dataclass(slots=True)
class MeleePlan:
    world: World
    actor: Entity
    target: Entity
    series: Series
    at: Spot
    price: Price
    noise: int
    arrival: Point | None = None  # for a move that closes the gap
    misfire: float = 0.0

    @property
    def sudden(self) -> bool:
        return self.series.move.sudden

    def chance(self) -> float:
        return self.series.chance()

    def worth(self) -> float:
        return close_combat.worth(self.world, self.actor, self.target, self.series, self.at)

    def preview(self) -> Preview:
        world, target, first, hit = self.world, self.target, self.series.blows[0], self.chance()
        penetrate, felled, countered, damage = self.series.forecast(
            defences_of(world, target), lambda harm, before: wounds.fall_chance(world, target, harm, before)
        )
        notes = [Row("they counter", percent(countered), alarm=True)] if countered else []
        if felled and world.get(target, Sheet).edge:
            notes.insert(0, Row("costs them Edge", percent(felled)))
            felled = 0.0
        if turned := fsum(chance for chance, part, _ in first.landings() if part != first.part):
            notes.append(Row("taken on the arm", percent(turned), alarm=True))
        if first.boost and first.force:
            notes.append(Row("takedown", f"critical +{first.boost}"))
        if first.force and not self.series.move.blows:
            notes.append(Row("force", "PL {} DL {}".format(*first.force)))
            if armor := armor_on(world, target)[first.part]:
                notes.append(Row(kits.definition(world.content, armor[0]).name, "PT {} DA {}".format(*armor[1])))
        return Preview(
            self.series.move.name if self.series.move.blows else first.name,
            hit,
            min(hit, penetrate),
            min(hit, felled),
            damage,
            first.pool_terms,
            first.need_terms,
            notes,
            defence_terms=first.defence.terms if first.defence else {},
        )

    def resolve(self, *, reaction: bool = False) -> None:
        world, actor, move = self.world, self.actor, self.series.move
        if self.arrival:
            movement.relocate(world, actor, self.arrival)
            if not world.is_up(actor) or not world.is_up(self.target):
                return  # there was a mine
        if move.blows:
            verb, _, rest = (move.verb or f"begin {move.name}").partition(" ")
            world.emit(Did(actor, verb, rest))
            stances.poised(world, actor).chained = True
        if not reaction:
            stances.poised(world, actor).struck = True
        thrown, handed = _exchange(world, actor, self.target, self.series, "reaction" if reaction else "turn")
        if move.blows and not action_points.is_free(world, actor):
            unused = self.price.points - blows.combo_cost(world.content, fighter(world, actor), move.blows[:thrown])
            world.get(actor, ActionPoints).points += unused
        if move.strain:
            fatigue.strain(world, actor, move.strain)
        if handed is not None and (riposte := self.series.riposte) and world.is_up(self.target):
            answer = riposte.with_dice(handed, "their momentum")
            _exchange(world, self.target, actor, Series(answer.move, (answer,), None, False), "counter")
        if not self.at.aware and not world.is_up(self.target):
            self.noise = 0  # a clean takedown is silent


def _exchange(
    world: World, actor: Entity, target: Entity, series: Series, occasion: Occasion
) -> tuple[int, int | None]:
    """Rolls the blows. Returns how many were thrown and, if the target has earned a counter, the dice handed to it."""
    worn, dice, handed = armor_on(world, target), world.dice("combat"), None
    landed: list[tuple[Blow, int]] = []
    familiarity.exchange(world, actor, target, series.blows[0].style)
    if (poised := world.find(target, MeleeStance)) and poised.opened:
        poised.opened = False
    for thrown in range(1, len(series.blows) + 1):
        blow = series.blow(thrown - 1, len(landed))
        grade, beaten_by = _roll(world, actor, target, blow, occasion)
        if grade is None:
            if series.hands_over(blow, len(landed)):
                handed = len(landed) * series.move.momentum
            elif series.riposte and blow.defence and beaten_by >= blow.defence.margin:
                handed = 0
            if handed is None:
                continue
            break
        turning = blow.defence and blow.defence.turning
        part, grade = blow.landing(grade, turned=bool(turning and check.roll(dice, turning).against(grade.quality)))
        if part != blow.part:
            world.emit(Suffered(target, "turned"))
        landed.append((blow, part))
        hits = [wounds.Hit(part, blow.force, grade, bleeds=blow.bleeds)] if blow.force else []
        mercy: wounds.Mercy = "always" if series.pulled else None if blow.move.attack == "weapon" else "mostly"
        if (hits and wounds.suffer(world, target, hits, worn, mercy=mercy)) or not series.move.blows:
            break
    _follow_through(world, actor, target, landed, series.pulled)
    return thrown, handed


def _roll(world: World, actor: Entity, target: Entity, blow: Blow, occasion: Occasion) -> tuple[Grade | None, int]:
    """The grade of a hit, and by how many successes the defender won."""
    dice = world.dice("combat")
    theirs = check.roll(dice, blow.defence.pool).successes if blow.defence else 0
    roll = check.roll(dice, blow.pool)
    grade = roll.against(need := blow.need + theirs)
    failure = _FAILURES.get(blow.defence.stat, "resisted") if blow.defence and theirs else "miss"
    result = "hit" if grade else "resisted" if failure == "blocked" and blow.force is None else failure
    flags = occasion == "reaction", occasion == "counter"
    world.emit(Attacked(actor, target, blow.name, blow.verb, blow.chance(), result, roll.faces, need, "single", *flags))
    return grade, theirs - roll.successes


def _follow_through(world: World, actor: Entity, target: Entity, landed: list[tuple[Blow, int]], pulled: bool) -> None:
    """Effects wait for the end of a combo, so that its odds hold. A blow that was turned has none."""
    due: dict[Effect, int] = {}
    for blow, part in landed:
        if part == blow.part:
            due |= dict.fromkeys(blow.effects, part)
            if blow.move.leads_to:
                effects.change_hold(world, actor, target, blow.move.leads_to)
    for effect, part in due.items():
        if not (pulled and effect == "cut"):
            effects.apply(world, effect, actor, target, part)
    if pulled and landed and world.is_up(target):
        fatigue.strain(world, target, world.content.tuning(MeleeTuning).pulled_strain * len(landed))
