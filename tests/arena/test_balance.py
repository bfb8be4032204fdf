"""The balance claims, for novices, veterans and masters. `make claims` and `make soak` fight them."""

import pytest

from tests.support import within_sampling_error
from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.locations import DATA
from wildlands.sim.commands import Shoot
from wildlands.sim.systems import attacks

TIERS = {"novice": 5, "veteran": 10, "master": 18}

every_tier = pytest.mark.parametrize("tier", TIERS)


def open_for(tmp_path, scenario, tier, habit="head_hunter"):
    mod = tmp_path / "tier.toml"
    mod.write_text(f'template.yardstick.extends = "{tier}"\ntemplate.trickster.ai = "{habit}"')
    return Stage.open(scenario, [mod])


def fought(stage, label, size):
    runs = size.fights
    tally = Tally.of(stage, 0, fights(stage, Batch("", [], 0, runs)))
    print(f"\n{label}: {tally.wins}, {tally.draws} draws, {tally.mean_rounds:.1f} rounds")
    spread = (tally.attacks / 4) ** 0.5  # the most that it can be
    assert abs(tally.hits - tally.expected_hits) <= 4 * spread
    assert size.allows(tally.draws, runs, high=0.02)
    return tally


@every_tier
def test_the_tiers_have_the_pools_that_the_claims_speak_of(tmp_path, tier):
    stage = open_for(tmp_path, "balance_cover", tier)
    pool = attacks.plan(stage.set(0), 1, Shoot(stage.entity("B"))).preview().pool
    assert abs(pool - TIERS[tier]) <= 1


@pytest.mark.soak
@pytest.mark.claim
@every_tier
@pytest.mark.parametrize("first", ["west", "east"])
def test_a_mirror_match_is_even_whichever_side_is_listed_first(tmp_path, size, tier, first):
    *head, west, east = (DATA / "scenarios/balance/balance_mirror.toml").read_text().splitlines()
    (tmp_path / "mirror.toml").write_text("\n".join([*head, *((west, east) if first == "west" else (east, west))]))
    stage = open_for(tmp_path, str(tmp_path / "mirror.toml"), tier)
    tally = fought(stage, f"mirror, {first} first, {tier}", size)
    assert stage.staging.sides[0] == first
    assert within_sampling_error(tally.wins[first], size.fights - tally.draws, 0.5)


@pytest.mark.soak
@pytest.mark.claim
@every_tier
@pytest.mark.parametrize("claim", ["cover", "ambush", "squad_yard", "squad_field"])
def test_cover_surprise_and_tactics_each_win_70_percent(tmp_path, size, tier, claim):
    stage = open_for(tmp_path, f"balance_{claim}", tier)
    [expectation] = stage.staging.scenario.expect
    tally = fought(stage, f"{claim}, {tier}", size)
    assert size.allows(tally.wins[expectation.side], tally.runs, low=0.7)


@pytest.mark.soak
@pytest.mark.claim
@every_tier
@pytest.mark.parametrize("habit", ["head_hunter", "crawler", "sprayer", "peeker"])
def test_no_single_trick_dominates(tmp_path, size, tier, habit):
    tally = fought(open_for(tmp_path, "balance_trick", tier, habit), f"{habit}, {tier}", size)
    assert size.allows(tally.wins["trick"], tally.runs, high=0.55)


@pytest.mark.soak
def test_shipped_scenarios_run(content):
    assert sum(path.parent.name == "missions" for path in content.scenarios.values()) >= 15
    for id in sorted(content.scenarios):
        stage = Stage.open(id)
        assert Tally.of(stage, 0, fights(stage, Batch(id, [], 0, 1))).attacks or stage.staging.scenario.objective, id
