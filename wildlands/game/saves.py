"""The saves folder: one file for each character, and the one before it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
import platformdirs

from wildlands.content.catalog import Content
from wildlands.content.locations import CHECKOUT
from wildlands.content.problems import InputError, suggest
from wildlands.game import epitaph, savefile
from wildlands.game.game import Game
from wildlands.game.lines import Line
from wildlands.game.recording import check_value
from wildlands.game.savefile import MissingMod, SaveError

MAX_NAME = 24
_RECORDS = "fallen"
_CURRENT, _PREVIOUS, _UNFINISHED, _DAMAGED = ".save", ".previous", ".unfinished", ".damaged"


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME or not name.isprintable():
        raise InputError(f"A name must be 1 to {MAX_NAME} printable characters.")
    return name


def _stem(name: str) -> str:
    """Only what is safe in a file name everywhere, so that no name can lead out of the folder."""
    return "".join(c if c.isalnum() or c in " -'" else "_" for c in name)


class SaveFolder:
    def __init__(self, path: Path | None = None, *, any_mods: bool = False) -> None:
        self._any_mods = any_mods
        self.path = path or (CHECKOUT or platformdirs.user_data_path("wildlands", appauthor=False)) / "saves"
        if self.path.is_file():
            raise InputError(f"'{self.path}' is a file. Saves need a folder.")
        self.settings, self.fights = self.path / "settings.toml", self.path / "fights"

    def _file(self, name: str, suffix: str = _CURRENT) -> Path:
        return self.path / (_stem(name) + suffix)

    def names(self) -> list[str]:
        """The latest first."""
        files = [file for suffix in (_CURRENT, _PREVIOUS) for file in self.path.glob(f"*{suffix}") if file.is_file()]
        return list(dict.fromkeys(file.stem for file in sorted(files, key=lambda file: -file.stat().st_mtime)))

    def free_name(self, name: str) -> str:
        """A new run must never take the place of an old one."""
        taken = {name.casefold() for name in self.names()}
        numbered = (name if n == 1 else f"{name[: MAX_NAME - 4]} {n}" for n in count(1))
        return next(candidate for candidate in numbered if _stem(candidate).casefold() not in taken)

    def write(self, game: Game) -> None:
        """At every moment of it, the new save or the old one is whole on the disk. Raises `SaveError`."""
        assert game.journey
        name = game.journey.campaign.name
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self._file(name, _UNFINISHED).open("wb") as file:
                file.write(savefile.encode(game))
                file.flush()
                os.fsync(file.fileno())
            if self._file(name).exists():
                self._file(name).replace(self._file(name, _PREVIOUS))
            self._file(name, _UNFINISHED).replace(self._file(name))
        except OSError as error:
            raise SaveError(f"Could not save in '{self.path}': {error.strerror}.") from None

    def verify(self, content: Content, name: str) -> Game:
        """Opens the latest save of this name, touching nothing. Raises `SaveError`."""
        return self._read(content, next(self._versions(name)))

    def load(self, content: Content, name: str) -> Game:
        """Falls back on the save before if the latest cannot be opened, and keeps the bad file aside."""
        latest, *earlier = self._versions(name)
        try:
            game = self._read(content, latest)
        except SaveError as error:
            if not earlier or isinstance(error, MissingMod):
                raise
            try:
                game = self._read(content, earlier[0])
                latest.replace(latest.with_suffix(_DAMAGED))
            except (SaveError, OSError):
                raise error from None
            game.note(Line(f"{error} It is kept as {latest.stem}{_DAMAGED}. This is the save before it.", "bad"))
        assert game.journey
        if _stem(game.journey.campaign.name) != latest.stem:
            game.journey.campaign.name = latest.stem  # a copied file is a run of its own
        return game

    def bury(self, game: Game) -> None:
        """Leaves a finished run's record in place of its save. Raises `SaveError`."""
        assert game.journey
        run, folder = game.journey.campaign, self.path / _RECORDS
        try:
            folder.mkdir(parents=True, exist_ok=True)
            file = folder / f"{_stem(run.name)}, seed {run.seed}, {run.seconds} s.txt"
            file.write_text(epitaph.write(game), encoding="utf-8")
            if game.recording:
                game.recording.last_check = check_value(game.world)
                file.with_suffix(".recording").write_bytes(msgspec.json.encode(game.recording))
        except OSError as error:
            raise SaveError(f"Could not write the record of {run.name} in '{folder}': {error.strerror}.") from None
        finally:
            self.discard(run.name)

    def records(self) -> list[str]:
        """The latest first. Any that cannot be read is passed over."""
        found = []
        for file in (self.path / _RECORDS).glob("*.txt"):
            with suppress(OSError):
                found.append((file.stat().st_mtime, file.read_text(encoding="utf-8", errors="replace").strip()))
        return [text for _, text in sorted(found, reverse=True) if text]

    def discard(self, name: str) -> None:
        for suffix in (_PREVIOUS, _CURRENT):
            try:
                self._file(name, suffix).unlink(missing_ok=True)
            except OSError as error:
                raise SaveError(f"Could not remove the save of {name}: {error.strerror}.") from None

    def _versions(self, name: str) -> Iterator[Path]:
        names = self.names()
        stem = name if name in names else next((n for n in names if n.casefold() == _stem(name).casefold()), None)
        if stem is None:
            raise SaveError(
                f"There is no save called '{name}' in '{self.path}'. {suggest(name, names) if names else ''}"
            )
        return filter(Path.is_file, (self.path / (stem + suffix) for suffix in (_CURRENT, _PREVIOUS)))

    def _read(self, content: Content, path: Path) -> Game:
        try:
            with path.open("rb") as file:
                return savefile.decode(content, file.read(savefile.MAX_UNPACKED), any_mods=self._any_mods)
        except OSError as error:
            raise SaveError(f"Cannot read '{path}': {error.strerror}.") from None
        except SaveError as error:
            raise type(error)(f"Cannot open '{path.name}': {str(error).rstrip('.')}.".replace("?.", "?")) from None
