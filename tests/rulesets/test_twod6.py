"""The `twod6` rules, against the examples of their source."""

import pytest

from tests.support import Loaded, ai_turn, end_round, fight, of_type, state, turn_of
from wildlands.rulesets.twod6 import dice, harm
from wildlands.rulesets.twod6.harm import Body, TwoD6Sheet
from wildlands.sim import acts
from wildlands.sim.commands import Aid, Shoot, Step, Strike
from wildlands.sim.events import Hurt, Treated
from wildlands.sim.systems import attacks, detection

RULES = {"rules": "twod6"}


def load(world, *totals):
    """Makes the next rolls of 2d6 come to these totals."""
    faces = []
    for total in totals:
        faces += [total // 2, total - total // 2]
    world.streams["combat"] = Loaded(*faces)


def runner(**armor):
    """Five tiles of running leave them at medium range."""
    gunman = {"strength": 5, "guns": 2, "weapon": "submachine_gun"}
    world = fight("A............B", RULES, A=gunman, B={"bod": 4, "wil": 4} | armor)
    turn_of(world, 2)
    for _ in range(5):
        acts.perform(world, Step((-1, 0)))
    turn_of(world, 1)
    return world


@pytest.mark.parametrize(("checks", "left"), [((3, 5), "up"), ((2,), "down"), ((3, 4), "down")])
def test_the_worked_example(checks, left):
    world = runner(armor="combat_suit")
    assert attacks.plan(world, 1, Shoot(2, mode="auto")).preview().need == 8
    first, *second = checks
    load(world, 5, 9, 11, 4, first, *([7, *second] if second else [12, 7]), 12)
    assert [event.damage for event in of_type(acts.perform(world, Shoot(2, mode="auto")), Hurt)] == [1, 4]
    assert state(world, 2) == left


def test_unarmoured_the_total_is_13():
    world = runner()
    load(world, 5, 9, 11, 4, 12, 12, 7, 12, 12)
    acts.perform(world, Shoot(2, mode="auto"))
    assert world.get(2, TwoD6Sheet).damage == 13


@pytest.mark.parametrize(("damage", "chance"), [(8, 0.7222), (10, 0.9167)])
def test_knock_outs(damage, chance):
    outcomes = Body(3, 3, 0, 0, 0).after(damage, unarmed=False)
    assert sum(share for body, share in outcomes if body.out) == pytest.approx(chance, abs=5e-5)


def test_where_a_burst_and_a_single_shot_beat_full_auto(cli):
    table = {(row["target"], row["mode"]): row["mean_hits"] for row in cli("odds", "twod6", "--json")[1]["table"]}
    for mode, first in (("burst", 5), ("single", 7)):
        assert [t for t in range(2, 12) if table[t, mode] > table[t, "auto"]] == list(range(first, 12))
    strong = cli("odds", "twod6", "--target=5", "--mode=auto", "--strength=7", "--json")[1]
    assert strong["mean_hits"] == pytest.approx(3 * dice.success(5))


def test_surprise_triples_the_margin_and_strength_adds_to_a_blade():
    world = fight(
        "AB",
        RULES | {"aware": False},
        A={"weapon": "knife", "strength": 5, "melee": 7},
        B={"bod": 12, "facing": "east"},
    )
    detection.brief(world, 1, 2)
    load(world, 9, 7, 12, 12)
    assert of_type(acts.perform(world, Strike(2)), Hurt)[0].damage == 2 + 5 + 3 * 2


def test_bleeding_goes_on_forces_checks_and_is_stopped_by_a_medic():
    world = fight("AB.......C", RULES, A={"medic": 7}, B={"side": "blue"}, C={"ai": "dummy"})
    load(world, 12, 2, 12, 12)
    harm.suffer(world, 2, "torso", 4, unarmed=False)
    sheet = world.get(2, TwoD6Sheet)
    end_round(world)
    assert (sheet.bleeding, sheet.damage, world.streams["combat"].faces) == (True, 6, [6, 6])
    end_round(world)
    assert (sheet.damage, world.streams["combat"].faces) == (8, [6, 6])
    assert world.rules.allowance(world, 2).points == 6
    turn_of(world, 1)
    assert acts.prepare(world, 1, Aid(2)).chance == dice.success(7 - 1)
    acts.perform(world, Aid(2))
    assert not sheet.bleeding


def test_fatigue_hinders_and_then_fells_and_death_is_at_five_times_bod():
    world = fight("AB", RULES)
    load(world, 12, 12)
    harm.suffer(world, 2, "torso", 9, unarmed=True)
    assert harm.skill_terms(world, 2, "guns")["fatigue"] == 1
    assert world.get(2, TwoD6Sheet).damage == 0
    harm.suffer(world, 2, "torso", 7, unarmed=True)
    assert state(world, 2) == "down"
    harm.suffer(world, 1, "torso", 20, unarmed=False)
    assert state(world, 1) == "dead"


def test_the_ais_medic_goes_to_the_bleeding():
    world = fight(
        "A..B" + "." * 26 + "C", RULES, A={"template": "corpsman"}, B={"side": "blue", "ai": "dummy"}, C={"ai": "dummy"}
    )
    world.get(2, TwoD6Sheet).bleeding = True
    assert of_type(ai_turn(world) + ai_turn(world), Treated)
