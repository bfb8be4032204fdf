"""What the files in the saves folder are called, and that they reach the disk."""

import os
import stat
import sys
from pathlib import Path

import pytest

from tests.support import FILES, play_on
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.log import epitaph
from wildlands.game.log.lines import Line
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.savefile import SaveError
from wildlands.sim.components import Actor

LATIN_1 = "caf\udce9"  # how Python reads a file name that is not valid UTF-8
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such files")


def saved(content, folder, name):
    game = runs.new_run(content, 1, None, name)
    folder.write(game)
    return game


def bury(folder, game):
    game.world.get(game.journey.hero, Actor).state = "dead"
    folder.bury(game)


@pytest.mark.parametrize(
    ("name", "stem"), [("Con", "Con_"), ("nul.x", "nul_x"), ("สมศักดิ์", "สมศักดิ์"), ("किरण", "किरण"), ("a:b?", "a_b_")]
)
def test_a_file_keeps_all_of_the_name_that_every_system_allows(content, tmp_path, name, stem):
    folder = SaveFolder(tmp_path)
    saved(content, folder, name)
    assert folder.names() == [stem]
    assert folder.load(content, name).journey.campaign.name == name


def test_names_that_differ_in_a_vowel_are_two_runs(content, tmp_path):
    folder = SaveFolder(tmp_path)
    assert [saved(content, folder, name).journey.campaign.name for name in ("กิน", "กัน")] == ["กิน", "กัน"]


@linux_only
@pytest.mark.parametrize(("name", "old_stem"), [("Con", "Con"), ("किरण", "क_रण"), ("Al (Red)", "Al _Red_")])
def test_a_run_goes_on_in_the_file_that_release_0_1_0_gave_it(content, tmp_path, name, old_stem):
    (tmp_path / f"{old_stem}.save").write_bytes(savefile.encode(runs.new_run(content, 1, None, name)))
    folder = SaveFolder(tmp_path)
    assert folder.free_name(name) == f"{name} 2"
    for typed in (name, name.upper(), old_stem):
        game = folder.load(content, typed)
        assert game.journey.campaign.name == name
        play_on(game, Dice(0), 1)
        folder.write(game)
        assert folder.names() == [old_stem]
        assert savefile.digest(folder.verify(content, old_stem)) == savefile.digest(game)
    bury(folder, game)
    assert not folder.names()


def test_a_crash_while_a_run_is_ended_leaves_its_save(content, tmp_path, monkeypatch):
    folder = SaveFolder(tmp_path)
    game = saved(content, folder, "Siti")
    before = savefile.digest(game)
    monkeypatch.setattr(epitaph, "write", lambda game: {}["a town that is gone"])
    with pytest.raises(KeyError):
        bury(folder, game)
    assert savefile.digest(folder.load(content, "Siti")) == before


def test_a_save_is_kept_until_its_record_can_be_written(content, tmp_path):
    folder = SaveFolder(tmp_path)
    game = saved(content, folder, "Siti")
    in_the_way = tmp_path / "fallen"
    in_the_way.touch()
    with pytest.raises(SaveError, match="Could not write the record"):
        bury(folder, game)
    assert folder.names() == ["Siti"]
    in_the_way.unlink()
    bury(folder, game)
    assert (folder.names(), len(folder.records())) == ([], 1)


@linux_only
def test_the_folder_is_synced_after_the_rename(content, tmp_path, monkeypatch):
    synced = []

    def note(descriptor):
        what = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        synced.append((what, (tmp_path / "Siti.save").exists()))

    monkeypatch.setattr(os, "fsync", note)
    saved(content, SaveFolder(tmp_path), "Siti")
    assert synced == [("file", False), ("folder", True)]


@linux_only
def test_a_run_is_saved_and_ended_under_paths_that_are_not_utf_8(tmp_path):
    mod = tmp_path / LATIN_1
    mod.mkdir()
    (mod / "empty.toml").touch()
    content = data.content([mod])
    folder = SaveFolder(tmp_path / f"{LATIN_1} saves")
    game = saved(content, folder, "Siti")
    game.note(Line(f"Reloaded {LATIN_1}.toml."))
    folder.write(game)
    loaded = folder.load(content, "Siti")
    assert savefile.digest(loaded) == savefile.digest(game)
    assert loaded.log[-1].text == "Reloaded caf\\udce9.toml."
    bury(folder, loaded)
    assert (folder.names(), len(folder.records())) == ([], 1)


@linux_only
@pytest.mark.parametrize("heading", ['name = "Fails"', ""])
def test_a_fight_is_recorded_from_a_path_that_is_not_utf_8(cli, tmp_path, monkeypatch, heading):
    monkeypatch.chdir(tmp_path)
    scenario = Path(f"{LATIN_1}.toml")
    scenario.write_text((FILES / "failing_claim.toml").read_text().replace('name = "Fails"', heading))
    assert cli("sim", scenario, "--record=fight.json", "--report=page.html")[0] == 0
    assert cli("replay", "fight.json", "--verify")[0] == 0
