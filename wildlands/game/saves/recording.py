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
from wildlands.content.problems import InputError, printable
from wildlands.game.saves import disk
from wildlands.sim.commands import Command
from wildlands.sim.components import Actor
from wildlands.sim.world import World

FORMAT = 1
_MOST_BYTES = 256 * 2**20


class RunOrigin(Struct, frozen=True, tag="run"):
    seed: int
    name: str
    background: str | None = None
    at: str | None = None
    mode: Mode = "normal"
    kit: str | None = None  # the background whose gear a custom character takes
    stages: tuple[str, ...] = ()  # these three are a head start, for trying a quest
    level: int = 1
    gear: tuple[str, ...] = ()


class FightOrigin(Struct, frozen=True, tag="fight"):
    seed: int
    scenario: str
    rules: str | None = None
    settings: tuple[str, ...] = ()
    squads: tuple[str, ...] = ()  # of a skirmish
    played: bool = True  # or else the AI had every side, and its commands are recorded too


class Given(Struct, array_like=True, tag="command"):
    name: str
    fields: dict[str, Any]
    check: int  # of the world just before


class Reloaded(Struct, array_like=True, tag="reloaded"):
    files: list[str]


class _Header(Struct):
    format: int


class Recording(_Header):
    origin: RunOrigin | FightOrigin
    mods: tuple[Mod, ...]
    digest: str  # of the data, as it began
    scenario: str = ""  # the text of its file, so that a recording is a whole bug report
    steps: list[Given | Reloaded] = []
    last_check: int | None = None  # once it is over

    def add(self, world: World, command: Command) -> None:
        self.steps.append(Given(command.stored_as, msgspec.to_builtins(command), check_value(world)))


def start(content: Content, origin: RunOrigin | FightOrigin, scenario: str = "") -> Recording:
    return Recording(FORMAT, origin, content.mods, content.digest, scenario)


def check_value(world: World) -> int:
    """Cheap, but two games that have parted ways will not share it for long."""
    people = [(entity, world.where(entity), actor.state) for entity, actor in world.each(Actor)]
    dice = world.streams["combat"].state[-4:] if "combat" in world.streams else b""
    return zlib.crc32(dice + struct.pack("<q", world.clock.round) + repr(people).encode())


def command_kinds() -> dict[str, type[Command]]:
    """Every kind of command, by its name in a recording."""
    kinds = (*Command.__subclasses__(), *Order.__subclasses__())
    return {kind.stored_as: kind for kind in kinds if kind is not Order}


def command_of(step: Given) -> Command:
    try:
        return msgspec.convert(step.fields, command_kinds()[step.name])
    except (KeyError, msgspec.ValidationError):
        raise InputError(f"The recording has a command that cannot be read: {printable(step.name)}.") from None


def missing_mods(wanted: Sequence[Mod], content: Content) -> str | None:
    """What to do about it, if some are."""
    absent = [mod for mod in wanted if mod.name not in [each.name for each in content.mods]]
    names = " and ".join(f"'{mod.name}'" for mod in absent)
    flags = " ".join(f'--data "{mod.path}"' for mod in wanted)
    return (
        printable(f"was played with the mod{'s' * (len(absent) > 1)} {names}. Start with {flags}") if absent else None
    )


def write(recording: Recording, path: Path) -> None:
    try:
        path.write_bytes(disk.as_json(recording))
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None


def read(path: Path) -> Recording:
    try:
        with path.open("rb") as file:
            raw = file.read(_MOST_BYTES + 1)
        if len(raw) > _MOST_BYTES:
            raise InputError(f"'{path}' is over the limit of 256 MiB for a recording.")
        if (found := msgspec.json.decode(raw, type=_Header).format) != FORMAT:
            raise InputError(f"'{path}' is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade it.")
        return msgspec.json.decode(raw, type=Recording)
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise InputError(f"'{path}' is not a recording, or is damaged: {printable(str(error))}.") from None
