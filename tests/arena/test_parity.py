"""Melee against the gun, and school against school. `make claims` and `make soak` fight the long runs."""

from itertools import combinations

import pytest

from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.kinds.arts import School
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import distance
from wildlands.core.stats import development_points, expand

COVERED = ("parity_jungle", "parity_ruins", "parity_town")


def melee_wins(scenario, size):
    stage = Stage.open(scenario)
    tally = Tally.of(stage, 0, fights(stage, Batch(scenario, [], 0, size.fights)))
    print(f"\n{scenario}: {tally.wins}, {tally.draws} draws, {tally.mean_rounds:.1f} rounds")
    for claim in stage.staging.scenario.expect:
        assert size.allows(tally.wins[claim.side], tally.runs, *claim.wins)
    assert size.allows(tally.draws, tally.runs, high=0.02)
    assert abs(tally.hits - tally.expected_hits) <= 4 * (tally.attacks / 4) ** 0.5
    return tally.wins["melee"]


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
@pytest.mark.claim
def test_melee_wins_half_where_there_is_cover(size):
    wins = [melee_wins(scenario, size) for scenario in COVERED]
    assert all(size.allows(count, size.fights, 0.35, 0.65) for count in wins)
    assert size.allows(sum(wins), len(wins) * size.fights, 0.45, 0.55)


@pytest.mark.soak
@pytest.mark.claim
def test_open_ground_is_the_guns_and_arms_length_is_not(size):
    assert size.allows(melee_wins("parity_open", size), size.fights, high=0.3)
    assert size.allows(melee_wins("parity_adjacent", size), size.fights, low=0.85)


@pytest.mark.soak
@pytest.mark.claim
def test_no_school_wins_under_35_or_over_65_percent_of_a_round_robin(content, size, tmp_path):
    runs = size.fights // 4  # each school meets four others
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
    assert all(size.allows(count, 4 * runs, 0.35, 0.65) for count in wins.values())
