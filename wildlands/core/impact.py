"""What one hit does: penetration, damage and the wear on armour."""

from collections import defaultdict
from math import fsum
from typing import NamedTuple

from wildlands.core.check import GRADES, Grade
from wildlands.core.odds import Chances

NEW_CONDITION = 10


class Force(NamedTuple):
    pl: int
    dl: int


class Protection(NamedTuple):
    pt: int
    da: int


class Impact(NamedTuple):
    penetrated: bool
    critical: int
    damage: int

    @property
    def wear(self) -> int:
        return 2 if self.penetrated else 1


class ShotOdds(NamedTuple):
    """Chances over every roll. A miss is 0 damage."""

    hit: float
    penetrate: float
    damage: dict[int, float]

    @property
    def mean_damage(self) -> float:
        return fsum(amount * chance for amount, chance in self.damage.items())


def worn(new: Protection, condition: int, rate: int) -> Protection | None:
    """What is left of armour that loses 1 PT and 1 DA for each `rate` points of condition."""
    if condition <= 0:
        return None
    lost = (NEW_CONDITION - condition) // rate
    return Protection(max(0, new.pt - lost), max(0, new.da - lost))


def impact(force: Force, grade: Grade, protection: Protection | None, *, head: bool = False) -> Impact:
    penetrated = protection is None or force.pl + grade.quality > protection.pt
    critical = max(grade.critical, 2 if head else 1) if penetrated else 1
    absorbed = protection.da if protection else 0
    return Impact(penetrated, critical, max(0, force.dl * grade.quality * critical - absorbed))


def shot_odds(chances: Chances, force: Force, protection: Protection | None, *, head: bool = False) -> ShotOdds:
    hit = min(1.0, fsum(chances))
    penetrate = 0.0
    damage: dict[int, float] = defaultdict(float, {0: 1 - hit})
    for grade, chance in zip(GRADES, chances, strict=True):
        if chance > 0:
            result = impact(force, grade, protection, head=head)
            penetrate += chance * result.penetrated
            damage[result.damage] += chance
    return ShotOdds(hit, min(hit, penetrate), dict(sorted(damage.items())))
