import gzip
import os
from pathlib import Path

import pytest

from tests.support import play_on
from wildlands.game import data, runs, savefile
from wildlands.game.savefile import SaveError
from wildlands.game.saves import SaveFolder
from wildlands.rules.dice import Dice

BACKGROUNDS = ("sniper", "gunslinger", "outrider")


@pytest.fixture
def game(content):
    return runs.new_run(content, 5, None, "Siti")


@pytest.mark.parametrize("seed", [*range(24), *(pytest.param(n, marks=pytest.mark.soak) for n in range(24, 300))])
def test_save_load_and_go_on_equals_never_stopping(content, seed):
    start = (None, None, "oasis", "bleen")[seed % 4]
    unbroken, resumed = (runs.new_run(content, seed, BACKGROUNDS[seed % 3], "Siti", start) for _ in range(2))
    hands, other_hands, stops = Dice(seed), Dice(seed), Dice(seed, "stops")
    for _ in range(8):
        commands = stops.between(1, 90)  # so it stops in the middle of anyone's turn
        play_on(unbroken, hands, commands)
        play_on(resumed, other_hands, commands)
        resumed = savefile.decode(content, savefile.encode(resumed))
        assert savefile.digest(resumed) == savefile.digest(unbroken)


def test_the_digest_tells_games_apart(game):
    before = savefile.digest(game)
    play_on(game, Dice(0), 1)
    assert savefile.digest(game) != before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda packed: packed[:200], "cut short"),
        (lambda packed: b"not a save", "damaged"),
        (lambda packed: gzip.compress(b'{"format": 1}'), "damaged"),
        (lambda packed: gzip.compress(b'{"format": 99}'), "format 99"),
        (lambda packed: gzip.compress(gzip.decompress(packed).replace(b'"bandage"', b'"gone"')), "needs 'gone'"),
    ],
)
def test_a_bad_save_is_explained(content, game, spoil, words):
    with pytest.raises(SaveError, match=words):
        savefile.decode(content, spoil(savefile.encode(game)))


def test_an_oversized_save_is_refused_by_name(content, game, monkeypatch):
    monkeypatch.setattr(savefile, "MAX_UNPACKED", 1000)
    with pytest.raises(SaveError, match="256 MiB"):
        savefile.decode(content, savefile.encode(game))


def test_a_save_opens_after_tiles_are_added(tmp_path, game):
    (tmp_path / "mod.toml").write_text('[tile.aaa]\nextends = "tree"\nsymbol = "$"')
    loaded = savefile.decode(data.loader([tmp_path]).content(), savefile.encode(game))
    assert savefile.digest(loaded) == savefile.digest(game)


def test_a_damaged_save_is_kept_aside_and_the_one_before_it_opens(content, game, tmp_path):
    folder = SaveFolder(tmp_path)
    folder.write(game)
    folder.write(game)
    (tmp_path / "Siti.save").write_bytes(b"junk")
    assert "save before it" in folder.load(content, "siti").log[-1].text
    assert (tmp_path / "Siti.damaged").read_bytes() == b"junk"


@pytest.mark.parametrize(
    ("owner", "step", "call"), [(Path, "open", 1), (os, "fsync", 1), (Path, "replace", 1), (Path, "replace", 2)]
)
def test_whichever_step_of_a_write_fails_a_save_still_loads(content, game, tmp_path, monkeypatch, owner, step, call):
    folder, real, calls = SaveFolder(tmp_path), getattr(owner, step), []
    folder.write(game)
    old = savefile.digest(game)
    play_on(game, Dice(0), 5)

    def failing(*arguments):
        calls.append(step)
        if len(calls) == call:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(SaveError, match="No space left"):
        patch.setattr(owner, step, failing)
        folder.write(game)
    assert savefile.digest(folder.load(content, "Siti")) == old


def test_a_name_cannot_lead_out_of_the_folder(content, tmp_path):
    folder = SaveFolder(tmp_path / "saves")
    folder.write(runs.new_run(content, 1, None, "../../etc/x"))
    assert [file.parent for file in tmp_path.rglob("*.save")] == [folder.path]
    assert folder.load(content, "../../etc/x").journey.campaign.name == "../../etc/x"


def test_a_new_run_never_takes_an_old_ones_name(game, tmp_path):
    folder = SaveFolder(tmp_path)
    folder.write(game)
    assert (folder.free_name("SITI"), folder.free_name("Wen")) == ("SITI 2", "Wen")
