"""Good play must beat generated floors that thoughtless play loses, and skill must never be a handicap."""

from itertools import combinations, product
from math import sqrt

import pytest

from tests.claims import FULL_SIZE
from tools import tactics
from wildlands.arena.batch import Batch, fights
from wildlands.content.kinds.generated.delves import common_kinds
from wildlands.worldgen.generate import Place

pytestmark = [pytest.mark.soak, pytest.mark.claim]

WINS = {"idle": (0, 0.05), "turret": (0, 0.25), "rush": (0, 0.25), "ai": (0.7, 0.95)}
FIRST_SEED = 70_000


@pytest.mark.parametrize("policy", WINS)
def test_each_policy_wins_its_share_of_generated_floors(content, size, policy):
    seeds = range(FIRST_SEED, FIRST_SEED + (20 if size.fights >= FULL_SIZE else 1))
    kinds = [generator.id for generator in common_kinds(content)]
    places = [
        Place(kind, 100 * seed + level, level=level) for seed, kind, level in product(seeds, kinds, tactics.LEVELS)
    ]
    wins = sum(result.won for result in tactics.play_all([policy], [], places))
    print(f"\n{policy}: {wins} of {len(places)}")
    assert size.allows(wins, len(places), *WINS[policy])


def wins_with_skill(skill, runs):
    settings = tuple(f"actor.{letter}.stats.rifles={skill}" for letter in "EGH")
    batch = Batch("squad_4v4", (), FIRST_SEED, runs, settings=settings)
    return sum(result.winner == "east" for result in fights(batch.open(), batch)) / runs


def test_a_better_shot_never_wins_less(size):
    runs = size.fights // 2
    shares = [wins_with_skill(skill, runs) for skill in (3, 5, 8, 10)]
    print(f"\n{shares}")
    noise = 2 * sqrt(2 * 0.25 / runs)
    assert all(better > worse - noise for worse, better in combinations(shares, 2))
    assert shares[-1] > shares[0] + noise
