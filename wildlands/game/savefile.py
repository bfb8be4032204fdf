"""The save format: a versioned snapshot, as gzipped JSON. Loading one runs no code."""

import gzip
import zlib
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from wildlands.campaign.journey import Journey
from wildlands.campaign.state import Campaign
from wildlands.content.catalog import Content, Mod
from wildlands.content.gear import Ammo
from wildlands.content.people import Archetype
from wildlands.content.problems import InputError, printable
from wildlands.game.game import Game
from wildlands.game.lines import Line
from wildlands.game.luck import Luck
from wildlands.game.recording import Recording, missing_mods
from wildlands.game.view import View
from wildlands.rulesets.sten import RULES
from wildlands.sim import kit
from wildlands.sim.components import Actor, Kit
from wildlands.sim.snapshot import Snapshot, freeze, thaw
from wildlands.sim.world import World

FORMAT = 1
# For each older format, what turns its JSON into that of the next. A new field with a default needs none.
MIGRATIONS: dict[int, Callable[[Any], Any]] = {}
MAX_UNPACKED = 256 * 2**20
_GZIP = 31  # zlib's name for that container


class SaveError(InputError):
    pass


class MissingMod(SaveError):
    """Nothing is wrong with the save."""


class _Header(Struct):
    format: int


class _Save(_Header):
    campaign: Campaign
    world: Snapshot
    log: list[Line]
    mods: tuple[Mod, ...] = ()
    recording: Recording | None = None
    luck: Luck = msgspec.field(default_factory=Luck)


def _state(game: Game) -> _Save:
    assert game.journey, "a scenario is not saved"
    return _Save(FORMAT, game.journey.campaign, freeze(game.world), list(game.log))


def digest(game: Game) -> str:
    """The same for two games exactly when they would go on alike."""
    return blake2b(msgspec.json.encode(_state(game)), digest_size=8).hexdigest()


def encode(game: Game) -> bytes:
    save = _state(game)
    save.mods, save.recording, save.luck = game.world.content.mods, game.recording, game.luck
    return gzip.compress(msgspec.json.encode(save), compresslevel=1, mtime=0)


def decode(content: Content, packed: bytes, *, any_mods: bool = False) -> Game:
    try:
        unpacker = zlib.decompressobj(_GZIP)
        plain = unpacker.decompress(packed, MAX_UNPACKED + 1)
        if len(plain) > MAX_UNPACKED:
            raise SaveError("it is over the limit of 256 MiB for an unpacked save")
        if not unpacker.eof:
            raise SaveError("it is cut short")
        save = msgspec.json.decode(brought_up_to_date(plain), type=_Save)
        if not any_mods and (advice := missing_mods(save.mods, content)):
            raise MissingMod(f"it {advice}, or with --without-mods to go on as far as the data allows")
        return _revive(content, save)
    except SaveError:
        raise
    except KeyError as missing:
        raise SaveError(
            f"it needs {printable(str(missing))[:80]}, which is not in the data. Was a mod changed, or left out?"
        ) from None
    except Exception as error:  # a file can be wrong in more ways than could be listed
        raise SaveError(f"it is damaged ({printable(str(error))[:200]})") from None


def brought_up_to_date(plain: bytes) -> bytes:
    if (found := msgspec.json.decode(plain, type=_Header).format) > FORMAT:
        raise SaveError(f"it is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade to open it")
    if found < 1:
        raise SaveError(f"it is damaged (there is no format {found})")
    for older in range(found, FORMAT):
        plain = msgspec.json.encode(MIGRATIONS[older](msgspec.json.decode(plain)))
    return plain


def _revive(content: Content, save: _Save) -> Game:
    """Everything is opened now, so that a missing entry stops the load and never the game."""
    world = thaw(content, RULES, save.world)
    for place in (world, *(thaw(content, RULES, snapshot) for snapshot in save.campaign.places.values())):
        _look_up_ids(place)
    game = Game(world, Journey(save.campaign, world), log=save.log)
    game.recording, game.luck = save.recording, save.luck
    game.last_fight = save.world if world.clock.fighting else None
    view = View(game)
    view.status(view.me)
    view.story.journal()
    if view.story.conversation:
        view.story.scene()
    return game


def _look_up_ids(world: World) -> None:
    for _, actor in world.each(Actor):
        world.content[Archetype][actor.ai]
    for _, carried in world.each(Kit):
        for item in carried.items:
            kit.definition(world.content, item)
            for load in item.rounds:
                world.content[Ammo][load]
