"""Melee against the gun, and school against school. `make claims` and `make soak` fight the long runs."""

from collections import Counter
from itertools import combinations
from math import fsum

import pytest

from tools import parity
from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.kinds.arts import School
from wildlands.content.kinds.gear import Ammo
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import distance
from wildlands.core.stats import development_points, expand
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit

FIRST_SEED = 1000  # The masters and their AI were tuned on seeds below 100.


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
    assert len({training(people[f"student_{school}"]) for school in content[School]}) == 1


def price_of(content, kit):
    things = (item.count * kits.definition(content, item).price for item in kit.items)
    rounds = (content[Ammo][load].price for item in kit.items for load in item.rounds)
    return fsum((*things, *rounds))


def test_the_masters_gear_costs_the_same_to_the_nearest_coin():
    world = parity.masters().set(0)
    melee, ranged = (price_of(world.content, world.get(master, Kit)) for master in (1, 2))
    assert round(melee) == round(ranged)


@pytest.mark.parametrize("ground", parity.GROUNDS)
def test_each_duel_draws_its_starting_places_at_a_fair_distance(ground):
    worlds = [duel.stage.set(duel.seed) for duel in parity.duels(parity.masters(), ground, range(2))]
    assert len({(world.where(1), world.where(2)) for world in worlds}) == 2 * parity.DUELS_ON_A_MAP
    for world in worlds:
        assert parity.NEAREST <= distance(world.where(1), world.where(2)) <= parity.FURTHEST
        assert world.terrain.walk_from(world.where(1)).cost(world.where(2)) <= parity.LONGEST_WALK


def test_each_run_of_a_scattered_scenario_draws_its_starting_places():
    stage = Stage.open("parity_ruins")
    places = {(world.where(1), world.where(2)) for world in map(stage.set, range(60))}
    assert len(places) == 60
    assert all(10 <= distance(*pair) <= 24 for pair in places)
    assert all(stage.terrain.walk_from(a).cost(b) for a, b in places)


@pytest.mark.soak
@pytest.mark.claim
def test_melee_wins_about_half_on_generated_ground_and_a_quarter_on_each_class(size):
    masters = parity.masters()
    seeds = range(FIRST_SEED, FIRST_SEED + size.fights // parity.DUELS_ON_A_MAP)
    classes = {name: sum(parity.winners(masters, name, seeds).values(), Counter()) for name in parity.GROUNDS}
    print(f"\n{classes}")
    for wins in classes.values():
        assert size.allows(wins["melee"], wins.total(), low=0.25)
    together = sum(classes.values(), Counter())
    assert size.allows(together["melee"], together.total(), 0.4, 0.6)
    assert size.allows(together[None], together.total(), high=0.02)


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
