"""2d6 against a target number: fire modes, damage, and the checks that a wound forces."""

from collections import defaultdict
from functools import cache
from math import ceil, floor, fsum

from wildlands.core.volley import landing_odds, rounds_fired

ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}  # the chance of each total
MODES = ("single", "double", "burst", "auto")
DEATH = 5  # times BOD

_WOUND_MODIFIERS = {1: -3, 2: -1, 3: 1, 4: 3, 5: 5}  # by wound level
_AVERAGE_STRENGTH = 4
_CHECK_BASE = 14  # the target of a knock-out or bleeding check, before attributes and wounds


@cache
def success(target: int) -> float:
    """Returns the chance that 2d6 reach the target number."""
    return min(1.0, fsum(chance for roll, chance in ROLLS.items() if roll >= target))


def recoil(mode: str, strength: int, auto_rounds: int) -> int:
    """Returns what a fire mode adds to the target number. A single shot adds nothing, however weak the shooter."""
    if mode == "single":
        return 0
    base = auto_rounds if mode == "auto" else 1
    return max(0, base - (strength - _AVERAGE_STRENGTH))


def rolls_and_rounds(mode: str, auto_rounds: int) -> tuple[int, int]:
    """Returns how many rolls an attack makes, and how many rounds each is for. Only full auto rolls for each round."""
    fired = rounds_fired(mode, auto_rounds)
    if mode == "auto":
        return fired, 1
    return 1, fired


def hit_odds(target: int, mode: str, strength: int = _AVERAGE_STRENGTH, auto_rounds: int = 3) -> dict[int, float]:
    """Returns the chance of each number of rounds landing. The target number is before recoil."""
    passes = success(target + recoil(mode, strength, auto_rounds))
    rolls, rounds = rolls_and_rounds(mode, auto_rounds)
    landing = {1: 1.0} if mode == "auto" else landing_odds(rounds)
    chances = {0: 1.0}
    for _ in range(rolls):
        before = chances
        chances = defaultdict(float)
        for hits, chance in before.items():
            chances[hits] += chance * (1 - passes)
            for more_hits, share in landing.items():
                chances[hits + more_hits] += chance * passes * share
    return dict(sorted(chances.items()))


def damage(force: int, armor: int, piercing: int, divisor: float) -> int:
    """Returns the damage of one hit, with halves rounded up. `force` is the base, the margin and all that adds."""
    unpierced = max(0, armor - piercing)
    return floor(max(0, force - unpierced) / divisor + 0.5)


def wound_level(total: int, bod: int) -> int:
    """Returns 0 for the unhurt, and one more for each BOD of total damage or part of it."""
    return ceil(total / bod)


def modifier(total: int, bod: int) -> int:
    """Returns what this much total damage adds to the target of a check. Light wounds make it easier."""
    level = max(1, min(DEATH, wound_level(total, bod)))
    return _WOUND_MODIFIERS[level]


def knock_out_target(total: int, bod: int, wil: int) -> int:
    """Returns the roll that is needed to stay awake."""
    return _CHECK_BASE - bod - wil + modifier(total, bod)


def bleeding_target(total: int, bod: int) -> int:
    """Returns the roll that is needed not to start bleeding."""
    return _CHECK_BASE - 2 * bod + modifier(total, bod)
