"""Exact odds; and the same shot by icepool, if it is installed."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from math import isclose
from pathlib import Path
from statistics import median

from wildlands.core import odds
from wildlands.core.check import Grade, Pool
from wildlands.core.impact import Force, Protection, impact, shot_odds
from wildlands.game import data
from wildlands.lab.bench.figures import Figure, seconds
from wildlands.rulesets.delta import dice, solver, tables

_DICE, _NEED, _FORCE, _ARMOR = 12, 4, Force(5, 4), Protection(5, 3)


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    yield Figure(
        "shot_odds_ms", "Exact odds of a 12-die shot, uncached", 1000 * median(seconds(_ours) for _ in range(99)), "ms"
    )
    if not quick and find_spec("icepool"):
        assert isclose(_theirs(), _ours(), rel_tol=1e-5), "the two must work out the same thing"
        yield Figure("icepool_ms", "icepool: the same", 1000 * median(seconds(_theirs) for _ in range(5)), "ms")
    axes = tables.axes(data.content(mods))
    for cached in (solver.turns, dice.hit_odds, dice.strike):
        cached.cache_clear()
    cells = tables.table(*axes, tables.BONUSES, tables.Terms(volleys=2))
    yield Figure("delta_table_s", "The whole delta table, uncached", seconds(partial(list, cells)), "s")


def _ours() -> float:
    odds.forget()
    return shot_odds(odds.grades(Pool(_DICE), _NEED), _FORCE, _ARMOR).mean_damage


def _theirs() -> float:
    """Each die is its successes, its tens and its highest face; dice are then joined one at a time."""
    icepool = import_module("icepool")

    def join(a: tuple[int, int, int], b: tuple[int, int, int]) -> tuple[int, int, int]:
        return min(_NEED, a[0] + b[0]), min(4, a[1] + b[1]), max(a[2], b[2])

    def damage(hand: tuple[int, int, int]) -> int:
        return impact(_FORCE, Grade(hand[2] - 5, 1 + hand[1]), _ARMOR).damage if hand[0] >= _NEED else 0

    faces, die = [(int(face >= 6), 0, max(5, face)) for face in range(1, 10)], icepool.Die([(0, 0, 5)])
    hand = die
    for _ in range(6):
        die = icepool.Die([*faces, icepool.map(partial(join, (1, 1, 10)), die, star=False)])
    for _ in range(_DICE):
        hand = icepool.map(join, hand, die, star=False)
    return float(hand.map(damage, star=False).mean())
