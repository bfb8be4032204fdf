"""The save format: a versioned snapshot, as gzipped JSON. Loading one runs no code."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from wildlands.campaign.journey import Journey
from wildlands.campaign.reconcile.likeness import Likenesses, describe
from wildlands.campaign.reconcile.opening import open_run
from wildlands.campaign.state import DAY, Campaign
from wildlands.campaign.travel import arrival
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content, Mod
from wildlands.content.kinds.gear import Ammo
from wildlands.content.kinds.people import Archetype
from wildlands.content.problems import InputError, printable
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.luck import Luck
from wildlands.game.saves import disk, format_1
from wildlands.game.saves.recording import Recording, missing_mods
from wildlands.game.view.field import View
from wildlands.sim import kit
from wildlands.sim.components import Actor, Kit
from wildlands.sim.snapshot import Snapshot, restore, take_snapshot
from wildlands.sim.systems import rounds
from wildlands.sim.world import World

FORMAT = 2
# For each older format, what turns its JSON into that of the next. A new field with a default needs none.
MIGRATIONS: dict[int, Callable[[Any, Content], Any]] = {1: format_1.migrate}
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
    data: str = ""  # the digest of the data that it was written with
    likenesses: Likenesses = {}


def _state(game: Game) -> _Save:
    assert game.journey, "a scenario is not saved"
    return _Save(FORMAT, game.journey.campaign, take_snapshot(game.world), list(game.log))


def digest(game: Game) -> str:
    """The same for two games exactly when they would go on alike."""
    return blake2b(disk.as_json(_state(game)), digest_size=8).hexdigest()


def encode(game: Game) -> bytes:
    save = _state(game)
    content = game.world.content
    save.mods, save.data, save.likenesses = content.mods, content.digest, describe(content)
    save.recording, save.luck = game.recording, game.luck
    return gzip.compress(disk.as_json(save), compresslevel=1, mtime=0)


def decode(content: Content, packed: bytes, *, any_mods: bool = False) -> Game:
    try:
        unpacker = zlib.decompressobj(_GZIP)
        plain = unpacker.decompress(packed, MAX_UNPACKED + 1)
        if len(plain) > MAX_UNPACKED:
            raise SaveError("it is over the limit of 256 MiB for an unpacked save")
        if not unpacker.eof:
            raise SaveError("it is cut short")
        save = msgspec.json.decode(brought_up_to_date(plain, content), type=_Save)
        if not any_mods and (advice := missing_mods(save.mods, content)):
            raise MissingMod(f"it {advice}, or with --without-mods to go on as far as the data allows")
        return _revive(content, save)
    except SaveError:
        raise
    except Exception as error:  # a file can be wrong in more ways than could be listed
        raise _damaged(error) from None


def _damaged(error: Exception) -> SaveError:
    if isinstance(error, KeyError):
        return SaveError(f"it is damaged (it needs {printable(str(error))[:80]}, which is not in the data)")
    return SaveError(f"it is damaged ({printable(str(error))[:200]})")


def rehearse(game: Game) -> None:
    """Takes a copy of the run into every place that it has stored, and on by a day. Raises `SaveError`."""
    copy = decode(game.world.content, encode(game))
    run = copy.journey
    assert run
    try:
        for place_id in list(run.campaign.places.stored):
            arrival.revisit(run, place_id)
            rounds.start(run.world)
        run.pass_time(DAY)
        run.process_events(run.drain())
        View(copy).story.journal()
    except Exception as error:
        raise _damaged(error) from None


def brought_up_to_date(plain: bytes, content: Content) -> bytes:
    """The JSON of a save, in the current format."""
    if (found := msgspec.json.decode(plain, type=_Header).format) > FORMAT:
        raise SaveError(f"it is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade to open it")
    if found < 1:
        raise SaveError(f"it is damaged (there is no format {found})")
    for older in range(found, FORMAT):
        plain = msgspec.json.encode(MIGRATIONS[older](msgspec.json.decode(plain), content))
    return plain


def _revive(content: Content, save: _Save) -> Game:
    """Everything is opened now, so that a missing entry stops the load and never the game."""
    if save.data == content.digest:
        run, changes = Journey(save.campaign, restore(content, RULES, save.world)), list[str]()
    else:
        run, changes = open_run(content, save.likenesses, save.campaign, save.world)
    world = run.world
    for place in (world, *(restore(content, RULES, snapshot) for snapshot in save.campaign.places.stored.values())):
        _look_up_ids(place)
    game = Game(world, run, log=save.log)
    game.recording, game.luck = save.recording, save.luck
    game.last_fight = take_snapshot(world) if world.clock.fighting else None
    game.changes = [*_changes_of_mods(save.mods, content.mods), *changes]
    for change in game.changes:
        game.note(Line(change, "notice"))
    if events := run.drain():
        game.witness(events)
    view = View(game)
    view.status(view.me)
    view.story.journal()
    if view.story.conversation:
        view.story.scene()
    return game


def _changes_of_mods(then: Sequence[Mod], now: Sequence[Mod]) -> Iterator[str]:
    old_names, new_names = [mod.name for mod in then], [mod.name for mod in now]
    for name in old_names:
        if name not in new_names:
            yield printable(f"This run was played with the mod '{name}', and goes on without it.")
    old_order = [name for name in old_names if name in new_names]
    new_order = [name for name in new_names if name in old_names]
    if old_order != new_order:
        yield printable(
            f"The order of the mods has changed from {', '.join(old_order)} to {', '.join(new_order)}. "
            "Where two set the same thing, the later one wins."
        )


def _look_up_ids(world: World) -> None:
    for _, actor in world.each(Actor):
        world.content[Archetype][actor.ai]
    for _, carried in world.each(Kit):
        for item in carried.items:
            kit.definition(world.content, item)
            for load in item.rounds:
                world.content[Ammo][load]
