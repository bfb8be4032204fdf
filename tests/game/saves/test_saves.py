import gzip
import json
import os
from pathlib import Path

import pytest

from tests.support import play_on
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.savefile import SaveError

BACKGROUNDS = ("sniper", "gunslinger", "outrider")


@pytest.fixture
def game(content):
    return runs.new_run(content, 5, None, "Siti")


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.soak) for n in range(4, 300))])
def test_save_load_and_go_on_equals_never_stopping(content, seed):
    start = (None, None, "oasis", "bleen")[seed % 4]
    unbroken, resumed = (runs.new_run(content, seed, BACKGROUNDS[seed % 3], "Siti", start) for _ in range(2))
    hands = Dice(seed)
    other_hands = Dice(seed)
    stops = Dice(seed, "stops")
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


@pytest.mark.parametrize("junk", [b"junk", gzip.compress(b'{"format": 99}')], ids=["junk", "too new"])
def test_a_spoiled_save_is_left_untouched_and_the_one_before_it_is_offered(cli, content, game, tmp_path, junk):
    folder = SaveFolder(tmp_path)
    folder.write(game)
    folder.write(game)
    (tmp_path / "Siti.save").write_bytes(junk)
    status, _, err = cli("play", "--load=siti", "--saves", tmp_path)
    assert status == 2
    assert "Cannot open 'Siti.save'" in err
    assert "--previous" in err
    older = folder.load_previous(content, "siti")
    assert savefile.digest(older) == savefile.digest(game)
    folder.write(older)
    assert (tmp_path / "Siti.save").read_bytes() == junk
    assert folder.load(content, "Siti 2").journey


def test_two_new_runs_with_one_name_do_not_share_a_file(content, tmp_path):
    for game in [runs.new_run(content, seed, None, "Siti") for seed in (1, 2)]:
        SaveFolder(tmp_path).write(game)
    assert [SaveFolder(tmp_path).load(content, name).journey.campaign.seed for name in ("Siti", "Siti 2")] == [1, 2]


def test_an_older_format_goes_through_each_migration_in_turn(content, game, monkeypatch):
    packed = savefile.encode(game)
    before = len(game.log)
    steps = {n: lambda save, content, n=n: save | {"log": [*save["log"], {"text": f"from {n}"}]} for n in (2, 3)}
    monkeypatch.setattr(savefile, "FORMAT", 4)
    monkeypatch.setattr(savefile, "MIGRATIONS", steps)
    assert [line.text for line in savefile.decode(content, packed).log][before:] == ["from 2", "from 3"]


@pytest.mark.parametrize("seed", range(40))
def test_any_wrong_value_in_a_save_is_explained_or_harmless(content, game, seed):
    dice = Dice(seed)
    save = json.loads(gzip.decompress(savefile.encode(game)))
    table = save[dice.pick(["world", "campaign"])]
    key = dice.pick(sorted(table))
    while isinstance(table[key], dict) and table[key] and dice.chance(0.8):
        table = table[key]
        key = dice.pick(sorted(table))
    table[key] = dice.pick([None, -1, 10**12, "\x1b[2J", [], [10**6, 10**6], {}])
    try:
        assert savefile.decode(content, gzip.compress(json.dumps(save).encode())).journey
    except SaveError as error:
        assert str(error).isprintable()


@pytest.mark.parametrize(
    ("owner", "step", "call"), [(Path, "open", 1), (os, "fsync", 1), (Path, "replace", 1), (Path, "replace", 2)]
)
def test_whichever_step_of_a_write_fails_a_save_still_loads(content, game, tmp_path, monkeypatch, owner, step, call):
    folder = SaveFolder(tmp_path)
    real = getattr(owner, step)
    calls = []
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
