"""Exact odds; and the same shot by icepool, if it is installed."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from math import isclose
from pathlib import Path

from wildlands.core import odds
from wildlands.core.check import Grade, Pool
from wildlands.core.impact import Force, Protection, impact, shot_odds
from wildlands.game import data
from wildlands.lab.bench.figures import Figure, median_ms, seconds
from wildlands.rulesets.delta import dice, solver, tables

# The shot that is timed.
_DICE = 12
_NEED = 4
_FORCE = Force(5, 4)
_ARMOR = Protection(5, 3)

# For icepool, some dice are summed up as their successes, their tens and their highest face.
_Hand = tuple[int, int, int]
_HIGHEST_FAILURE = 5  # Lower faces are counted as this one, which keeps the number of hands down.
_MOST_TENS = 4
_MOST_EXPLOSIONS = 6


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields the time to work out one shot's odds, and the delta ruleset's whole table, with nothing cached."""
    yield Figure("shot_odds_ms", "Exact odds of a 12-die shot, uncached", median_ms(_our_mean_damage, 99), "ms")
    if not quick and find_spec("icepool"):
        assert isclose(_icepool_mean_damage(), _our_mean_damage(), rel_tol=1e-5), "the two must agree"
        yield Figure("icepool_ms", "icepool: the same", median_ms(_icepool_mean_damage, 5), "ms")
    axes = tables.axes(data.content(mods))
    for cached in (solver.turns, dice.hit_odds, dice.strike):
        cached.cache_clear()
    cells = tables.table(*axes, tables.BONUSES, tables.Terms(volleys=2))
    yield Figure("delta_table_s", "The whole delta table, uncached", seconds(partial(list, cells)), "s")


def _our_mean_damage() -> float:
    odds.clear_caches()
    return shot_odds(odds.grades(Pool(_DICE), _NEED), _FORCE, _ARMOR).mean_damage


def _join(first: _Hand, second: _Hand) -> _Hand:
    successes = min(_NEED, first[0] + second[0])
    tens = min(_MOST_TENS, first[1] + second[1])
    highest = max(first[2], second[2])
    return successes, tens, highest


def _damage(hand: _Hand) -> int:
    successes, tens, highest = hand
    if successes < _NEED:
        return 0
    return impact(_FORCE, Grade(highest - _HIGHEST_FAILURE, 1 + tens), _ARMOR).damage


def _icepool_mean_damage() -> float:
    icepool = import_module("icepool")
    failure = (0, 0, _HIGHEST_FAILURE)
    ten = (1, 1, 10)
    other_faces = [(1, 0, face) if face > _HIGHEST_FAILURE else failure for face in range(1, 10)]
    no_dice = icepool.Die([failure])
    die = no_dice
    for _ in range(_MOST_EXPLOSIONS):
        ten_and_another_die = icepool.map(partial(_join, ten), die, star=False)
        die = icepool.Die([*other_faces, ten_and_another_die])
    hand = no_dice
    for _ in range(_DICE):
        hand = icepool.map(_join, hand, die, star=False)
    return float(hand.map(_damage, star=False).mean())
