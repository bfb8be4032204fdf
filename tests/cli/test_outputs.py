"""What a command prints and writes, and its exit status, when an output is in trouble."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import FILES
from wildlands.arena.batch import Batch
from wildlands.cli.streams import GuardedStream
from wildlands.content.locations import DATA

FAILING = FILES / "failing_claim.toml"
FORD = FILES / "ford.toml"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")


def launch(*words, stdout=subprocess.PIPE, redirect=""):
    command = ["sh", "-c", f'exec "$@" {redirect}', "sh", sys.executable, "-m", "wildlands", *map(str, words)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@linux_only
def test_a_closed_pipe_changes_neither_the_status_nor_the_files(cli, closed_pipe, tmp_path):
    words = "sim", FAILING, "--runs=20", "--log", "--junit"
    ended = launch(*words, tmp_path / "piped.xml", stdout=closed_pipe)
    assert (ended.returncode, ended.stderr) == (1, "")
    cli(*words, tmp_path / "plain.xml")
    assert (tmp_path / "piped.xml").read_text() == (tmp_path / "plain.xml").read_text()


@linux_only
def test_a_closed_pipe_does_not_pass_a_failed_check(closed_pipe, tmp_path):
    (tmp_path / "bad.toml").write_text("[weapon.x]")
    assert launch("check", tmp_path / "bad.toml", stdout=closed_pipe).returncode == 1


@linux_only
def test_a_batch_that_only_prints_stops_when_nobody_reads(closed_pipe):
    ended = launch("sim", FAILING, "--set=expect=[]", "--runs=10000000", "--log", "--jobs=2", stdout=closed_pipe)
    assert (ended.returncode, ended.stderr) == (0, "")


@linux_only
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space left on device"), (">&-", "it is closed")])
def test_lost_output_is_told_plainly_and_the_files_are_still_written(tmp_path, redirect, cause):
    for words in (["--help"], ["sim", FAILING, "--runs=5", "--log", "--csv", tmp_path / "out.csv"]):
        ended = launch(*words, redirect=redirect)
        assert (ended.returncode, ended.stderr) == (2, f"Cannot write to standard output: {cause}.\n")
    assert "Fails,blue,5," in (tmp_path / "out.csv").read_text()


@linux_only
def test_with_standard_error_closed_the_json_is_still_alone():
    ended = launch("sim", FAILING, "--log", "--json", redirect="2>&-")
    assert ended.returncode == 0
    assert json.loads(ended.stdout)["runs"] == 1


@pytest.mark.parametrize("flag", ["--log", "--fight=2", "--record=fight.json"])
def test_looking_at_one_fight_judges_no_claim(cli, tmp_path, monkeypatch, flag):
    monkeypatch.chdir(tmp_path)
    words = "sim", FAILING, flag, '--set=expect=[{side="blue", wins=[0.4, 0.6]}]'
    status, out, _ = cli(*words, "--junit=out.xml", "--report=out.html")
    assert status == 0
    assert "Not judged: blue wins 40.0% to 60.0%" in out
    assert [child.tag for child in ElementTree.parse("out.xml").find(".//testcase")] == ["skipped"]
    assert "Not judged: blue wins" in Path("out.html").read_text(encoding="utf-8")
    assert cli(*words, "--json")[1]["expect"][0]["met"] is None


@pytest.mark.parametrize(
    "command",
    [
        "sim fight.toml --csv fight.toml",
        "sim fight.toml --junit mod/../fight.toml",
        "sim fight.toml --report alias.html",
        "sim fight.toml --data mod --record mod/guns.toml",
        "guns --data mod/guns.toml --csv mod/guns.toml",
        "map fight.toml --png fight.toml",
        "map oasis --data mod --png mod/guns.toml",
    ],
)
def test_no_output_takes_the_place_of_an_input(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    inputs = {Path("fight.toml"): FAILING.read_text(), Path("mod/guns.toml"): "# my guns\n"}
    Path("mod").mkdir()
    for path, text in inputs.items():
        path.write_text(text)
    Path("alias.html").hardlink_to("fight.toml")
    status, _, err = cli(*command.split())
    assert status == 2
    assert "which this command reads" in err
    assert {path: path.read_text() for path in inputs} == inputs


def test_no_output_takes_the_place_of_the_shipped_data(cli, monkeypatch):
    monkeypatch.setattr("wildlands.cli.commands.figures.guns.write", lambda *_: pytest.fail("it was written"))
    status, _, err = cli("guns", "--csv", next(DATA.rglob("*.toml")))
    assert status == 2
    assert "which this command reads" in err


def test_two_outputs_cannot_share_a_file(cli, tmp_path):
    status, _, err = cli("sim", FAILING, "--csv", tmp_path / "out", "--junit", tmp_path / "out")
    assert status == 2
    assert "would both write" in err
    assert "cannot both have standard output" in cli("guns", "--json", "--csv=-")[2]


def test_only_a_sweep_that_changes_nothing_is_warned_of(cli):
    sweeps = "--sweep=weapon.ford_rifle.accuracy=-2,3", "--sweep=weapon.planter_revolver.accuracy=-2,3"
    status, _, err = cli("sim", FORD, "--runs=3", *sweeps)
    [warning] = err.splitlines()
    assert status == 0
    assert "the sweep of weapon.planter_revolver.accuracy changed nothing" in warning


@pytest.mark.parametrize("words", [("sim", "--sweep=rounds=5,6"), ("compare",)])
def test_variants_are_never_made_from_two_versions_of_a_file(cli, tmp_path, monkeypatch, words):
    scenario = tmp_path / "fight.toml"
    scenario.write_text(FAILING.read_text())
    really_open = Batch.open

    def open_after_an_edit(batch):
        scenario.write_text(scenario.read_text() + "# an edit\n")
        return really_open(batch)

    monkeypatch.setattr(Batch, "open", open_after_an_edit)
    status, out, err = cli(*words, scenario, "--runs=1")
    assert (status, out) == (2, "")
    assert "changed while it was being read" in err


@linux_only
def test_a_terminal_that_was_closed_is_no_failure():
    window, device = os.openpty()
    with os.fdopen(device, "w") as terminal:
        guarded = GuardedStream(terminal)
        os.close(window)
        print("Goodbye", file=guarded, flush=True)
    assert guarded.is_broken
    assert guarded.failure is None
