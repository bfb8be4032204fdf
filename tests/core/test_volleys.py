from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wildlands.core import volley
from wildlands.core.body import HEAD, TORSO, after
from wildlands.core.volley import Landing

HP = (10, 14, 4, 6, 8, 5)
landings = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 25), st.booleans()), min_size=1, max_size=4)


def test_the_2d6_tables():
    assert volley.landing_odds(2) == pytest.approx({1: 21 / 36, 2: 15 / 36})
    assert volley.landing_odds(3) == pytest.approx({1: 6 / 36, 2: 24 / 36, 3: 6 / 36})


@given(st.lists(landings, min_size=1, max_size=5))
def test_the_short_cut_agrees_with_listing_every_case(ways):
    rounds = tuple(tuple(Landing(0.2, *way) for way in each) for each in ways)
    with_misses = [(*each, Landing(1 - 0.2 * len(each), part=0, damage=0, penetrated=False)) for each in rounds]
    vital = defaultdict(float)
    total = defaultdict(float)
    penetrates = 0
    for case in product(*with_misses):
        chance = 1.0
        damage = [0] * 6
        for landing in case:
            chance *= landing.chance
            damage[landing.part] += landing.damage
        left = after(HP, damage)
        vital[HP[HEAD] - max(0, left[HEAD]), HP[TORSO] - max(0, left[TORSO])] += chance
        total[sum(damage)] += chance
        if any(landing.penetrated for landing in case):
            penetrates += chance
    assert volley.vital_damage(rounds, HP) == pytest.approx(dict(vital))
    assert dict(volley.total_damage(rounds)) == pytest.approx(dict(total))
    assert volley.any_penetrates(rounds) == pytest.approx(penetrates)
