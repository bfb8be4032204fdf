"""The hot and cold dice, and what a margin does."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from wildlands.core.dice import Dice

PER_WOUND = 3  # points of margin

_SIDES = 10


class Throw(NamedTuple):
    """The faces of the hot die and the cold die. A die that is not rolled is None."""

    hot: int | None
    cold: int | None

    @property
    def bonus(self) -> int:
        """The smaller die is added if it is hot, and taken off if it is cold. On a die rolled alone, 10 counts as 0."""
        if self.hot is None or self.cold is None:
            return _value_alone(self.hot) - _value_alone(self.cold)
        if self.hot < self.cold:
            return self.hot
        if self.cold < self.hot:
            return -self.cold
        return 0

    @property
    def fluke(self) -> bool:
        """Whether the hot die, and only that, shows a 10."""
        return self.hot == _SIDES and self.cold != _SIDES

    @property
    def mishap(self) -> bool:
        """Whether the cold die, and only that, shows a 10."""
        return self.cold == _SIDES and self.hot != _SIDES


def _value_alone(face: int | None) -> int:
    return 0 if face is None or face == _SIDES else face


def throw(dice: Dice, *, hot: bool = True, cold: bool = True) -> Throw:
    """Rolls the dice that are asked for, the hot one first."""
    hot_face = dice.d(_SIDES) if hot else None
    cold_face = dice.d(_SIDES) if cold else None
    return Throw(hot_face, cold_face)


@cache
def bonuses(*, stymied: bool = False, up: bool = False) -> dict[int, float]:
    """Returns the chance of each amount that the dice can add to a margin.

    A stymied attacker rolls the cold die alone. A defender who is up rolls a hot die against the attack.
    """
    faces = range(1, _SIDES + 1)
    hot_faces = [None] if stymied else faces
    attacks = [Throw(hot, cold).bonus for hot, cold in product(hot_faces, faces)]
    defences = [Throw(hot, None).bonus for hot in faces] if up else [0]
    chances: dict[int, float] = defaultdict(float)
    for attack, defence in product(attacks, defences):
        chances[attack - defence] += 1 / (len(attacks) * len(defences))
    return dict(sorted(chances.items()))


def wounds(margin: int) -> int | None:
    """Returns the wounds that a margin does, or None for a miss. A bare hit does 0."""
    return margin // PER_WOUND if margin >= 0 else None


@cache
def wound_odds(lead: int, *, stymied: bool = False, up: bool = False) -> dict[int, float]:
    """Returns the chance of each number of wounds, for an attack that is `lead` above the defence. The rest miss."""
    chances: dict[int, float] = defaultdict(float)
    for bonus, chance in bonuses(stymied=stymied, up=up).items():
        count = wounds(lead + bonus)
        if count is not None:
            chances[count] += chance
    return dict(chances)
