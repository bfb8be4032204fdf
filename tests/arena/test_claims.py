"""Every `[[expect]]` of every shipped scenario. `make claims` and `make soak` fight them."""

import tomllib

import pytest

from tests.claims import Size, settled
from tests.support import RIFLE, stage
from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.locations import DATA


def shipped_claims():
    """Each scenario with each policy that it makes a claim about. Claims about one policy share their fights."""
    for path in sorted((DATA / "scenarios").rglob("*.toml")):
        claims = tomllib.loads(path.read_text(encoding="utf-8")).get("expect", [])
        for policy in dict.fromkeys(claim.get("policy", "ai") for claim in claims):
            yield path.stem, policy


def judge(staged, policy, size):
    """Fights until each claim about the policy is settled. Returns whether each holds, and the tally."""
    claims = [claim for claim in staged.staging.scenario.expect if claim.policy == policy]
    tally = Tally.of(staged, 0)
    holds = {}
    for result in fights(staged, Batch("", [], 0, size.fights, policy=policy)):
        tally.add(result)
        for claim in claims:
            if holds.get(claim) is None:
                holds[claim] = settled(tally.wins[claim.side], tally.runs, *claim.wins)
        if None not in holds.values():
            break
    for claim in claims:
        if holds[claim] is None:
            holds[claim] = size.allows(tally.wins[claim.side], tally.runs, *claim.wins)
    return [holds[claim] for claim in claims], tally


@pytest.mark.soak
@pytest.mark.claim
@pytest.mark.parametrize(("scenario", "policy"), list(shipped_claims()))
def test_a_scenarios_claims_hold(size, scenario, policy):
    holds, tally = judge(Stage.open(scenario), policy, size)
    print(f"\n{scenario}, {policy}: {tally.wins} in {tally.runs} fights")
    assert all(holds)


RACE = {
    "rounds": 2,
    "aware": False,
    "objective": [{"kind": "escape", "at": ">"}],
    "expect": [
        {"side": "blue", "wins": [0.7, 1.0]},
        {"side": "blue", "wins": [0.0, 0.25], "policy": "idle"},
        {"side": "blue", "wins": [0.0, 0.25], "policy": "rush"},
    ],
}


@pytest.mark.parametrize(("policy", "holds"), [("ai", True), ("idle", True), ("rush", False)])
def test_a_clear_claim_is_settled_in_a_few_fights(policy, holds):
    staged = stage("A.>#B", RACE, A=RIFLE)
    found, tally = judge(staged, policy, Size(2000))
    assert found == [holds]
    assert tally.runs <= 20


def test_a_close_claim_is_not_settled():
    assert settled(70, 100, 0.7, 1.0) is None
    assert settled(5, 100, 0.0, 0.05) is None
    assert settled(1000, 2000, 0.45, 0.55) is True


@pytest.mark.parametrize(
    ("policy", "status", "met"),
    [("ai", 0, [True, None, None]), ("idle", 0, [None, True, None]), ("rush", 1, [None, None, False])],
)
def test_sim_judges_only_the_claims_of_its_policy(cli, tmp_path, policy, status, met):
    path = tmp_path / "race.toml"
    path.write_text(stage("A.>#B", RACE, A=RIFLE).staging.text)
    found, figures, _ = cli("sim", path, "--runs=4", "--policy", policy, "--json")
    assert found == status
    assert [claim["met"] for claim in figures["expect"]] == met
    assert figures["expect"][1] == {"side": "blue", "wins": [0.0, 0.25], "policy": "idle", "met": met[1]}
    assert figures["median_rounds"] == (2 if policy == "idle" else 1)


def test_the_median_is_not_the_mean():
    tally = Tally({}, runs=4)
    tally.lengths.update([1, 2, 3, 30])
    assert tally.median_rounds == 2.5
