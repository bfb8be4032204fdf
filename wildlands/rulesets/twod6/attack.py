"""One `twod6` attack, and suppressing fire."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Mode
from wildlands.core import volley
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.rulesets import tabletop
from wildlands.rulesets.twod6 import dice, harm
from wildlands.rulesets.twod6.definitions import TwoD6Armor, TwoD6Tuning, TwoD6Weapon
from wildlands.rulesets.twod6.harm import Body, TwoD6Sheet
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Attacked, Result, Suffered, Urged
from wildlands.sim.rows import Preview, Row, Terms
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_MEDIUM_RANGE = _RUNNING_TARGET = 2
_SURPRISE = 3  # times the margin
_WOUND_WORTH = 0.8
_PIN_WORTH = 0.3  # of what they could have done

Outcomes = dict[tuple[Body, int], float]  # by how they are left, and the damage done


def is_running(world: World, actor: Entity) -> bool:
    return world.get(actor, TwoD6Sheet).steps > world.content.tuning(TwoD6Tuning).walk


class Blow(NamedTuple):
    """What the hits of one attack would do, whatever the target number."""

    content: Content
    force: int
    piercing: int
    armor: int
    per_margin: int
    unarmed: bool

    def damage(self, margin: int, location: int) -> int:
        divisor = self.content.tuning(TwoD6Tuning).locations[location - 2].divisor
        return dice.damage(self.force + margin * self.per_margin, self.armor, self.piercing, divisor)

    def spread(self, margins: dict[int, float]) -> dict[int, float]:
        chances: dict[int, float] = defaultdict(float)
        for margin, chance in margins.items():
            for location, share in dice.ROLLS.items():
                chances[self.damage(margin, location)] += chance * share
        return chances

    def after(self, before: Outcomes, spread: dict[int, float]) -> Outcomes:
        """One more round."""
        outcomes: Outcomes = defaultdict(float)
        for (body, done), chance in before.items():
            for amount, share in spread.items():
                for now, odds in _hit(body, amount, self.unarmed):
                    outcomes[now, done + amount] += chance * share * odds
        return outcomes


@lru_cache(maxsize=16384)
def _hit(body: Body, amount: int, unarmed: bool) -> list[tuple[Body, float]]:
    """Everyone who is out is the same to us, which keeps the cases few."""
    out = Body(body.bod, body.wil, 0, 0, 0, out=True)
    return [(out if now.out else now, chance) for now, chance in body.after(amount, unarmed=unarmed)]


@lru_cache(maxsize=4096)
def outcomes(blow: Blow, body: Body, target: int, rolls: int, rounds: int) -> Outcomes:
    """Of so many rolls, each for so many rounds. One or the other is 1."""
    margins = {roll - target: chance for roll, chance in dice.ROLLS.items() if roll >= target}
    start: Outcomes = {(body, 0): 1.0}
    if rounds == 1:
        spread = blow.spread(margins)
        spread[0] += 1 - dice.success(target)
        for _ in range(rolls):
            start = blow.after(start, spread)
        return start
    found: Outcomes = defaultdict(float, {(body, 0): 1 - dice.success(target)})
    for margin, chance in margins.items():
        so_far, spread = start, blow.spread({margin: 1.0})
        for _, share in sorted(volley.landing_odds(rounds).items()):
            so_far = blow.after(so_far, spread)
            for case, odds in so_far.items():
                found[case] += chance * share * odds
    return found


@lru_cache(maxsize=16384)
def _estimate(blow: Blow, body: Body, target: int, rolls: int, rounds: int) -> tuple[float, float]:
    def taken(now: Body) -> float:
        wounded = (now.damage - body.damage) / max(1, dice.DEATH * body.bod - body.damage)
        return 1.0 if now.out else _WOUND_WORTH * max(wounded, (now.fatigue - body.fatigue) / (2 * body.stamina))

    worth = fsum(chance * taken(now) for (now, _), chance in outcomes(blow, body, target, rolls, rounds).items())
    return 1 - (1 - dice.success(target)) ** rolls, worth


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    weapon: TwoD6Weapon
    mode: Mode
    terms: tuple[tuple[str, int], ...]
    blow: Blow
    body: Body

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: TwoD6Weapon, mode: Mode) -> "Matchup":
        content, sheet, victim = world.content, world.get(actor, TwoD6Sheet), world.get(target, TwoD6Sheet)
        terms = harm.skill_terms(world, actor, "melee" if weapon.melee else "guns") | tabletop.marks(world, actor)
        if not weapon.melee:
            terms["recoil"] = dice.recoil(mode, sheet.strength, weapon.auto_rounds)
            terms["you ran"] = content.tuning(TwoD6Tuning).running_aim * is_running(world, actor)
            terms["they ran"] = _RUNNING_TARGET * is_running(world, target)
        blow = Blow(
            content,
            weapon.damage + sheet.strength * weapon.melee,
            weapon.piercing,
            content[TwoD6Armor][victim.armor].armor if victim.armor else 0,
            1 if detection.is_aware(world, target) else _SURPRISE,
            weapon.counts_as == "fists",
        )
        return cls(weapon, mode, tuple(terms.items()), blow, Body.of(world, target))

    @property
    def rolls(self) -> tuple[int, int]:
        """How many there are, and the rounds that each is for."""
        fired = volley.rounds_fired(self.mode, self.weapon.auto_rounds)
        return (fired, 1) if self.mode == "auto" else (1, fired)

    def target(self, cover: int, apart: int) -> Terms:
        tuning, (short, medium, _) = self.blow.content.tuning(TwoD6Tuning), self.weapon.range
        far = 0 if apart <= short else _MEDIUM_RANGE if apart <= medium else tuning.long_range
        return dict(self.terms) | {f"range ({apart} tiles)": far, COVER_NAMES[cover]: (0, *tuning.cover)[cover]}

    def estimate(self, cover: int, apart: int) -> tuple[float, float]:
        if apart > self.weapon.range[2]:
            return 0, 0
        return _estimate(self.blow, self.body, sum(self.target(cover, apart).values()), *self.rolls)


@lru_cache(maxsize=1024)
def threat(matchup: Matchup) -> Threat:
    return tabletop.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=Price(0, 1))


@dataclass
class TwoD6Plan(tabletop.TablePlan):
    matchup: Matchup

    def chance(self) -> float:
        return self.matchup.estimate(*self._where)[0]

    def worth(self) -> float:
        return self.matchup.estimate(*self._where)[1]

    def preview(self) -> Preview:
        (weapon, mode, _, blow, body), terms, hit = self.matchup, self.matchup.target(*self._where), self.chance()
        damage: dict[int, float] = defaultdict(float, {0: 0.0})
        felled = 0.0
        for (now, done), chance in outcomes(blow, body, sum(terms.values()), *self.matchup.rolls).items():
            damage[done] += chance
            felled += chance * now.out
        force = {
            weapon.name: weapon.damage,
            "STR": blow.force - weapon.damage,
            "armour": -max(0, blow.armor - blow.piercing),
        }
        notes = [Row("+ the margin", f"x{blow.per_margin}")]
        notes += [Row("rounds", str(volley.rounds_fired(mode, weapon.auto_rounds)))] * (mode != "single")
        notes += [Row("does only", "fatigue")] * blow.unarmed
        return Preview(
            weapon.name,
            hit,
            min(hit, fsum(chance for done, chance in damage.items() if done)),
            min(hit, felled),
            dict(sorted(damage.items())),
            tabletop.tidy(force),
            tabletop.tidy(terms),
            notes,
            pool_label="Damage",
            need_label="2d6 must reach",
            penetrate_label="Hurt",
        )

    def resolve(self, *, reaction: bool = False) -> None:
        world, stream, (weapon, mode, _, blow, _) = self.world, self.world.dice("combat"), self.matchup
        target, (count, rounds) = sum(self.matchup.target(*self._where).values()), self.matchup.rolls
        rolls = [stream.total(2, 6) for _ in range(count)]
        margins = [roll - target for roll in rolls if roll >= target]
        margins *= volley.rounds_landing(rounds, stream.total(2, 6)) if margins and rounds > 1 else 1
        figures = (("target", target), *(("roll", roll) for roll in rolls))
        result: Result = "hit" if margins else "miss"
        verb = "strike" if weapon.melee else None
        world.emit(
            Attacked(self.actor, self.target, weapon.name, verb, self.chance(), result, mode=mode, reckoning=figures)
        )
        for margin in margins:
            location = stream.total(2, 6)
            part = world.content.tuning(TwoD6Tuning).locations[location - 2].name
            harm.suffer(world, self.target, part, blow.damage(margin, location), unarmed=blow.unarmed)


@dataclass
class Suppression(tabletop.TablePlan):
    """Cover and armour are no help: it is their nerve that is tested."""

    def _terms(self) -> Terms:
        return {
            "nerve": self.world.content.tuning(TwoD6Tuning).nerve,
            "their WIL": -self.world.get(self.target, TwoD6Sheet).wil,
        }

    def chance(self) -> float:
        return 1 - dice.success(sum(self._terms().values()))

    def worth(self) -> float:
        world = self.world
        menace = world.rules.threat(world, self.target, self.actor, "standing").best
        useful = world.has_friends(self.actor) and "pinned" not in tabletop.marks(world, self.target)
        return self.chance() * _PIN_WORTH * menace * bool(useful)

    def preview(self) -> Preview:
        pinned = self.world.content.tuning(TwoD6Tuning).pinned
        notes = [Row("if they roll under it", f"+{pinned} to their targets, and one step's move")]
        return tabletop.feat_preview("suppress", self.chance(), {}, self._terms(), notes)

    def resolve(self, *, reaction: bool = False) -> None:
        world, tuning = self.world, self.world.content.tuning(TwoD6Tuning)
        cowed = world.dice("combat").total(2, 6) < sum(self._terms().values())
        world.emit(Urged(self.actor, self.target, "hose {} with fire", "suppress", self.chance(), cowed))
        if cowed:
            if "pinned" not in tabletop.marks(world, self.target):
                tabletop.lay(world, self.actor, self.target, "pinned", tuning.pinned)
            world.get(self.target, ActionPoints).docked = tuning.move
            world.emit(Suffered(self.target, "pinned"))
