"""The player's best at each mission. Each has a small file of its own, so that harm to one costs no other."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from wildlands.game.saves import disk
from wildlands.game.saves.savefile import SaveError


class MissionRecord(Struct):
    """The best of all the wins of one mission. The medals need not come from the same one."""

    rounds: int  # of the quickest
    medals: list[str] = []


def read(file: Path) -> MissionRecord | None:
    """Returns a mission's record, or None if it has not been won or the file cannot be read."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=MissionRecord)
    except (OSError, msgspec.MsgspecError, UnicodeError):
        return None


def add_win(file: Path, rounds: int, medals: Iterable[str]) -> None:
    """Adds a win to a mission's record. A file that cannot be read is kept beside the new one. Raises `SaveError`."""
    old = read(file)
    best = old or MissionRecord(rounds)
    new = MissionRecord(min(best.rounds, rounds), sorted({*best.medals, *medals}))
    if new == old:
        return
    backup = None if old else file.with_suffix(".damaged")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(file, disk.as_json(new), backup=backup)
    except OSError as error:
        raise SaveError(f"Could not record the win in '{file.parent}': {error.strerror}.") from None
