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
from wildlands.core.odds import Chances, chance_of_tens

MAX_DICE = 15
MAX_NEED = 5
MAX_MODIFIER = 3
DICE_PER_MASTERY = 2
_MOST_TENS = MAX_CRITICAL - 1  # more make no difference


def _bent(face: int, six: int, modifier: int) -> int:
    """A d10 after a d6 has been added to it or taken from it. It stays between 1 and 10."""
    return min(10, face + six) if modifier > 0 else max(1, face - six)


def settle(faces: Sequence[int], modifier: int, sixes: Sequence[int], mastery: Sequence[int] = ()) -> list[int]:
    """The final dice, each in its place. The largest d6 goes to the lowest die if a bonus, and else to the highest."""
    final = list(faces)
    places = sorted(range(len(faces)), key=lambda place: faces[place], reverse=modifier <= 0)
    for place, six in zip(places, sorted(sixes, reverse=True), strict=False):
        final[place] = _bent(faces[place], six, modifier)
    for face in mastery:
        lowest = final.index(min(final))
        final[lowest] = max(final[lowest], face)
    return final


def roll(dice: Dice, pool: Pool, modifier: int) -> Roll:
    """Rolls the pool, then a d6 for each point of the modifier, then the mastery d10s."""
    faces = check.roll(dice, Pool(pool.dice)).faces
    sixes = [dice.d(6) for _ in range(abs(modifier))]
    mastery = [dice.d(10) for _ in range(DICE_PER_MASTERY * pool.mastery)]
    final = settle(faces, modifier, sixes, mastery)
    return Roll(tuple(sorted(final, reverse=True)))


class _Hand(NamedTuple):
    """All that matters of some final dice. Each count stops where more would change nothing."""

    size: int = 0
    successes: int = 0
    tens: int = 0
    top: int = 0  # the highest success


@cache
def _with(hand: _Hand, face: int, count: int) -> _Hand:
    """The hand, with `count` more dice that show this face."""
    hand = hand._replace(size=min(MAX_NEED, hand.size + count))
    if count and face >= SUCCESS:
        hand = hand._replace(successes=min(MAX_NEED, hand.successes + count), top=max(hand.top, face))
    if face == 10:
        hand = hand._replace(tens=min(_MOST_TENS, hand.tens + count))
    return hand


@cache
def _counts(dice: int, face: int, left: int, faces_left: int) -> list[tuple[int, float]]:
    """The chance of each number of dice on this face.

    Once the explosions are over, a pool of n is n dice uniform on 1..9, and a negative-binomial number of 10s.
    """
    if face < 10:
        share = 1 / faces_left
        chances = [comb(left, n) * share**n * (1 - share) ** (left - n) for n in range(left + 1)]
    else:
        chances = [chance_of_tens(dice, tens) for tens in range(MAX_NEED + MAX_MODIFIER)]
        chances.append(max(0.0, 1 - fsum(chances)))
    return [(count, chance) for count, chance in enumerate(chances) if chance]


# A pool that is partly dealt: the d9s still to come, the d6s still unused, and the hand so far.
_Deal = tuple[int, tuple[int, ...], _Hand]


@lru_cache(maxsize=256)
def _hands(dice: int, modifier: int) -> dict[_Hand, float]:
    """The chance of each final hand. The pool is dealt out face by face, in the order in which the d6s are used up."""
    deals: dict[_Deal, float] = defaultdict(float)
    for sixes in product(range(1, 7), repeat=abs(modifier)):
        largest_first = tuple(sorted(sixes, reverse=True))
        deals[dice, largest_first, _Hand()] += 6.0 ** -abs(modifier)
    faces = range(1, 11) if modifier > 0 else range(10, 0, -1)
    for face in faces:
        deals = _deal_face(deals, dice, face, modifier)
    hands: dict[_Hand, float] = defaultdict(float)
    for (_, _, hand), chance in deals.items():
        hands[hand] += chance
    return hands


def _deal_face(deals: dict[_Deal, float], dice: int, face: int, modifier: int) -> dict[_Deal, float]:
    """Carries each deal on, with every number of dice that could show this face."""
    faces_left = 10 - face if modifier > 0 else face
    following: dict[_Deal, float] = defaultdict(float)
    for (left, sixes, hand), chance in deals.items():
        for count, share in _counts(dice, face, left, faces_left):
            dealt = hand
            for six in sixes[:count]:
                dealt = _with(dealt, _bent(face, six, modifier), 1)
            dealt = _with(dealt, face, max(0, count - len(sixes)))
            still_left = left if face == 10 else left - count  # The 10s are extra dice.
            following[still_left, sixes[count:], dealt] += chance * share
    return following


def _mastered(hand: _Hand) -> Iterator[_Hand]:
    """The hand with each face of one mastery die. It takes the place of the lowest, so the hand grows no bigger."""
    for face in range(1, 11):
        added = _with(hand, face, 1)
        yield _Hand(hand.size, min(hand.size, added.successes), min(hand.size, added.tens), added.top)


@lru_cache(maxsize=4096)
def grades(pool: Pool, need: int, modifier: int) -> Chances:
    """The chance of passing with each of `GRADES`."""
    hands = _hands(max(1, pool.dice), modifier)
    for _ in range(DICE_PER_MASTERY * pool.mastery):
        before = hands
        hands = defaultdict(float)
        for hand, chance in before.items():
            for after in _mastered(hand):
                hands[after] += chance / 10
    chances = dict.fromkeys(GRADES, 0.0)
    for hand, chance in hands.items():
        if hand.successes >= need:
            chances[Grade(check.quality_of(hand.top), critical=1 + hand.tens)] += chance
    return tuple(chances.values())


def success(pool: Pool, need: int, modifier: int) -> float:
    """The chance of passing with any grade."""
    return min(1.0, fsum(grades(pool, need, modifier)))
