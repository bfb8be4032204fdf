"""2d6 against a target number: fire modes, damage, and the checks that a wound forces."""

from collections import defaultdict
from functools import cache
from math import floor, fsum

from wildlands.core.volley import landing_odds, rounds_fired

ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
MODES = ("single", "double", "burst", "auto")
DEATH = 5  # times BOD
_MODIFIERS = (-3, -1, 1, 3, 5)  # by wound level


@cache
def success(target: int) -> float:
    return min(1.0, fsum(chance for roll, chance in ROLLS.items() if roll >= target))


def recoil(mode: str, strength: int, auto_rounds: int) -> int:
    """A single shot has none, however weak the shooter."""
    return 0 if mode == "single" else max(0, (auto_rounds if mode == "auto" else 1) - (strength - 4))


def hit_odds(target: int, mode: str, strength: int = 4, auto_rounds: int = 3) -> dict[int, float]:
    """The chance of each number of rounds landing. The target number is before recoil."""
    passes = success(target + recoil(mode, strength, auto_rounds))
    rolls, landing = (auto_rounds, {1: 1.0}) if mode == "auto" else (1, landing_odds(rounds_fired(mode, auto_rounds)))
    chances = {0: 1.0}
    for _ in range(rolls):
        before, chances = chances, defaultdict(float)
        for hits, chance in before.items():
            chances[hits] += chance * (1 - passes)
            for more, share in landing.items():
                chances[hits + more] += chance * passes * share
    return dict(sorted(chances.items()))


def damage(force: int, armor: int, piercing: int, divisor: float) -> int:
    """`force` is the base, the margin and all that adds to them. Halves round up."""
    return floor(max(0, force - max(0, armor - piercing)) / divisor + 0.5)


def wound_level(total: int, bod: int) -> int:
    return -(-total // bod)


def modifier(total: int, bod: int) -> int:
    return _MODIFIERS[max(1, min(DEATH, wound_level(total, bod))) - 1]


def knock_out_target(total: int, bod: int, wil: int) -> int:
    return 14 - bod - wil + modifier(total, bod)


def bleeding_target(total: int, bod: int) -> int:
    return 14 - 2 * bod + modifier(total, bod)
