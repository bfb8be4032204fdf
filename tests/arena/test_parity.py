"""Melee against the gun, and school against school. The long runs are left to `make soak`."""

from itertools import combinations

import pytest

from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.kinds.arts import School
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import distance
from wildlands.core.stats import development_points, expand

RUNS = 2000
COVERED = ("parity_jungle", "parity_ruins", "parity_town")


def melee_wins(scenario):
    stage = Stage.open(scenario)
    tally = Tally.of(stage, 0, fights(stage, Batch(scenario, [], 0, RUNS)))
    print(f"\n{scenario}: {tally.wins}, {tally.draws} draws, {tally.mean_rounds:.1f} rounds")
    assert all(map(tally.meets, stage.staging.scenario.expect))
    assert tally.draws < 0.02 * RUNS
    assert abs(tally.hits - tally.expected_hits) <= 4 * (tally.attacks / 4) ** 0.5
    return tally.wins["melee"] / RUNS


def training(template):
    return development_points(expand(template.stats)), sum(template.mastery.values())


def test_the_masters_are_equals_and_so_are_the_students(content):
    people = content[Template]
    assert training(people["melee_master"]) == training(people["ranged_master"])
    assert people["melee_master"].armor == people["ranged_master"].armor
    assert len({training(people[f"student_{school}"]) for school in content[School]}) == 1


@pytest.mark.parametrize("scenario", COVERED)
def test_each_run_draws_its_starting_places(scenario):
    stage = Stage.open(scenario)
    places = {(world.where(1), world.where(2)) for world in map(stage.set, range(60))}
    assert len(places) == 60
    assert all(10 <= distance(*pair) <= 24 for pair in places)
    assert all(stage.terrain.walk_from(a).cost(b) for a, b in places)


@pytest.mark.soak
def test_melee_wins_half_where_there_is_cover():
    shares = list(map(melee_wins, COVERED))
    assert all(0.35 <= share <= 0.65 for share in shares)
    assert 0.45 <= sum(shares) / 3 <= 0.55


@pytest.mark.soak
def test_open_ground_is_the_guns_and_arms_length_is_not():
    assert melee_wins("parity_open") <= 0.3
    assert melee_wins("parity_adjacent") >= 0.85


@pytest.mark.soak
def test_no_school_wins_under_35_or_over_65_percent_of_a_round_robin(content, tmp_path):
    runs = 500
    wins = dict.fromkeys(content[School], 0)
    for a, b in combinations(wins, 2):
        mod = tmp_path / "bout.toml"
        mod.write_text(f'template.student_a.extends = "student_{a}"\ntemplate.student_b.extends = "student_{b}"')
        stage = Stage.open("balance_schools", [mod])
        tally = Tally.of(stage, 0, fights(stage, Batch("", [], 0, runs)))
        print(f"\n{a} against {b}: {tally.wins}")
        wins[a] = wins[a] + tally.wins["a"]
        wins[b] = wins[b] + tally.wins["b"]
    shares = {school: count / (4 * runs) for school, count in wins.items()}
    print(shares)
    assert all(0.35 <= share <= 0.65 for share in shares.values())
