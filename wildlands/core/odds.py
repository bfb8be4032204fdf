"""Exact odds of a STEN check.

Once the explosions are over, a pool of n is n dice uniform on 1..9 plus a negative-binomial number of 10s. That
makes every chance a short sum, with no need to enumerate rolls.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb, fsum

from wildlands.core.check import GRADES, MAX_CRITICAL, SUCCESS, Pool

Chances = tuple[float, ...]

_NEGLIGIBLE = 1e-15
_MASTERY_FACES = {5 + heads: comb(5, heads) / 32 for heads in range(6)}


@cache
def _mastery_hands(mastery: int) -> dict[tuple[int, int, int], float]:
    """The chance of each (successes, tens, highest face) among the mastery dice."""
    hands: dict[tuple[int, int, int], float] = defaultdict(float)
    for faces in product(_MASTERY_FACES, repeat=mastery):
        chance = 1.0
        for face in faces:
            chance *= _MASTERY_FACES[face]
        hands[sum(face >= SUCCESS for face in faces), faces.count(10), max(faces, default=0)] += chance
    return hands


@lru_cache(maxsize=1024)
def _at_least(dice: int, highest: int) -> Chances:
    """Entry k: the chance that d9s show k or more successes and no face above `highest`. The last entry is 0."""
    exactly = [comb(dice, k) * ((highest - 5) / 9) ** k * (5 / 9) ** (dice - k) for k in range(dice + 1)]
    return tuple(accumulate(reversed(exactly), initial=0.0))[::-1]


@lru_cache(maxsize=16384)
def grades(pool: Pool, need: int) -> Chances:
    """The chance of passing with each of `GRADES`."""
    dice = max(1, pool.dice)
    chances = [0.0] * len(GRADES)
    enough_tens = max(need, MAX_CRITICAL - 1)
    unreached = 1.0
    for tens in range(enough_tens):
        weight = comb(dice + tens - 1, tens) * 0.1**tens * 0.9**dice
        unreached -= weight
        if dice + tens < need:
            continue  # mastery never adds a die
        for (extra, extra_tens, top), hand in _mastery_hands(pool.mastery).items():
            short = min(max(0, need - tens - extra), dice + 1)
            if all_tens := min(tens + extra_tens, dice + tens, MAX_CRITICAL - 1):
                chances[3 + all_tens] += weight * hand * _at_least(dice, 9)[short]
                continue
            below = 0.0
            for highest in range(max(top, SUCCESS), 10):
                up_to = _at_least(dice, highest)[short]
                chances[highest - SUCCESS] += weight * hand * (up_to - below)
                below = up_to
    chances[-1] += max(0.0, unreached)
    return tuple(chances)


def success(pool: Pool, need: int) -> float:
    return min(1.0, fsum(grades(pool, need)))


@lru_cache(maxsize=1024)
def successes(pool: Pool) -> Chances:
    """Entry k: the chance of exactly k successes. It ends where the rest is lost in rounding."""
    chances: list[float] = []
    reached = 1.0
    while reached > _NEGLIGIBLE and len(chances) < 2 * pool.dice + 20:
        beyond = success(pool, len(chances) + 1)
        chances.append(max(0.0, reached - beyond))
        reached = beyond
    return tuple(chances)


@lru_cache(maxsize=16384)
def opposed_grades(attacker: Pool, defender: Pool, need: int = 1, most: int | None = None) -> Chances:
    """As `grades`, when the defender's successes are added to the need, which stops at `most`."""
    chances = [0.0] * len(GRADES)
    for added, weight in enumerate(successes(defender)):
        total = need + added if most is None else min(need + added, most)
        for index, chance in enumerate(grades(attacker, total)):
            chances[index] += weight * chance
    return tuple(chances)


def opposed(attacker: Pool, defender: Pool) -> float:
    return min(1.0, fsum(opposed_grades(attacker, defender)))


@lru_cache(maxsize=16384)
def outdone(attacker: Pool, defender: Pool, margin: int) -> float:
    """The chance that the defender rolls at least `margin` more successes than the attacker."""
    own = successes(attacker)
    return min(
        1.0, fsum(chance * fsum(own[: max(0, got - margin + 1)]) for got, chance in enumerate(successes(defender)))
    )


def forget() -> None:
    """So that a benchmark can time the work, and not the looking up."""
    for cached in (_mastery_hands, _at_least, grades):
        cached.cache_clear()
