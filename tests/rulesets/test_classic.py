from collections import defaultdict
from itertools import product

import pytest

from tests.support import RIFLE, fight
from wildlands.core.check import GRADES, Pool, Roll
from wildlands.rulesets.sten_classic import dice
from wildlands.sim.commands import Shoot
from wildlands.sim.systems import attacks


@pytest.mark.parametrize(
    ("faces", "modifier", "sixes", "mastery", "final", "successes"),
    [
        ([3, 5, 8, 8, 2, 5], -2, [3, 4], [], [3, 5, 4, 5, 2, 5], 0),
        ([2, 3, 1, 4, 2, 4], 2, [3, 5], [], [5, 3, 6, 4, 2, 4], 1),
        ([3, 5, 8, 8, 2, 5], -2, [3, 4], [4, 6], [6, 5, 4, 5, 4, 5], 1),
    ],
)
def test_the_worked_examples(faces, modifier, sixes, mastery, final, successes):
    assert dice.settle(faces, modifier, sixes, mastery) == final
    assert Roll(tuple(final)).successes == successes


def enumerated(pool, need, modifier):
    """Every roll, with up to nine explosions."""
    chances = defaultdict(float)
    for tens in range(10):
        orders = tens + 1 if pool.dice == 2 else 1
        for plain, sixes, mastery in product(
            product(range(1, 10), repeat=pool.dice),
            product(range(1, 7), repeat=abs(modifier)),
            product(range(1, 11), repeat=2 * pool.mastery),
        ):
            final = dice.settle([*plain, *[10] * tens], modifier, sixes, mastery)
            grade = Roll(tuple(sorted(final, reverse=True))).against(need)
            chances[grade] += orders * 0.1 ** (tens + pool.dice + 2 * pool.mastery) / 6 ** abs(modifier)
    return [chances[grade] for grade in GRADES]


@pytest.mark.parametrize(
    ("pool", "need", "modifier"),
    [(Pool(1), 1, 3), (Pool(1), 2, -3), (Pool(2), 2, 2), (Pool(2), 3, -2), (Pool(2), 1, 0), (Pool(1, 1), 2, -1)],
)
def test_the_exact_odds_match_plain_enumeration(pool, need, modifier):
    assert dice.grades(pool, need, modifier) == pytest.approx(enumerated(pool, need, modifier), abs=1e-8)


def test_with_no_modifier_and_no_mastery_it_is_stens_check(cli):
    classic, sten = (cli("odds", kind, "--pool=8", "--need=3", "--json")[1]["success"] for kind in ("classic", "check"))
    assert classic == pytest.approx(sten)
    assert cli("odds", "classic", "--pool=8", "--need=3", "--modifier=-2", "--json")[1]["success"] < classic


@pytest.mark.parametrize(("between", "modifier"), [("=", "+0 d6"), ('"', "+1 d6"), (".", "+2 d6")])
def test_cover_goes_into_the_modifier_and_only_range_into_the_need(between, modifier):
    shooter = RIFLE | {"stats": {"rifles": 10}, "familiarity": 3}
    world = fight("A" + "." * 22 + between + "B", {"rules": "sten-classic"}, A=shooter, B={"stats": {"maneuvering": 8}})
    seen = attacks.plan(world, 1, Shoot(2)).preview()
    assert (seen.pool, seen.need, seen.notes[0].value) == (13, 5, modifier)
