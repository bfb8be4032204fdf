"""Poker dice, the Framewerk mechanic: a hand of d10s is worth its highest die, its best set or its best run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from math import factorial, fsum, prod
from typing import NamedTuple

MAX_DICE = 7
CRITICAL = 10  # the margin, either way
_SHORTEST_RUN = 3


class Hand(NamedTuple):
    value: int
    fumble: bool


Odds = dict[Hand, float]


def best(faces: Sequence[int]) -> list[int]:
    """The dice that count."""
    sets = [[face] * count for face, count in Counter(faces).items()]
    # Within a run, each face stands the same distance from its place in the list.
    runs = ([face for _, face in run] for _, run in groupby(enumerate(sorted(set(faces))), lambda p: p[1] - p[0]))
    return max([*sets, *(run for run in runs if len(run) >= _SHORTEST_RUN)], key=sum)


def hand(faces: Sequence[int]) -> Hand:
    return Hand(sum(best(faces)), 2 * faces.count(1) >= len(faces))


@lru_cache(maxsize=256)
def odds(dice: int, showing: tuple[int, ...] = ()) -> Odds:
    """Of a hand with this many still to roll."""
    chances: Odds = defaultdict(float)
    for faces in combinations_with_replacement(range(1, 11), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        chances[hand(faces + showing)] += orders / 10**dice
    return dict(sorted(chances.items()))


def values(hands: Odds) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for each, chance in hands.items():
        chances[each.value] += chance
    return dict(chances)


def reaches(hands: Odds, target: int) -> float:
    return min(1.0, fsum(chance for each, chance in hands.items() if each.value >= target))


def beats(ours: Odds, theirs: Odds) -> float:
    """Strictly. Fumbles are ignored."""
    return fsum(chance * reaches(ours, value + 1) for value, chance in values(theirs).items())


def fumbles(hands: Odds) -> float:
    return fsum(chance for each, chance in hands.items() if each.fumble)


def fails_badly(hands: Odds, target: int) -> float:
    """The other way to count a fumble, which an even pool does not make likelier."""
    return fsum(chance for each, chance in hands.items() if each.value <= target - CRITICAL)
