"""Hits against saves: the roll, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import comb

SIDES = 10


def successes(faces: Iterable[int], stat: int) -> int:
    """Counts the dice that are strictly under the stat."""
    return len([face for face in faces if face < stat])


def damage(attack: Iterable[int], stat: int, defence: Iterable[int], save_stat: int) -> int:
    """Returns the hits that are left when each save has cancelled one."""
    return max(0, successes(attack, stat) - successes(defence, save_stat))


@cache
def damage_odds(dice: int, stat: int, save_dice: int, save_stat: int) -> dict[int, float]:
    """Returns the chance of each amount of damage, from 0 up."""
    chances: dict[int, float] = defaultdict(float)
    for hits, hit_chance in enumerate(_success_odds(dice, stat)):
        for saves, save_chance in enumerate(_success_odds(save_dice, save_stat)):
            chances[max(0, hits - saves)] += hit_chance * save_chance
    return dict(sorted(chances.items()))


def _success_odds(dice: int, stat: int) -> list[float]:
    """Entry n is the chance of exactly n successes, which is binomial."""
    one_die = (stat - 1) / SIDES
    return [comb(dice, count) * one_die**count * (1 - one_die) ** (dice - count) for count in range(dice + 1)]
