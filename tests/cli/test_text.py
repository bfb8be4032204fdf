"""The game as lines of text."""

import io
import re
import signal
import subprocess

import pytest

from tests.terminal import WILDLANDS
from wildlands.core.dice import Dice
from wildlands.game import runs
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.keys import ACTIONS
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import loop


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    def run(flags, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        status, out, err = cli("play", "--ui=text", "--saves", tmp_path, *flags.split())
        assert (status, err) == (0, "")
        assert "\x1b" not in out
        return out

    return run


def test_a_fight(play):
    out = play(
        "--scenario=ford --seed=1", "around", "cover", "attack 1", "explain Need", "fire", *["again", "wait"] * 5
    )
    assert re.search(r"1\. B, \d+ east, standing, .*cover.* You hit [>\d]+%", out)
    for words in ("Steps: east", "AP, ", "Put down: ", "How many successes", "You fire at B"):
        assert words in out
    assert "VICTORY" in out
    assert "where the odds gave" in out


def test_a_thing_is_shot_at_by_its_name(play):
    out = play("--scenario=fuel_yard --seed=1", "shoot lamp", "fire")
    assert "its light goes out" in out
    assert re.search(r"You shoot (at )?the lamp post", out)


def test_a_conversation_and_a_purchase(play, content, tmp_path):
    out = play(
        "--at=bleen --name=Wen --seed=1",
        "go",
        "lim",
        "1",
        "2",
        "back",
        "go",
        "kwan",
        "1",
        "1",
        "10 x 9mm",
        "quit",
    )
    assert "Councillor Lim" in out
    assert "Done: Word to Bleen" in out
    assert "Against your" in out
    run = SaveFolder(tmp_path).load(content, "Wen").journey
    assert re.search(r"\+10 9mm", out)
    assert run.carried("9mm_jhp") + run.carried("9mm_fmj") == 10


def test_from_the_title_to_the_first_shot(play, content):
    seed = next(seed for seed in range(99) if runs.draw_opening(content, seed, "gunslinger") == "ambush")
    out = play(f"--seed={seed}", "new run", "about gunslinger", "", "木村", "attack", "fire", "flie")
    assert "木村" in out
    assert "You fire" in out
    assert "'flie' means nothing here" in out


def test_being_stopped_saves(tmp_path):
    command = [*WILDLANDS, "play", "--ui=text", "--at=bleen", "--name=Wen", "--saves", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert any(line.startswith("Type:") for line in game.stdout)
        game.send_signal(signal.SIGTERM)
        assert "Wen is saved" in game.stdout.read()
        assert game.wait() == 0


@pytest.mark.parametrize("count", [120, pytest.param(3000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("place", [None, "bleen", "oasis"])
def test_random_words_crash_nothing(content, tmp_path, place, count):
    dice = Dice(count, place)
    out = io.StringIO()
    verbs = [*ACTIONS.keys() - {"quit"}, "about", "at", "key", "explain", "contacts", "cover", "screen", "\x1b[2J"]
    verbs = [*sorted(verbs), *["back", "", "1", "2", "fire"] * 6]
    nouns = [*[""] * 12, "1", "3", "99", "²", "east", "2 east 3 north", "999 west", "b", "9" * 5000]
    app = App(content, SaveFolder(tmp_path), MemoryPresenter(size=loop.SIZE), TitleScreen)
    app.open(PlayScreen(app, runs.new_run(content, 1, None, "Siti", place)))
    loop.converse(app, (f"{dice.pick(verbs)} {dice.pick(nouns)}" for _ in range(count)), out)
    assert "Type: " in out.getvalue()
    assert "\x1b" not in out.getvalue()
