"""One `twod6` attack, and suppressing fire."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.content.kinds.gear import Mode
from wildlands.core import volley
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.rulesets import marks, plans
from wildlands.rulesets.plans import HOPELESS, Estimate, TablePlan
from wildlands.rulesets.tabletop import ONE_ACTION
from wildlands.rulesets.twod6 import dice, harm, odds
from wildlands.rulesets.twod6.definitions import TwoD6Tuning, TwoD6Weapon
from wildlands.rulesets.twod6.harm import Body, TwoD6Sheet
from wildlands.rulesets.twod6.odds import Blow
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Attacked, Suffered, Urged
from wildlands.sim.rows import Preview, Row, Terms
from wildlands.sim.ruleset import Threat
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_MEDIUM_RANGE_PENALTY = 2
_RUNNING_TARGET_PENALTY = 2
_SURPRISE_MULTIPLIER = 3  # of the margin
_PIN_WORTH = 0.3  # of what they could have done


def is_running(world: World, actor: Entity) -> bool:
    """Returns whether a fighter has gone further than a walk since their turn last began."""
    return world.get(actor, TwoD6Sheet).steps > world.content.tuning(TwoD6Tuning).walk


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    weapon: TwoD6Weapon
    mode: Mode
    terms: tuple[tuple[str, int], ...]  # of the target number
    blow: Blow
    body: Body

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: TwoD6Weapon, mode: Mode) -> "Matchup":
        """Reads it off the two fighters as they are now."""
        strength = world.get(actor, TwoD6Sheet).strength
        terms = harm.skill_terms(world, actor, "melee" if weapon.melee else "guns") | marks.on(world, actor)
        force = weapon.damage
        if weapon.melee:
            force += strength
        else:
            terms["recoil"] = dice.recoil(mode, strength, weapon.auto_rounds)
            if is_running(world, actor):
                terms["you ran"] = world.content.tuning(TwoD6Tuning).running_aim
            if is_running(world, target):
                terms["they ran"] = _RUNNING_TARGET_PENALTY
        blow = Blow(
            content=world.content,
            force=force,
            piercing=weapon.piercing,
            armor=harm.armor_of(world, target),
            per_margin=1 if detection.is_aware(world, target) else _SURPRISE_MULTIPLIER,
            unarmed=weapon.counts_as == "fists",
        )
        return cls(weapon, mode, tuple(terms.items()), blow, Body.of(world, target))

    @property
    def rolls_and_rounds(self) -> tuple[int, int]:
        """How many rolls the attack makes, and how many rounds each is for."""
        return dice.rolls_and_rounds(self.mode, self.weapon.auto_rounds)

    def target_terms(self, cover: int, apart: int) -> Terms:
        """Returns the parts of the target number, with range and cover."""
        tuning = self.blow.content.tuning(TwoD6Tuning)
        short, medium, _ = self.weapon.range
        terms = dict(self.terms)
        if apart > short:
            terms[f"range ({apart} tiles)"] = _MEDIUM_RANGE_PENALTY if apart <= medium else tuning.long_range
        if cover:
            terms[COVER_NAMES[cover]] = tuning.cover[cover - 1]
        return terms

    def estimate(self, cover: int, apart: int) -> Estimate:
        """Beyond long range there is no chance at all."""
        if apart > self.weapon.range[-1]:
            return HOPELESS
        target_number = sum(self.target_terms(cover, apart).values())
        return odds.estimate(self.blow, self.body, target_number, *self.rolls_and_rounds)


@lru_cache(maxsize=1024)
def threat(matchup: Matchup) -> Threat:
    """Returns the matchup's estimates for every cover and distance."""
    return plans.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=ONE_ACTION)


@dataclass
class TwoD6Plan(TablePlan):
    """One blow, or one pull of the trigger in any fire mode."""

    matchup: Matchup

    def chance(self) -> float:
        """Returns the chance that at least one round lands."""
        return self.matchup.estimate(*self.cover_and_distance()).chance

    def worth(self) -> float:
        """A knock-out counts in full, and wounds or fatigue in part."""
        return self.matchup.estimate(*self.cover_and_distance()).worth

    def preview(self) -> Preview:
        """Shows the target number, and what goes into the damage."""
        matchup = self.matchup
        weapon = matchup.weapon
        blow = matchup.blow
        terms = matchup.target_terms(*self.cover_and_distance())
        outcomes = odds.outcomes(blow, matchup.body, sum(terms.values()), *matchup.rolls_and_rounds)
        damage: dict[int, float] = defaultdict(float, {0: 0.0})
        felled = 0.0
        for (body, amount), chance in outcomes.items():
            damage[amount] += chance
            if body.out:
                felled += chance

        force = {
            weapon.name: weapon.damage,
            "STR": blow.force - weapon.damage,
            "armour": -max(0, blow.armor - blow.piercing),
        }
        notes = [Row("+ the margin", f"x{blow.per_margin}")]
        if matchup.mode != "single":
            notes.append(Row("rounds", str(volley.rounds_fired(matchup.mode, weapon.auto_rounds))))
        if blow.unarmed:
            notes.append(Row("does only", "fatigue"))
        hit = self.chance()
        return Preview(
            weapon=weapon.name,
            hit=hit,
            penetrate=min(hit, fsum(chance for amount, chance in damage.items() if amount)),
            put_down=min(hit, felled),
            damage=dict(sorted(damage.items())),
            pool_terms=plans.without_zeros(force),
            need_terms=plans.without_zeros(terms),
            notes=notes,
            pool_label="Damage",
            need_label="2d6 must reach",
            penetrate_label="Hurt",
        )

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls to hit, then for how many rounds of a burst land, and then for where each one does."""
        world = self.world
        matchup = self.matchup
        stream = world.dice("combat")
        target_number = sum(matchup.target_terms(*self.cover_and_distance()).values())
        roll_count, rounds = matchup.rolls_and_rounds
        rolls = [stream.total(2, 6) for _ in range(roll_count)]
        margins = [roll - target_number for roll in rolls if roll >= target_number]  # one for each round that lands
        if margins and rounds > 1:
            margins *= volley.rounds_landing(rounds, stream.total(2, 6))

        figures = [("target", target_number)] + [("roll", roll) for roll in rolls]
        world.emit(
            Attacked(
                self.actor,
                self.target,
                weapon=matchup.weapon.name,
                verb=matchup.weapon.verb,
                chance=self.chance(),
                result="hit" if margins else "miss",
                mode=matchup.mode,
                reckoning=tuple(figures),
            )
        )
        blow = matchup.blow
        for margin in margins:
            location = blow.location(stream.total(2, 6))
            harm.suffer(world, self.target, location.name, blow.damage(margin, location), unarmed=blow.unarmed)


@dataclass
class Suppression(TablePlan):
    """Fire that is meant to pin. Cover and armour are no help: it is the target's nerve that is tested."""

    def _nerve_terms(self) -> Terms:
        return {
            "nerve": self.world.content.tuning(TwoD6Tuning).nerve,
            "their WIL": -self.world.get(self.target, TwoD6Sheet).wil,
        }

    def _is_pinned_already(self) -> bool:
        return "pinned" in marks.on(self.world, self.target)

    def chance(self) -> float:
        """Returns the chance that the target fails their check."""
        return 1 - dice.success(sum(self._nerve_terms().values()))

    def worth(self) -> float:
        """It is worth nothing without a friend to make use of it, or against someone who is pinned already."""
        world = self.world
        if not world.has_friends(self.actor) or self._is_pinned_already():
            return 0.0
        their_attack = world.rules.threat(world, self.target, self.actor, "standing").best
        return self.chance() * _PIN_WORTH * their_attack

    def preview(self) -> Preview:
        """Shows the target's check, and what failing it does."""
        penalty = self.world.content.tuning(TwoD6Tuning).pinned
        notes = [Row("if they roll under it", f"+{penalty} to their targets, and one step's move")]
        return plans.feat_preview("suppress", self.chance(), ours={}, theirs=self._nerve_terms(), notes=notes)

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls the target's check. Being pinned twice is no worse than once."""
        world = self.world
        tuning = world.content.tuning(TwoD6Tuning)
        pinned = not harm.passes_check(world, sum(self._nerve_terms().values()))
        world.emit(Urged(self.actor, self.target, "hose {} with fire", "suppress", self.chance(), pinned))
        if not pinned:
            return
        if not self._is_pinned_already():
            marks.lay(world, self.actor, self.target, "pinned", tuning.pinned)
        world.get(self.target, ActionPoints).docked = tuning.move
        world.emit(Suffered(self.target, "pinned"))
