"""The game, installed away from the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.walkthrough import walk_through
from wildlands.lab.terminal import PseudoTerminal

CHECKOUT = Path(__file__).parents[2]

pytestmark = pytest.mark.soak  # each fetches every dependency


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_and_simulates(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    package = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, CHECKOUT)
        [package] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    run(tmp_path / "env/bin/pip", "install", package)
    game = tmp_path / "env/bin/wildlands"
    assert json.loads(run(game, "sim", "ford", "--runs=40", "--jobs=2", "--json"))["runs"] == 40
    with PseudoTerminal([os.fspath(game), "play", "--background=sniper", "--opening=ambush", "--name=Wen"]) as terminal:
        while b"help" not in terminal.output:
            assert terminal.read(30)
        terminal.type("Q")
        while b"is saved" not in terminal.output:
            assert terminal.read(30)
    assert (tmp_path / "home/wildlands/saves/Wen.save").exists()
    walk_through([game])
    assert run(game, "check", "example") == "No errors.\n"
