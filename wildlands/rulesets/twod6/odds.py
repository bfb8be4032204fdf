"""Every way that a `twod6` attack can leave its target, with exact chances."""

from collections import defaultdict
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.core import volley
from wildlands.rulesets.plans import Estimate
from wildlands.rulesets.twod6 import dice
from wildlands.rulesets.twod6.definitions import Location, TwoD6Tuning
from wildlands.rulesets.twod6.harm import Body

_WOUND_WORTH = 0.8  # of all but felling someone, beside 1 for felling them

Outcomes = dict[tuple[Body, int], float]  # by how they are left, and the damage done


class Blow(NamedTuple):
    """What the hits of one attack would do, whatever the target number."""

    content: Content
    force: int
    piercing: int
    armor: int
    per_margin: int  # the force added for each point by which the roll beats the target number
    unarmed: bool

    def location(self, roll: int) -> Location:
        """Returns where a roll of 2d6 lands. The table begins at 2."""
        return self.content.tuning(TwoD6Tuning).locations[roll - 2]

    def damage(self, margin: int, location: Location) -> int:
        """Returns what one round does, after armour and the location's divisor."""
        return dice.damage(self.force + margin * self.per_margin, self.armor, self.piercing, location.divisor)

    def damage_odds(self, margins: dict[int, float]) -> dict[int, float]:
        """Returns the chance of each amount of damage from one round, given the chance of each margin."""
        chances: dict[int, float] = defaultdict(float)
        for margin, margin_chance in margins.items():
            for roll, location_chance in dice.ROLLS.items():
                chances[self.damage(margin, self.location(roll))] += margin_chance * location_chance
        return chances


@lru_cache(maxsize=16384)
def _after_hit(body: Body, amount: int, unarmed: bool) -> list[tuple[Body, float]]:
    """As `Body.after`, but with everyone who is out made the same, which keeps the cases few."""
    out = Body(body.bod, body.wil, damage=0, fatigue=0, edge=0, out=True)
    return [(out if after.out else after, chance) for after, chance in body.after(amount, unarmed=unarmed)]


def _after_one_more_round(before: Outcomes, damage_odds: dict[int, float], unarmed: bool) -> Outcomes:
    after: Outcomes = defaultdict(float)
    for (body, damage_so_far), chance in before.items():
        for amount, damage_chance in damage_odds.items():
            for new_body, check_chance in _after_hit(body, amount, unarmed):
                after[new_body, damage_so_far + amount] += chance * damage_chance * check_chance
    return after


@lru_cache(maxsize=4096)
def outcomes(blow: Blow, body: Body, target: int, rolls: int, rounds: int) -> Outcomes:
    """Returns the outcomes of so many rolls at a target number, each for so many rounds. One or the other is 1."""
    margins = {roll - target: chance for roll, chance in dice.ROLLS.items() if roll >= target}
    miss_chance = 1 - dice.success(target)
    if rounds > 1:
        return _burst_outcomes(blow, body, margins, miss_chance, rounds)
    damage_odds = blow.damage_odds(margins)
    damage_odds[0] += miss_chance
    so_far: Outcomes = {(body, 0): 1.0}
    for _ in range(rolls):
        so_far = _after_one_more_round(so_far, damage_odds, blow.unarmed)
    return so_far


def _burst_outcomes(blow: Blow, body: Body, margins: dict[int, float], miss_chance: float, rounds: int) -> Outcomes:
    """All the rounds of a burst that land share one margin, so each margin is followed through by itself."""
    found: Outcomes = defaultdict(float, {(body, 0): miss_chance})
    for margin, margin_chance in margins.items():
        damage_odds = blow.damage_odds({margin: 1.0})
        so_far: Outcomes = {(body, 0): 1.0}
        for _, landing_chance in sorted(volley.landing_odds(rounds).items()):  # one round, then two, and so on
            so_far = _after_one_more_round(so_far, damage_odds, blow.unarmed)
            for outcome, chance in so_far.items():
                found[outcome] += margin_chance * landing_chance * chance
    return found


@lru_cache(maxsize=16384)
def estimate(blow: Blow, body: Body, target: int, rolls: int, rounds: int) -> Estimate:
    """Sums up `outcomes` for the AI. The attack hits if any of its rolls does."""
    possible = outcomes(blow, body, target, rolls, rounds)
    worth = fsum(chance * _share_taken(body, after) for (after, _), chance in possible.items())
    all_miss = (1 - dice.success(target)) ** rolls
    return Estimate(1 - all_miss, worth)


def _share_taken(before: Body, after: Body) -> float:
    if after.out:
        return 1.0
    wounded = (after.damage - before.damage) / max(1, before.fatal_damage - before.damage)
    tired = (after.fatigue - before.fatigue) / before.most_fatigue
    return _WOUND_WORTH * max(wounded, tired)
