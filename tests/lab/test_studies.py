"""Sweeps, their outputs, the gun table and recordings."""

import csv
import json
from xml.etree import ElementTree

import pytest

from tests.support import FILES, play_on
from wildlands.arena.tally import Tally
from wildlands.core.dice import Dice
from wildlands.game import runs
from wildlands.game.saves import recording

FORD = (FILES / "ford.toml").read_text()


def test_a_sweep_is_each_setting_fought_by_itself(cli):
    swept = cli("sim", FILES / "ford.toml", "--runs=20", "--sweep=weapon.ford_rifle.accuracy=-2,3", "--json")[1][
        "sweep"
    ]
    alone = cli("sim", FILES / "ford.toml", "--runs=20", "--set=weapon.ford_rifle.accuracy=3", "--json")[1]
    assert swept[1] == alone | {"set": {"weapon.ford_rifle.accuracy": "3"}}
    assert swept[0]["expected_hits"] / swept[0]["attacks"] < alone["expected_hits"] / alone["attacks"]


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--set=weapon.ford_rifle.acuracy=1", "Did you mean 'accuracy'?"),
        ("--set=weapon.frod_rifle.accuracy=1", "Did you mean 'ford_rifle'?"),
        ("--sweep=weapon.ford_rifle.accuracy=1,99", "too high"),
        ("--sweep=rounds", "KEY=VALUE"),
        ("--report=no/such/folder.html", "does not exist"),
    ],
)
def test_a_bad_setting_is_refused_before_any_fight(cli, flag, words):
    status, out, err = cli("sim", FILES / "ford.toml", flag)
    assert (status, out) == (2, "")
    assert words in err


def test_the_interval_is_wilsons():
    assert Tally({}, runs=100).interval(81) == pytest.approx((0.7222, 0.8749), abs=1e-4)


def test_text_stays_text_in_every_output(cli, tmp_path):
    hostile = FORD.replace("Across the ford", "=cmd|<script>x</script>").replace('"red"', '"@<b>red"')
    (tmp_path / "f.toml").write_text(hostile.replace("[0.8, 1.0]", "[0.0, 0.0]"))
    files = [f"--{flag}={tmp_path / flag}" for flag in ("csv", "junit", "report")]
    assert cli("sim", tmp_path / "f.toml", "--runs=5", *files)[0] == 1
    rows = list(csv.DictReader((tmp_path / "csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1]["scenario"], rows[1]["side"]) == ("'=cmd|<script>x</script>", "'@<b>red")
    page = (tmp_path / "report").read_text()
    assert "&lt;script&gt;" in page
    assert not any(text in page for text in ("<script", "<b>red", "src=", 'href="http'))
    suite = ElementTree.parse(tmp_path / "junit").getroot()[0]
    assert (suite.get("name"), suite.get("failures")) == ("=cmd|<script>x</script>", "1")


def test_only_a_gun_that_is_worse_in_every_way_is_flagged(cli, tmp_path):
    (tmp_path / "m.toml").write_text(
        '[weapon.dud]\nextends = "paddy_gun"\naccuracy = -2\n[weapon.bargain]\nextends = "dud"\nprice = 59'
    )
    beaten = cli("guns", "dud", "--data", tmp_path, "--json")[1]["beaten"]
    assert beaten == {"dud": ["bargain", "paddy_gun"]}


def test_no_shipped_gun_is_outclassed(cli):
    assert cli("guns", "--json")[1]["beaten"] == {}


def test_a_recorded_fight_verifies_until_it_is_tampered_with(cli, tmp_path):
    file = tmp_path / "fight.json"
    told = cli("sim", "squad_4v4", "--fight=3", "--log", "--record", file)[1]
    status, replayed, _ = cli("replay", file, "--log")
    assert status == 0
    shots = [line.split(". ")[0] for line in replayed.splitlines() if " fires " in line]
    assert shots
    assert [shot for shot in shots if shot not in told] == []
    recorded = json.loads(file.read_text())
    del recorded["steps"][4]
    file.write_text(json.dumps(recorded))
    status, found, _ = cli("replay", file, "--verify", "--json")
    assert (status, found["ok"]) == (1, False)


@pytest.mark.parametrize("seed", range(3))
def test_a_recorded_run_verifies(cli, content, tmp_path, seed):
    game = runs.new_run(content, seed, None, "Siti", (None, "bleen", "oasis")[seed])
    play_on(game, Dice(seed), 500, advised=False)
    recording.write(game.recording, tmp_path / "run.json")
    found = cli("replay", tmp_path / "run.json", "--verify", "--json")[1]
    assert found == {"ok": True, "commands": len(game.recording.steps), "trouble": None}
    assert found["commands"] > 5
