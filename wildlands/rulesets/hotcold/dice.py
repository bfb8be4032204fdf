"""The hot and cold dice, and what a margin does."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from wildlands.core.dice import Dice

PER_WOUND = 3  # points of margin


class Throw(NamedTuple):
    """A die that is not rolled is None."""

    hot: int | None
    cold: int | None

    @property
    def bonus(self) -> int:
        """The smaller die: added if hot, and taken off if cold. Alone, a 10 counts as 0."""
        if self.hot is None or self.cold is None:
            return (self.hot or 0) % 10 - (self.cold or 0) % 10
        return 0 if self.hot == self.cold else self.hot if self.hot < self.cold else -self.cold

    @property
    def fluke(self) -> bool:
        return self.hot == 10 != self.cold

    @property
    def mishap(self) -> bool:
        return self.cold == 10 != self.hot


def throw(dice: Dice, *, hot: bool = True, cold: bool = True) -> Throw:
    return Throw(dice.d(10) if hot else None, dice.d(10) if cold else None)


@cache
def bonuses(*, stymied: bool = False, up: bool = False) -> dict[int, float]:
    """What the dice add to a margin. The stymied roll the cold die alone, and a defender who is up rolls the hot."""
    faces = range(1, 11)
    attacks = [Throw(hot, cold).bonus for hot, cold in product([None] if stymied else faces, faces)]
    defences = [Throw(hot, None).bonus for hot in faces] if up else [0]
    chances: dict[int, float] = defaultdict(float)
    for attack, defence in product(attacks, defences):
        chances[attack - defence] += 1 / (len(attacks) * len(defences))
    return dict(sorted(chances.items()))


def wounds(margin: int) -> int | None:
    """None for a miss."""
    return margin // PER_WOUND if margin >= 0 else None


@cache
def wound_odds(lead: int, *, stymied: bool = False, up: bool = False) -> dict[int, float]:
    """For an attack total that is this far above the defence. Whatever chance is left over is a miss."""
    chances: dict[int, float] = defaultdict(float)
    for bonus, chance in bonuses(stymied=stymied, up=up).items():
        if (count := wounds(lead + bonus)) is not None:
            chances[count] += chance
    return dict(chances)
