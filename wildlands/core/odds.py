"""Exact odds of a STEN check.

Once the explosions are over, a pool of n is n dice uniform on 1..9 plus a negative-binomial number of 10s. That
makes every chance a short sum, with no need to enumerate rolls.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb, fsum

from wildlands.core.check import GRADES, MAX_CRITICAL, SUCCESS, Pool

Chances = tuple[float, ...]  # one for each of `GRADES`, unless a function says otherwise

_NEGLIGIBLE = 1e-15
_MASTERY_FACES = {5 + twos: comb(5, twos) / 32 for twos in range(6)}  # the chance of each total of 5d2
_MOST_TENS = MAX_CRITICAL - 1  # more make no better critical
_LAST_PLAIN_GRADE = 3  # in `GRADES`; each 10 moves a pass one place beyond it


def chance_of_tens(dice: int, tens: int) -> float:
    """The chance that a pool shows exactly this many 10s, once they have all exploded."""
    return comb(dice + tens - 1, tens) * 0.1**tens * 0.9**dice


@cache
def _mastery_hands(mastery: int) -> dict[tuple[int, int, int], float]:
    """The chance of each (successes, tens, highest face) among the mastery dice."""
    hands: dict[tuple[int, int, int], float] = defaultdict(float)
    for faces in product(_MASTERY_FACES, repeat=mastery):
        chance = 1.0
        for face in faces:
            chance *= _MASTERY_FACES[face]
        passing = sum(1 for face in faces if face >= SUCCESS)
        hands[passing, faces.count(10), max(faces, default=0)] += chance
    return hands


@lru_cache(maxsize=1024)
def _at_least(dice: int, highest: int) -> Chances:
    """Entry k: the chance that d9s show k or more successes and no face above `highest`. The last entry is 0."""
    passes = (highest - SUCCESS + 1) / 9
    fails = (SUCCESS - 1) / 9
    exactly = [comb(dice, k) * passes**k * fails ** (dice - k) for k in range(dice + 1)]
    return tuple(accumulate(reversed(exactly), initial=0.0))[::-1]


@lru_cache(maxsize=16384)
def grades(pool: Pool, need: int) -> Chances:
    """The chance of passing with each of `GRADES`."""
    dice = max(1, pool.dice)
    chances = [0.0] * len(GRADES)
    # With this many 10s or more, the roll passes with the best grade whatever else it shows.
    enough_tens = max(need, _MOST_TENS)
    chance_of_enough = 1.0
    for tens in range(enough_tens):
        tens_chance = chance_of_tens(dice, tens)
        chance_of_enough -= tens_chance
        if dice + tens < need:
            continue  # Mastery never adds a die.
        for (mastery_successes, mastery_tens, mastery_top), hand_chance in _mastery_hands(pool.mastery).items():
            weight = tens_chance * hand_chance
            still_needed = min(max(0, need - tens - mastery_successes), dice + 1)
            all_tens = min(tens + mastery_tens, dice + tens, _MOST_TENS)
            if all_tens:
                chances[_LAST_PLAIN_GRADE + all_tens] += weight * _at_least(dice, 9)[still_needed]
                continue
            # Without a 10, the grade is set by the highest face.
            below = 0.0
            for highest in range(max(mastery_top, SUCCESS), 10):
                up_to = _at_least(dice, highest)[still_needed]
                chances[highest - SUCCESS] += weight * (up_to - below)
                below = up_to
    chances[-1] += max(0.0, chance_of_enough)
    return tuple(chances)


def success(pool: Pool, need: int) -> float:
    """The chance of passing with any grade."""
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
    """The chance that the attacker rolls more successes than the defender."""
    return min(1.0, fsum(opposed_grades(attacker, defender)))


@lru_cache(maxsize=16384)
def outdone(attacker: Pool, defender: Pool, margin: int) -> float:
    """The chance that the defender rolls at least `margin` more successes than the attacker."""
    attacker_chances = successes(attacker)
    cases = []
    for defended, chance in enumerate(successes(defender)):
        few_enough = attacker_chances[: max(0, defended - margin + 1)]
        cases.append(chance * fsum(few_enough))
    return min(1.0, fsum(cases))


def clear_caches() -> None:
    """Empties the caches, so that a benchmark times the work and not the looking up."""
    for cached in (_mastery_hands, _at_least, grades):
        cached.cache_clear()
