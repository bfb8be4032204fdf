"""A recording: how a game began, and every command since, each with a check value. It is JSON, and runs no code."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from wildlands.campaign.modes import Mode
from wildlands.campaign.orders import Order
from wildlands.content.catalog import Content, Mod
from wildlands.content.kinds.scenario import Policy
from wildlands.content.problems import InputError, printable
from wildlands.game.saves import disk
from wildlands.sim.commands import Command
from wildlands.sim.components import Actor
from wildlands.sim.world import World

FORMAT = 1
_MOST_BYTES = 256 * 2**20


class RunOrigin(Struct, frozen=True, tag="run"):
    """All that is needed to begin the same run again."""

    seed: int
    name: str
    background: str | None = None
    at: str | None = None
    mode: Mode = "normal"
    kit: str | None = None  # the background whose gear a custom character takes
    stages: tuple[str, ...] = ()  # these three are a head start, for trying a quest
    level: int = 1
    gear: tuple[str, ...] = ()
    opening: str | None = None


class FightOrigin(Struct, frozen=True, tag="fight"):
    """All that is needed to set the same scenario up again."""

    seed: int
    scenario: str
    rules: str | None = None
    settings: tuple[str, ...] = ()
    squads: tuple[str, ...] = ()  # of a skirmish
    played: bool = True  # or else the AI had every side, and its commands are recorded too
    policy: Policy = "ai"  # how it played the first side, if it did


class Given(Struct, array_like=True, tag="command"):
    """One command in a recording."""

    name: str
    fields: dict[str, Any]
    check: int  # of the world just before


class Reloaded(Struct, array_like=True, tag="reloaded"):
    """Marks the point in a recording where data files were changed. A replay cannot go past it."""

    files: list[str]


class _Header(Struct):
    format: int


class Recording(_Header):
    """A game's origin, the data that it was played with, and its commands in order."""

    origin: RunOrigin | FightOrigin
    mods: tuple[Mod, ...]
    digest: str  # of the data, as it began
    scenario: str = ""  # the text of its file, so that a recording is a whole bug report
    steps: list[Given | Reloaded] = []
    last_check: int | None = None  # once it is over

    def add(self, world: World, command: Command) -> None:
        """Records a command. Call it before the command is carried out, while the world is still unchanged."""
        self.steps.append(Given(command.stored_as, msgspec.to_builtins(command), check_value(world)))


def start(content: Content, origin: RunOrigin | FightOrigin, scenario: str = "") -> Recording:
    """Returns a recording with no commands yet. `scenario` is the text of the scenario's file, if there is one."""
    return Recording(FORMAT, origin, content.mods, content.digest, scenario)


def check_value(world: World) -> int:
    """Returns a checksum of the world. It is cheap, but two games that have diverged will not share it for long."""
    people = [(entity, world.where(entity), actor.state) for entity, actor in world.each(Actor)]
    dice = world.streams["combat"].state[-4:] if "combat" in world.streams else b""
    return zlib.crc32(dice + struct.pack("<q", world.clock.round) + repr(people).encode())


def command_kinds() -> dict[str, type[Command]]:
    """Returns every kind of command, by its name in a recording."""
    kinds = (*Command.__subclasses__(), *Order.__subclasses__())
    return {kind.stored_as: kind for kind in kinds if kind is not Order}


def command_of(step: Given) -> Command:
    """Rebuilds a recorded command. Raises `InputError` if it cannot be read."""
    try:
        return msgspec.convert(step.fields, command_kinds()[step.name])
    except (KeyError, msgspec.ValidationError):
        raise InputError(f"The recording has a command that cannot be read: {printable(step.name)}.") from None


def missing_mods(wanted: Sequence[Mod], content: Content) -> str | None:
    """Says which of the wanted mods are not loaded and how to load them, or returns None if all are.

    The words lack a subject, which the caller puts in front.
    """
    loaded = {mod.name for mod in content.mods}
    absent = [mod for mod in wanted if mod.name not in loaded]
    if not absent:
        return None
    noun = "mods" if len(absent) > 1 else "mod"
    names = " and ".join(f"'{mod.name}'" for mod in absent)
    flags = " ".join(f'--data "{mod.path}"' for mod in wanted)
    return printable(f"was played with the {noun} {names}. Start with {flags}")


def write(recording: Recording, path: Path) -> None:
    """Writes a recording to a file, as JSON. Raises `InputError`."""
    try:
        path.write_bytes(disk.as_json(recording))
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None


def read(path: Path) -> Recording:
    """Reads a recording from a file. Raises `InputError` if it is missing, too big, damaged or in another format."""
    try:
        with path.open("rb") as file:
            raw = file.read(_MOST_BYTES + 1)
        if len(raw) > _MOST_BYTES:
            raise InputError(f"'{path}' is over the limit of 256 MiB for a recording.")
        found = msgspec.json.decode(raw, type=_Header).format
        if found != FORMAT:
            raise InputError(f"'{path}' is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade it.")
        return msgspec.json.decode(raw, type=Recording)
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise InputError(f"'{path}' is not a recording, or is damaged: {printable(str(error))}.") from None
