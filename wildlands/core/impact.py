"""What one hit does: penetration, damage and the wear on armour."""

from collections import defaultdict
from math import fsum
from typing import NamedTuple

from wildlands.core.check import GRADES, Grade
from wildlands.core.odds import Chances

NEW_CONDITION = 10
_HEAD_CRITICAL = 2  # the least that a penetrating hit to the head can be


class Force(NamedTuple):
    """What a bullet or a blow brings: its penetration level (PL) and its damage level (DL)."""

    pl: int
    dl: int


class Protection(NamedTuple):
    """What armour offers: its penetration threshold (PT) and its damage absorption (DA)."""

    pt: int
    da: int


class Impact(NamedTuple):
    """What one hit did. The damage already includes the critical, which is a multiplier."""

    penetrated: bool
    critical: int
    damage: int

    @property
    def wear(self) -> int:
        """The points of condition that the armour loses."""
        return 2 if self.penetrated else 1


class ShotOdds(NamedTuple):
    """Chances over every roll. A miss is 0 damage."""

    hit: float
    penetrate: float
    damage: dict[int, float]

    @property
    def mean_damage(self) -> float:
        """The damage to expect, with misses counted in."""
        return fsum(amount * chance for amount, chance in self.damage.items())


def worn(new: Protection, condition: int, rate: int) -> Protection | None:
    """What is left of armour that loses 1 PT and 1 DA for each `rate` points of condition."""
    if condition <= 0:
        return None
    lost = (NEW_CONDITION - condition) // rate
    return Protection(max(0, new.pt - lost), max(0, new.da - lost))


def impact(force: Force, grade: Grade, protection: Protection | None, *, head: bool = False) -> Impact:
    """Works out one hit. A hit that armour stops still bruises, but it is never critical."""
    penetrated = protection is None or force.pl + grade.quality > protection.pt
    if not penetrated:
        critical = 1
    elif head:
        critical = max(grade.critical, _HEAD_CRITICAL)
    else:
        critical = grade.critical
    absorbed = protection.da if protection else 0
    damage = max(0, force.dl * grade.quality * critical - absorbed)
    return Impact(penetrated, critical, damage)


def shot_odds(chances: Chances, force: Force, protection: Protection | None, *, head: bool = False) -> ShotOdds:
    """Turns the chance of each grade into the chances of a hit, of penetration and of each amount of damage."""
    hit = min(1.0, fsum(chances))
    penetrate = 0.0
    damage: dict[int, float] = defaultdict(float, {0: 1 - hit})
    for grade, chance in zip(GRADES, chances, strict=True):
        if chance > 0:
            result = impact(force, grade, protection, head=head)
            if result.penetrated:
                penetrate += chance
            damage[result.damage] += chance
    return ShotOdds(hit, min(hit, penetrate), dict(sorted(damage.items())))
