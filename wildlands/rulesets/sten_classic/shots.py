"""The pool, the modifier and the need of a classic shot."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import trunc
from typing import ClassVar

from wildlands.combat.ranged.to_hit import Situation, ToHit, tidy_pool
from wildlands.combat.ranged.weapon_stats import Evasion, WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.fields import Positive, Shift, Tuning
from wildlands.core.body import HEAD, TORSO
from wildlands.core.check import Pool, Roll
from wildlands.core.dice import Dice
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.core.odds import Chances
from wildlands.core.ranges import band
from wildlands.rulesets.sten_classic import dice as classic
from wildlands.rulesets.sten_classic.dice import MAX_DICE, MAX_MODIFIER, MAX_NEED
from wildlands.rulesets.tabletop import tidy
from wildlands.sim.rows import Row, Terms

_MAX_ACCURACY = 2


class ClassicTuning(Tuning):
    section: ClassVar[str] = "sten-classic"
    ammo_dice_per_point: Positive
    prone: Shift
    darkness: Shift
    head_dice: Shift
    limb_dice: Shift


def _within(value: int, most: int) -> int:
    return max(-most, min(most, value))


@dataclass(frozen=True, slots=True)
class ClassicTrial(ToHit):
    modifier_terms: Terms = field(default_factory=dict)

    @property
    def modifier(self) -> int:
        return _within(sum(self.modifier_terms.values()), MAX_MODIFIER)

    def roll(self, dice: Dice) -> Roll:
        return classic.roll(dice, self.pool, self.modifier)

    def passes(self) -> Chances:
        return classic.grades(self.pool, self.need, self.modifier)

    def notes(self) -> list[Row]:
        terms = (Row(f"  {label}", f"{amount:+}") for label, amount in self.modifier_terms.items())
        mastery = [Row("mastery d10s", str(2 * self.pool.mastery))] * bool(self.pool.mastery)
        return [Row("modifier", f"{self.modifier:+} d6"), *terms, *mastery]


@lru_cache(maxsize=16384)
def shot(
    content: Content,
    arms: WeaponStats,
    evasion: Evasion,
    at: Situation,
    part: int = TORSO,
    aim: int = 0,
    recoil: int = 0,
) -> ToHit | None:
    """None where the target is out of range."""
    tuning, far = content.tuning(ClassicTuning), at.apart > 1
    if (range_band := band(at.apart, arms.ranges, sidearm=arms.sidearm, mastery=arms.mastery)) is None:
        return None
    pool = dict(arms.terms)
    accuracy = pool.pop("weapon") + trunc(pool.pop("ammunition", 0) / tuning.ammo_dice_per_point)
    pool["recoil"] = -max(0, recoil - arms.steadiness)
    pool["called shot"] = 0 if part == TORSO else tuning.head_dice if part == HEAD else tuning.limb_dice
    pool[f"{MAX_DICE} at most"] = min(0, MAX_DICE - sum(pool.values()))
    cover = (2 if evasion.shielded else at.cover) * far
    modifier = {
        "accuracy": _within(accuracy, _MAX_ACCURACY),
        COVER_NAMES[cover]: 1 - cover,
        "aim": aim,
        "scope": int(aim > 0 and arms.scope > 0 and at.apart > content.tuning(StenTuning).scope_beyond),
        "prone": tuning.prone * (far and at.stance == "prone"),
        "darkness": tuning.darkness * at.dark,
    }
    pool, need = tidy_pool(pool), min(MAX_NEED, range_band)
    need_terms = {f"range ({at.apart} tiles)" if far else "point blank": need}
    return ClassicTrial(pool, need_terms, Pool(sum(pool.values()), arms.mastery), need, modifier_terms=tidy(modifier))
