from collections import Counter

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import Loaded, within_sampling_error
from wildlands.core import check, odds, stats
from wildlands.core.check import GRADES, Grade, Pool
from wildlands.core.dice import Dice, derive


@pytest.mark.parametrize(("dice", "need", "percent"), [(6, 6, 7.589), (5, 3, 56.094), (9, 6, 37.617), (10, 6, 49.546)])
def test_worked_examples(dice, need, percent):
    assert 100 * odds.success(Pool(dice), need) == pytest.approx(percent, abs=5e-4)


def test_each_ten_adds_a_die():
    assert check.roll(Loaded(10, 10, 3, 7), Pool(2)).faces == (10, 10, 7, 3)


def test_mastery_replaces_the_lowest_die_only_if_higher_and_never_adds_one():
    eight, five = (2, 2, 2, 1, 1), (1, 1, 1, 1, 1)
    assert check.roll(Loaded(2, 7, *eight), Pool(2, 1)).faces == (8, 7)
    assert check.roll(Loaded(9, 7, *five), Pool(2, 1)).faces == (9, 7)


def test_a_pool_below_one_rolls_one_die():
    assert check.roll(Loaded(6), Pool(-3)).faces == (6,)
    assert odds.success(Pool(-3), 1) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("faces", "grade"),
    [
        ((6, 5), Grade(1)),
        ((9, 6), Grade(4)),
        ((10, 1), Grade(5, 2)),
        ((10,) * 3, Grade(5, 4)),
        ((10,) * 6, Grade(5, 5)),
    ],
)
def test_quality_and_criticals(faces, grade):
    assert check.Roll(faces).against(1) == grade


def test_only_low_quality_is_a_partial_success():
    assert [grade.partial for grade in GRADES[:4]] == [True, True, False, False]


def test_an_opposed_check_must_beat_the_defender():
    assert check.opposed(Loaded(6, 9, 2), Pool(2), Pool(1)) is None
    assert check.opposed(Loaded(6, 9, 7), Pool(2), Pool(1)) == Grade(4)


def by_icepool(dice, mastery):
    """Every final hand, built die by die as the rules tell it, with failing faces lumped as 5."""

    def die(depth):
        more = die(depth - 1).map(lambda faces: (10, *faces), star=False) if depth else (10,)
        return icepool.Die([(max(5, face),) for face in range(1, 10)] + [more])

    def join(a, b):
        return tuple(sorted(a + b))

    def master(hand, face):
        return tuple(sorted((max(hand[0], face), *hand[1:])))

    hands = icepool.Die([()])
    for _ in range(dice):
        hands = icepool.map(join, hands, die(9), star=False)
    for _ in range(mastery):
        hands = icepool.map(master, hands, 5 @ icepool.d2, star=False)
    return hands


@pytest.mark.parametrize(
    ("dice", "mastery"),
    [(1, 0), (1, 3), (2, 1), (3, 2), (4, 0), *(pytest.param(*big, marks=pytest.mark.soak) for big in [(5, 0), (6, 1)])],
)
def test_exact_odds_agree_with_icepool(dice, mastery):
    hands = by_icepool(dice, mastery)
    for need in range(1, 9):
        expected = Counter()
        for hand, chance in zip(hands.outcomes(), hands.probabilities(), strict=True):
            if sum(face >= 6 for face in hand) >= need:
                expected[max(hand) - 5, min(5, 1 + hand.count(10))] += float(chance)
        assert odds.grades(Pool(dice, mastery), need) == pytest.approx([expected[g] for g in GRADES], abs=1e-9)


@pytest.mark.parametrize(("attack", "defence"), [(1, 1), (6, 4), (12, 12), (18, 20)])
def test_opposed_odds_agree_with_icepool(attack, defence):
    successes = icepool.Die([0] * 5 + [1] * 4 + [1 + icepool.Again], again_depth=12)
    expected = float((attack @ successes > defence @ successes).probability(True))
    assert odds.opposed(Pool(attack), Pool(defence)) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("pool", "need"), [(Pool(1, 2), 2), (Pool(5), 3), (Pool(10, 1), 6), (Pool(18, 3), 10)])
def test_exact_odds_agree_with_many_rolls(pool, need):
    dice = Dice(7)
    trials = 20_000
    seen = Counter(check.roll(dice, pool).against(need) for _ in range(trials))
    for grade, chance in zip(GRADES, odds.grades(pool, need), strict=True):
        assert within_sampling_error(seen[grade], trials, chance), grade


@given(st.integers(-5, 100), st.integers(0, 3), st.integers(1, 10))
def test_chances_are_chances_and_more_dice_never_hurt(dice, mastery, need):
    chances = odds.grades(Pool(dice, mastery), need)
    assert min(chances) >= -1e-15
    assert sum(chances) <= 1 + 1e-12
    assert odds.success(Pool(dice + 1, mastery), need) >= odds.success(Pool(dice, mastery), need) - 1e-12
    assert sum(odds.successes(Pool(dice, mastery))) == pytest.approx(1)


def test_everything_at_maximum_costs_1840():
    assert len(stats.MAIN_STATS) == 16
    assert len(stats.MAIN_OF) == 48
    assert stats.development_points(dict.fromkeys(stats.MAIN_OF, 10)) == 1840
    at_four = stats.development_points(stats.expand({"rifles": 4}))
    at_five = stats.development_points(stats.expand({"rifles": 5}))
    assert at_five - at_four == 4


def test_a_level_raises_its_main_stat_and_so_its_siblings():
    levels = stats.expand({"rifles": 8, "maneuvering": 4})
    assert [levels[stat] for stat in ("rifles", "sidearms", "stealth", "vision")] == [8, 5, 4, 1]


def test_streams_are_the_same_in_every_process_and_can_be_saved():
    assert derive(1, "combat") == 5350856406888525899
    dice = Dice(1, "combat")
    saved = dice.state
    first = [dice.d(10) for _ in range(20)]
    dice.state = saved
    assert [dice.d(10) for _ in range(20)] == first
    other_stream = Dice(1, "senses")
    assert [other_stream.d(10) for _ in range(20)] != first
