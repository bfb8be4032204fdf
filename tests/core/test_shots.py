import csv

import pytest

from tests.support import FILES
from wildlands.core import body
from wildlands.core.check import Grade
from wildlands.core.impact import Force, Impact, Protection, impact, worn
from wildlands.core.ranges import Ranges, band

VECTORS = list(csv.DictReader((FILES / "sten_shots.csv").read_text().splitlines()))
PLATE = Protection(5, 3)


@pytest.mark.parametrize("row", VECTORS, ids=lambda row: "-".join(list(row.values())[:8]))
def test_vectors(cli, row):
    flags = [f"--{key}={row[key]}" for key in ("pool", "need", "mastery", "pl", "dl", "pt", "da")]
    if int(row["head"]):
        flags.append("--head")
    status, result, _ = cli("odds", "shot", *flags, "--json")
    assert status == 0
    for key in ("hit", "penetrate", "mean_damage"):
        assert result[key] == pytest.approx(float(row[key]), abs=1e-8)
    assert sum(result["damage"].values()) == pytest.approx(1)


def test_the_worked_example_of_a_plate_wearing_out():
    condition = 10
    first = impact(Force(1, 2), Grade(4), worn(PLATE, condition, 2))
    condition -= first.wear
    assert (first, condition, worn(PLATE, condition, 2)) == (Impact(False, 1, 5), 9, PLATE)
    second = impact(Force(3, 2), Grade(3), worn(PLATE, condition, 2))
    condition -= second.wear
    assert (second.penetrated, condition, worn(PLATE, condition, 2)) == (True, 7, Protection(4, 2))
    assert impact(Force(3, 2), Grade(4), worn(PLATE, condition, 2)).damage == 6
    assert worn(PLATE, 0, 2) is None


def test_two_tens_on_bare_skin():
    assert impact(Force(0, 2), Grade(5, 3), None).damage == 30


def test_a_helmet_that_holds_cancels_the_heads_critical():
    assert impact(Force(1, 2), Grade(3), None, head=True) == Impact(True, 2, 12)
    assert impact(Force(0, 2), Grade(5, 3), PLATE, head=True) == Impact(False, 1, 7)


def test_the_bands_of_a_5_15_20_gun():
    expected = [4] + [3] * 3 + [1] * 7 + [2] * 4 + [3] * 2 + [4] + [5] * 2 + [6] * 5 + [None]
    assert [band(distance, Ranges(5, 15, 20)) for distance in range(1, 27)] == expected


def test_a_sidearm_is_handier_at_arms_length():
    assert [band(1, Ranges(1, 8, 12), sidearm=True, mastery=mastery) for mastery in range(4)] == [3, 3, 2, 2]


def test_loads_move_both_ranges_and_mastery_only_the_effective():
    assert Ranges(5, 15, 20).adjusted(load=-2, mastery=1) == (5, 14, 18)
    assert Ranges(1, 9, 10).adjusted(load=0, mastery=3) == (1, 10, 10)


def test_overall_hp():
    assert body.overall([28, 30, 18, 18, 20, 20]) == 54


def test_wound_levels_change_at_each_fifth():
    points = (100, 81, 80, 61, 60, 41, 40, 21, 20, 1, 0)
    assert [body.wound_level(hp, 100) for hp in points] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_the_penalty_is_the_worst_part_that_hinders_the_stat_plus_fatigue():
    wounds = [1, 2, 0, 3, 4, 0]
    stats = ("vision", "coercion", "repair", "doctor", "endurance", "strength", "rifles", "hacking", "agility")
    assert [body.physical_penalty(stat, wounds) for stat in stats] == [1, 1, 1, 2, 2, 3, 3, 3, 4]
    assert body.physical_penalty("stealth", wounds, fatigue=3) == 5


def test_damage_past_a_limb_passes_halved_to_the_torso():
    assert body.after([20, 30, 10, 10, 20, 20], [0, 0, 25, 0, 0, 0]) == [20, 23, 0, 10, 20, 20]
