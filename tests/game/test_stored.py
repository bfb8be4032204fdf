"""Files from each released format. They are never made again: every later version must open them as they are."""

import gzip
import json
import tomllib
import zlib
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support import play_on
from wildlands.game import data, recording, savefile
from wildlands.rules.dice import Dice
from wildlands.ui import settings

FORMAT_1 = Path(__file__).parent.parent / "files" / "format_1"
MOD = FORMAT_1 / "toll.toml"


def lost(old, new, path=()):
    """Where `new` lacks a value that `old` has. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [where for key in old for where in lost(old[key], new.get(key, ...), (*path, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [where for n, pair in enumerate(zip(old, new, strict=True)) for where in lost(*pair, (*path, n))]
    return [] if old == new else [path]


def unpacked(save):
    """A map's tiles are packed again inside it, and not every zlib packs alike."""
    plain = json.loads(savefile.brought_up_to_date(gzip.decompress(save), data.content([MOD])))
    for world in (plain["world"], *plain["campaign"]["places"].values()):
        for key in ("kinds", "chart"):
            world[key] = zlib.decompress(b64decode(world[key]))
    return plain


@pytest.mark.parametrize(
    ("name", "day", "fighting"),
    [("early", 1, False), ("mid-fight", 3, True), ("late", 14, False), ("modded", 1, True)],
)
def test_a_save_opens_whole_and_play_goes_on(content, name, day, fighting):
    packed = (FORMAT_1 / f"{name}.save").read_bytes()
    game = savefile.decode(data.content([MOD]) if name == "modded" else content, packed)
    assert (game.journey.campaign.day, game.world.clock.fighting) == (day, fighting)
    assert {where[0] for where in lost(unpacked(packed), unpacked(savefile.encode(game)))} <= {"mods"}  # their paths
    before = savefile.digest(game)
    play_on(game, Dice(0), 300)
    assert savefile.digest(game) != before


def test_a_field_that_is_dropped_would_be_noticed():
    assert lost({"a": [{"b": 1, "c": 2}]}, {"a": [{"b": 1, "d": 2}]}) == [("a", 0, "c")]


def test_settings_open_whole():
    kept = settings.read(path := FORMAT_1 / "settings.toml").model_dump(mode="json")
    assert lost(tomllib.loads(path.read_text()), kept) == []


def test_a_mod_and_a_scenario_have_no_errors_and_a_recording_opens(cli):
    assert cli("check", MOD, FORMAT_1 / "pens.toml", "--json")[:2] == (0, {"errors": [], "warnings": []})
    steps = recording.read(FORMAT_1 / "ford.recording").steps
    assert steps and all(map(recording.command_of, steps))
