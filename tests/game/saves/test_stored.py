"""Files from each released format. They are never made again: every later version must open them as they are."""

import gzip
import json
import tomllib
import zlib
from base64 import b64decode

import numpy as np
import pytest

from tests import stored
from tests.stored import FACTS, FORMAT_1, MOD
from tests.support import play_on
from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Sheet
from wildlands.combat.wounds import bleeding
from wildlands.content.kinds.people import Background
from wildlands.core.dice import Dice
from wildlands.game.saves import format_1, recording, savefile
from wildlands.lab.bot import batch
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Seat
from wildlands.sim.commands import Command
from wildlands.sim.components import Component
from wildlands.ui import settings


def lost(old, new, path=()):
    """Where `new` lacks a value that `old` has. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [where for key in old for where in lost(old[key], new.get(key, ...), (*path, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [where for n, pair in enumerate(zip(old, new, strict=True)) for where in lost(*pair, (*path, n))]
    return [] if old == new else [path]


def unpacked(save, content):
    """A map's tiles are packed again inside it, and not every zlib packs alike."""
    plain = json.loads(savefile.upgrade_format(gzip.decompress(save), content))
    for world in (plain["world"], *plain["campaign"]["places"]["stored"].values()):
        for key in ("kinds", "chart"):
            world[key] = zlib.decompress(b64decode(world[key]))
    return plain


def tile_ids(ground):
    """The id of each tile of a stored world or layout, in reading order."""
    kinds = ground["kinds"]
    raw = zlib.decompress(b64decode(kinds)) if isinstance(kinds, str) else kinds
    return [ground["tiles"][kind] for kind in np.frombuffer(raw, np.uint16)]


def redrawn_tiles(old, new):
    """Where today's drawing of the place that a save stands in differs from the drawing that it was made with."""
    old_layouts, new_layouts = (save["campaign"]["places"]["layouts"] for save in (old, new))
    redrawn = set()
    for id, layout in old_layouts.items():
        if layout != new_layouts[id]:  # Only the place that the party is in is brought up to date on opening.
            pairs = zip(tile_ids(layout), tile_ids(new_layouts[id]), strict=True)
            redrawn |= {index for index, (was, now) in enumerate(pairs) if was != now}
    return redrawn


@pytest.mark.parametrize("name", FACTS)
def test_a_save_has_its_party_items_money_and_quests(name):
    game = stored.opened(name)
    assert stored.facts(game) == FACTS[name]
    assert game.changes == []


@pytest.mark.parametrize("name", FACTS)
def test_a_save_opens_whole_and_play_goes_on(name):
    game = stored.opened(name)
    content = game.world.content
    old, new = unpacked(stored.packed(name), content), unpacked(savefile.encode(game), content)
    missing = lost(old, new)
    if redrawn := redrawn_tiles(old, new):
        before_and_after = zip(tile_ids(old["world"]), tile_ids(new["world"]), strict=True)
        assert {index for index, (was, now) in enumerate(before_and_after) if was != now} <= redrawn
        missing = [where for where in missing if where[1] not in ("tiles", "kinds", "chart") and where[-1] != "path"]
    # Who fights whom is read from today's factions, of which there may be more.
    for side, enemies in old["world"]["setting"]["enemies"].items():
        assert set(enemies) <= set(new["world"]["setting"]["enemies"][side])
    missing = [where for where in missing if where[-3:-1] != ("setting", "enemies")]
    # Someone who has since been cast in the town takes a new id, and a place in the order of turns.
    newcomers = range(old["world"]["next_id"], new["world"]["next_id"])
    assert new["world"]["next_id"] >= old["world"]["next_id"]
    assert [id for id in new["world"]["clock"]["order"] if id not in newcomers] == old["world"]["clock"]["order"]
    missing = [where for where in missing if where not in (("world", "next_id"), ("world", "clock", "order"))]
    # These describe the data that a save was written with, and so are today's.
    assert [
        where for where in missing if where[0] not in ("mods", "likenesses") and where[1:3] != ("places", "layouts")
    ] == []
    before = savefile.digest(game)
    play_on(game, Dice(0), 200)
    assert savefile.digest(game) != before


def bot_for(name):
    game = stored.opened(name)
    content, campaign = game.world.content, game.journey.campaign
    playbook = batch.playbook_for(content, content[Background][campaign.background], campaign.seed)
    return Player(Seat(game, playbook, spare=False))


def test_the_bot_plays_a_late_save_on():
    player = bot_for("late")
    seat = player.seat
    began = seat.game.journey.campaign.seconds
    seat.wait()
    for _ in range(10):
        player.step()
    assert seat.game.journey.campaign.seconds > began


@pytest.mark.soak
@pytest.mark.parametrize("name", FACTS)
def test_the_bot_plays_a_save_on_to_an_ending(name):
    result = batch.finish(bot_for(name))
    assert result.outcome in ("won", "lost"), result.cause


def test_a_field_that_is_dropped_would_be_noticed():
    assert lost({"a": [{"b": 1, "c": 2}]}, {"a": [{"b": 1, "d": 2}]}) == [("a", 0, "c")]


def test_settings_open_whole():
    path = FORMAT_1 / "settings.toml"
    kept = settings.read(path).model_dump(mode="json")
    assert lost(tomllib.loads(path.read_text()), kept) == []


def test_a_mod_and_a_scenario_have_no_errors_and_a_recording_opens(cli):
    assert cli("check", MOD, FORMAT_1 / "pens.toml", "--json")[:2] == (0, {"errors": [], "warnings": []})
    steps = recording.read(FORMAT_1 / "ford.recording").steps
    assert steps
    assert all(map(recording.command_of, steps))


@pytest.mark.parametrize("base", [Component, Command])
def test_everything_that_is_stored_has_a_name_of_its_own(content, base):
    kinds = base.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    names = [vars(kind)["stored_as"] for kind in kinds if not kind.__subclasses__()]
    assert len(set(names)) == len(names)


def test_a_save_keeps_its_bleeding_and_what_its_perks_gave():
    game = stored.opened("early")
    save = json.loads(gzip.decompress((FORMAT_1 / "early.save").read_bytes()))
    hero = next(person for person in format_1._people(save["world"]) if person["Actor"]["controlled"])
    hero["Body"]["bleeding"] = [0, 2, 0, 0, 1, 0]
    hero["Sheet"] |= {"perks": ["ox_back", "grandmothers_amulet"], "powers": {"carry": 15, "edge": 1}, "most_edge": 3}
    again = savefile.decode(game.world.content, gzip.compress(json.dumps(save).encode()))
    world, person = again.world, again.journey.hero
    assert bleeding.rates(world, person) == [0, 2, 0, 0, 1, 0]
    assert fatigue.load(world, person)[1] == fatigue.load(game.world, game.journey.hero)[1] + 15
    assert world.get(person, Sheet).most_edge == 3
