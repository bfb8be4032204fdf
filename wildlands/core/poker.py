"""Poker dice, the Framewerk mechanic: a hand of d10s is worth its highest die, its best set or its best run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, fsum, prod
from typing import NamedTuple

MAX_DICE = 7
CRITICAL = 10  # the margin, either way
_SHORTEST_RUN = 3


class Hand(NamedTuple):
    """What a throw is worth. It is a fumble when half its dice or more are 1s."""

    value: int
    fumble: bool


Odds = dict[Hand, float]


def best(faces: Sequence[int]) -> list[int]:
    """The dice that count are the set or the run with the highest sum. A single die is a set of one."""
    sets = [[face] * faces.count(face) for face in dict.fromkeys(faces)]
    return max(sets + _runs(faces), key=sum)


def _runs(faces: Sequence[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for face in sorted(set(faces)):
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return [run for run in runs if len(run) >= _SHORTEST_RUN]


def hand(faces: Sequence[int]) -> Hand:
    """Scores the dice as they lie."""
    return Hand(value=sum(best(faces)), fumble=2 * faces.count(1) >= len(faces))


@lru_cache(maxsize=256)
def odds(dice: int, showing: tuple[int, ...] = ()) -> Odds:
    """The chance of each hand, when `dice` are still to be rolled beside those `showing`."""
    chances: Odds = defaultdict(float)
    for faces in combinations_with_replacement(range(1, 11), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        chances[hand(faces + showing)] += orders / 10**dice
    return dict(sorted(chances.items()))


def values(hands: Odds) -> dict[int, float]:
    """The chance of each value, fumble or not."""
    chances: dict[int, float] = defaultdict(float)
    for each, chance in hands.items():
        chances[each.value] += chance
    return dict(chances)


def reaches(hands: Odds, target: int) -> float:
    """The chance of a hand worth `target` or more."""
    return min(1.0, fsum(chance for each, chance in hands.items() if each.value >= target))


def beats(ours: Odds, theirs: Odds) -> float:
    """The chance that our hand is worth strictly more than theirs. Fumbles are ignored."""
    return fsum(chance * reaches(ours, value + 1) for value, chance in values(theirs).items())


def fumbles(hands: Odds) -> float:
    """The chance that half the dice or more are 1s."""
    return fsum(chance for each, chance in hands.items() if each.fumble)


def fails_badly(hands: Odds, target: int) -> float:
    """The chance of failing by 10 or more. Unlike a fumble of 1s, an even pool does not make it likelier."""
    return fsum(chance for each, chance in hands.items() if each.value <= target - CRITICAL)
