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
from wildlands.game.log_memory import LogMemory
from wildlands.game.luck import Luck
from wildlands.game.recap import Beat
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
    """A save cannot be written or opened. The message says why, in words for the player."""


class MissingMod(SaveError):
    """The save is sound, but it was played with a mod that is not loaded."""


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
    log_memory: LogMemory | None = None
    walk: Beat | None = None  # one that the party is watching, and that the log has yet to tell of


def _state(game: Game) -> _Save:
    assert game.journey, "a scenario is not saved"
    world = take_snapshot(game.world)
    return _Save(FORMAT, game.journey.campaign, world, list(game.log), log_memory=game.log_memory, walk=game.recap.walk)


def digest(game: Game) -> str:
    """Returns a fingerprint that is the same for two games exactly when they would go on alike."""
    return blake2b(disk.as_json(_state(game)), digest_size=8).hexdigest()


def encode(game: Game) -> bytes:
    """Returns the bytes of a save file for a campaign."""
    save = _state(game)
    content = game.world.content
    save.mods = content.mods
    save.data = content.digest
    save.likenesses = describe(content)
    save.recording = game.recording
    save.luck = game.luck
    # The lightest compression keeps autosaves quick. With no timestamp, equal games give equal bytes.
    return gzip.compress(disk.as_json(save), compresslevel=1, mtime=0)


def decode(content: Content, packed: bytes, *, any_mods: bool = False) -> Game:
    """Opens the bytes of a save file. Raises `SaveError`. With `any_mods`, a missing mod does not stop it."""
    try:
        unpacker = zlib.decompressobj(_GZIP)
        plain = unpacker.decompress(packed, MAX_UNPACKED + 1)
        if len(plain) > MAX_UNPACKED:
            raise SaveError("it is over the limit of 256 MiB for an unpacked save")
        if not unpacker.eof:
            raise SaveError("it is cut short")
        save = msgspec.json.decode(upgrade_format(plain, content), type=_Save)
        advice = missing_mods(save.mods, content)
        if advice and not any_mods:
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


def upgrade_format(plain: bytes, content: Content) -> bytes:
    """Returns the JSON of a save in the current format. Raises `SaveError` if its format is unknown."""
    found = msgspec.json.decode(plain, type=_Header).format
    if found > FORMAT:
        raise SaveError(f"it is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade to open it")
    if found < 1:
        raise SaveError(f"it is damaged (there is no format {found})")
    for older in range(found, FORMAT):
        migrate = MIGRATIONS[older]
        migrated = migrate(msgspec.json.decode(plain), content)
        plain = msgspec.json.encode(migrated)
    return plain


def _revive(content: Content, save: _Save) -> Game:
    """Makes a game from a save. All of it is opened now, so that a missing entry stops the load and not the game."""
    if save.data == content.digest:
        run = Journey(save.campaign, restore(content, RULES, save.world))
        changes: list[str] = []
    else:
        run, changes = open_run(content, save.likenesses, save.campaign, save.world)
    world = run.world
    _look_up_ids(world)
    for snapshot in save.campaign.places.stored.values():
        _look_up_ids(restore(content, RULES, snapshot))
    game = Game(world, run, log=save.log)
    game.recording = save.recording
    game.luck = save.luck
    game.log_memory = save.log_memory or game.log_memory
    if save.walk:
        game.recap.resume(save.walk)
    game.last_fight = take_snapshot(world) if world.clock.fighting else None
    game.changes = [*_changes_of_mods(save.mods, content.mods), *changes]
    for change in game.changes:
        game.note(Line(change, "notice"))
    if events := run.drain():
        game.witness(events)
    _try_first_view(game)
    return game


def _try_first_view(game: Game) -> None:
    """Asks for what the first frame will show, and so raises now whatever that would raise."""
    view = View(game)
    view.status(view.me)
    view.story.journal()
    if view.story.conversation:
        view.story.scene()


def _changes_of_mods(then: Sequence[Mod], now: Sequence[Mod]) -> Iterator[str]:
    old_names = [mod.name for mod in then]
    new_names = [mod.name for mod in now]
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
    """Raises `KeyError` if a world names an AI, an item or ammunition that is not in the data."""
    for _, actor in world.each(Actor):
        world.content[Archetype][actor.ai]
    for _, carried in world.each(Kit):
        for item in carried.items:
            kit.definition(world.content, item)
            for load in item.rounds:
                world.content[Ammo][load]
