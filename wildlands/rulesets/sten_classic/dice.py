"""The classic check: the roll, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from math import comb, fsum
from typing import NamedTuple

from wildlands.core import check
from wildlands.core.check import GRADES, MAX_CRITICAL, SUCCESS, Grade, Pool, Roll
from wildlands.core.dice import Dice
from wildlands.core.odds import Chances

MAX_DICE, MAX_NEED, MAX_MODIFIER = 15, 5, 3
_MOST_TENS = MAX_CRITICAL - 1  # more make no difference


def _bent(face: int, six: int, modifier: int) -> int:
    return min(10, face + six) if modifier > 0 else max(1, face - six)


def settle(faces: Sequence[int], modifier: int, sixes: Sequence[int], mastery: Sequence[int] = ()) -> list[int]:
    """The final dice, each in its place. The largest d6 goes to the lowest die if a bonus, and else to the highest."""
    final = list(faces)
    places = sorted(range(len(faces)), key=lambda place: faces[place] if modifier > 0 else -faces[place])
    for place, six in zip(places, sorted(sixes, reverse=True), strict=False):
        final[place] = _bent(faces[place], six, modifier)
    for face in mastery:
        lowest = final.index(min(final))
        final[lowest] = max(final[lowest], face)
    return final


def roll(dice: Dice, pool: Pool, modifier: int) -> Roll:
    faces = check.roll(dice, Pool(pool.dice)).faces
    sixes, mastery = [dice.d(6) for _ in range(abs(modifier))], [dice.d(10) for _ in range(2 * pool.mastery)]
    return Roll(tuple(sorted(settle(faces, modifier, sixes, mastery), reverse=True)))


class _Hand(NamedTuple):
    """All that matters of some final dice. Each count stops where more would change nothing."""

    size: int = 0
    successes: int = 0
    tens: int = 0
    top: int = 0  # the highest success


@cache
def _with(hand: _Hand, face: int, count: int) -> _Hand:
    return _Hand(
        min(MAX_NEED, hand.size + count),
        min(MAX_NEED, hand.successes + count * (face >= SUCCESS)),
        min(_MOST_TENS, hand.tens + count * (face == 10)),
        max(hand.top, face * (face >= SUCCESS and count > 0)),
    )


@cache
def _counts(dice: int, face: int, left: int, faces_left: int) -> list[tuple[int, float]]:
    """The chance of each number of dice on this face.

    Once the explosions are over, a pool of n is n dice uniform on 1..9, and a negative-binomial number of 10s.
    """
    if face < 10:
        share = 1 / faces_left
        chances = [comb(left, n) * share**n * (1 - share) ** (left - n) for n in range(left + 1)]
    else:
        chances = [comb(dice + n - 1, n) * 0.1**n * 0.9**dice for n in range(MAX_NEED + MAX_MODIFIER)]
        chances.append(max(0.0, 1 - fsum(chances)))
    return [(count, chance) for count, chance in enumerate(chances) if chance]


@lru_cache(maxsize=256)
def _hands(dice: int, modifier: int) -> dict[_Hand, float]:
    """Deals the pool out face by face, in the order in which the d6s are used up."""
    states: dict[tuple[int, tuple[int, ...], _Hand], float] = defaultdict(float)
    for sixes in product(range(1, 7), repeat=abs(modifier)):
        states[dice, tuple(sorted(sixes, reverse=True)), _Hand()] += 6.0 ** -abs(modifier)
    for face in range(1, 11) if modifier > 0 else range(10, 0, -1):
        before, states = states, defaultdict(float)
        for (left, sixes, hand), chance in before.items():
            for count, share in _counts(dice, face, left, 10 - face if modifier > 0 else face):
                dealt = hand
                for six in sixes[:count]:
                    dealt = _with(dealt, _bent(face, six, modifier), 1)
                dealt = _with(dealt, face, max(0, count - len(sixes)))
                states[left - count * (face < 10), sixes[count:], dealt] += chance * share
    hands: dict[_Hand, float] = defaultdict(float)
    for (_, _, hand), chance in states.items():
        hands[hand] += chance
    return hands


def _mastered(hand: _Hand) -> Iterator[_Hand]:
    """With each face of one mastery die. It takes the place of the lowest, so the hand grows no bigger."""
    for face in range(1, 11):
        size, (_, successes, tens, top) = hand.size, _with(hand, face, 1)
        yield _Hand(size, min(size, successes), min(size, tens), top)


@lru_cache(maxsize=4096)
def grades(pool: Pool, need: int, modifier: int) -> Chances:
    """The chance of passing with each of `GRADES`."""
    hands = _hands(max(1, pool.dice), modifier)
    for _ in range(2 * pool.mastery):
        before, hands = hands, defaultdict(float)
        for hand, chance in before.items():
            for after in _mastered(hand):
                hands[after] += chance / 10
    chances = dict.fromkeys(GRADES, 0.0)
    for hand, chance in hands.items():
        if hand.successes >= need:
            chances[Grade(hand.top - 5, 1 + hand.tens)] += chance
    return tuple(chances.values())


def success(pool: Pool, need: int, modifier: int) -> float:
    return min(1.0, fsum(grades(pool, need, modifier)))
