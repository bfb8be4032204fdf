"""The pool, the modifier and the need of a classic shot."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import trunc
from typing import ClassVar

from wildlands.combat.defences import Evasion
from wildlands.combat.ranged.to_hit import Situation, ToHit, cover_of, limited_terms
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.terms import joined, tidy_pool, without_zeros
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
from wildlands.sim.rows import Row, Terms

_MAX_ACCURACY = 2


class ClassicTuning(Tuning):
    """The `sten-classic` rules. The rest of their numbers come from `tuning.sten`."""

    section: ClassVar[str] = "sten-classic"

    ammo_dice_per_point: Positive
    """Each this much of a load's accuracy under STEN makes one point of accuracy here. Unit: dice."""
    prone: Shift
    """Is added to the modifier of a shot at someone prone."""
    darkness: Shift
    """Is added to the modifier of a shot at someone unlit at night."""
    head_dice: Shift
    """Is added to the pool of a shot that calls the head. Unit: dice."""
    limb_dice: Shift
    """Is added to the pool of a shot that calls a limb. Unit: dice."""


def _within(value: int, most: int) -> int:
    return max(-most, min(most, value))


@dataclass(frozen=True, slots=True)
class ClassicToHit(ToHit):
    """A shot with a modifier: so many d6s that are added to the pool's dice, or taken from them."""

    modifier_terms: Terms = field(default_factory=dict)

    @property
    def modifier(self) -> int:
        """The number of d6s. It is negative for a penalty."""
        return _within(sum(self.modifier_terms.values()), MAX_MODIFIER)

    def roll(self, dice: Dice) -> Roll:
        """Rolls the pool, and bends it with the d6s."""
        return classic.roll(dice, self.pool, self.modifier)

    def passes(self) -> Chances:
        """The chance that `roll` passes with each grade."""
        return classic.grades(self.pool, self.need, self.modifier)

    def notes(self) -> list[Row]:
        """Rows for the preview: the modifier, each of its terms, and any mastery dice."""
        rows = [Row("modifier", f"{self.modifier:+} d6")]
        rows += [Row(f"  {label}", f"{amount:+}") for label, amount in self.modifier_terms.items()]
        if self.pool.mastery:
            rows.append(Row("mastery d10s", str(classic.DICE_PER_MASTERY * self.pool.mastery)))
        return rows


@lru_cache(maxsize=16384)
def shot(
    content: Content, weapon: WeaponStats, evasion: Evasion, at: Situation, part: int, aim: int, recoil: int
) -> ToHit | None:
    """Works out what one shot must roll. It is None where the target is out of range."""
    tuning = content.tuning(ClassicTuning)
    range_band = band(at.apart, weapon.ranges, sidearm=weapon.sidearm, mastery=weapon.mastery)
    if range_band is None:
        return None
    need = min(MAX_NEED, range_band)
    range_label = f"range ({at.apart} tiles)" if at.apart > 1 else "point blank"

    pool_terms = dict(weapon.terms)
    # In this edition, the gun and its load change the modifier instead of the pool.
    accuracy = pool_terms.pop("weapon")
    accuracy += trunc(pool_terms.pop("ammunition", 0) / tuning.ammo_dice_per_point)
    pool_terms["recoil"] = -max(0, recoil - weapon.steadiness)
    if at.rise > 0:
        pool_terms["high ground"] = content.tuning(StenTuning).high_ground_dice
    if part != TORSO:
        pool_terms["called shot"] = tuning.head_dice if part == HEAD else tuning.limb_dice
    pool_terms = joined(pool_terms, limited_terms(weapon, evasion, at, aim, recoil), dict(evasion.attackers))
    pool_terms[f"{MAX_DICE} at most"] = min(0, MAX_DICE - sum(pool_terms.values()))
    pool_terms = tidy_pool(pool_terms)
    return ClassicToHit(
        pool_terms,
        need_terms={range_label: need},
        pool=Pool(sum(pool_terms.values()), weapon.mastery),
        need=need,
        modifier_terms=_modifier_terms(content, weapon, evasion, at, accuracy, aim),
    )


def _modifier_terms(
    content: Content, weapon: WeaponStats, evasion: Evasion, at: Situation, accuracy: int, aim: int
) -> Terms:
    tuning = content.tuning(ClassicTuning)
    point_blank = at.apart <= 1
    cover = 0 if point_blank else cover_of(evasion, at)
    terms = {
        "accuracy": _within(accuracy, _MAX_ACCURACY),
        COVER_NAMES[cover]: 1 - cover,  # Partial cover is the norm, so a target in the open gives a bonus.
        "aim": aim,
    }
    if aim > 0 and weapon.scope > 0 and at.apart > content.tuning(StenTuning).scope_beyond:
        terms["scope"] = 1
    if at.stance == "prone" and not point_blank:
        terms["prone"] = tuning.prone
    if at.dark:
        terms["darkness"] = tuning.darkness
    return without_zeros(terms)
