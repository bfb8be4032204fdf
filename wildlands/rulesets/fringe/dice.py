"""Hits against saves: the roll, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import comb


def successes(faces: Iterable[int], stat: int) -> int:
    return sum(face < stat for face in faces)


def damage(attack: Iterable[int], stat: int, defence: Iterable[int], save_stat: int) -> int:
    return max(0, successes(attack, stat) - successes(defence, save_stat))


@cache
def damage_odds(dice: int, stat: int, save_dice: int, save_stat: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for hits, hit_chance in enumerate(_binomial(dice, stat)):
        for saves, save_chance in enumerate(_binomial(save_dice, save_stat)):
            chances[max(0, hits - saves)] += hit_chance * save_chance
    return dict(sorted(chances.items()))


def _binomial(dice: int, stat: int) -> list[float]:
    each = (stat - 1) / 10
    return [comb(dice, count) * each**count * (1 - each) ** (dice - count) for count in range(dice + 1)]
