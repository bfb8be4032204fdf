"""The saves folder: one file for each character, and the one before it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from pathvalidate import sanitize_filename

from wildlands.content.catalog import Content
from wildlands.content.locations import CHECKOUT, encodable
from wildlands.content.problems import InputError, suggest
from wildlands.game.game import Game
from wildlands.game.log import epitaph
from wildlands.game.log.lines import Line
from wildlands.game.saves import disk, savefile
from wildlands.game.saves.recording import check_value
from wildlands.game.saves.savefile import MissingMod, SaveError

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_NAME = 24
_RECORDS = "fallen"
_CURRENT, _PREVIOUS = ".save", ".previous"
_LOCKS: dict[Path, "BaseFileLock"] = {}  # that this program holds


class Spoiled(SaveError):
    """The latest save cannot be opened, and the one before it can."""


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME or not name.isprintable():
        raise InputError(f"A name must be 1 to {MAX_NAME} printable characters.")
    return name


def _safe_stem(name: str) -> str:
    """The name, as a file can be called on any system. It cannot lead out of the folder."""
    undotted = encodable(name).replace(".", "_")  # a dot would hide the file, or begin a suffix
    return sanitize_filename(undotted + _CURRENT, replacement_text="_").removesuffix(_CURRENT)


def _old_stem(name: str) -> str:
    """What release 0.1.0 called the file."""
    return "".join(c if c.isalnum() or c in " -'" else "_" for c in name)


def _stems(name: str) -> tuple[str, ...]:
    """All that a run's file may be called, best first. A file that was copied by hand gives the run its own name."""
    return name, _safe_stem(name), _old_stem(name)


class SaveFolder:
    def __init__(self, path: Path | None = None, *, any_mods: bool = False) -> None:
        self._any_mods = any_mods
        self.path = path or (CHECKOUT or platformdirs.user_data_path("wildlands", appauthor=False)) / "saves"
        if self.path.is_file():
            raise InputError(f"'{self.path}' is a file. Saves need a folder.")
        self.settings, self.fights = self.path / "settings.toml", self.path / "fights"

    def _stem(self, name: str) -> str:
        """A run stays in the file that it has."""
        names = self.names()
        return next((stem for stem in _stems(name) if stem in names), _safe_stem(name))

    def _find(self, name: str) -> str | None:
        """The stem of the save that a player means by this name, in any letter case."""
        names = self.names()
        if self._stem(name) in names:
            return self._stem(name)
        folded = {stem.casefold(): stem for stem in names}
        return next((folded[stem.casefold()] for stem in _stems(name) if stem.casefold() in folded), None)

    def names(self) -> list[str]:
        """The latest first."""
        found = []
        for file in (file for suffix in (_CURRENT, _PREVIOUS) for file in self.path.glob(f"*{suffix}")):
            with suppress(OSError):  # another copy of the game may be renaming it
                found += [(-file.stat().st_mtime, file.stem)] * file.is_file()
        return list(dict.fromkeys(name for _, name in sorted(found)))

    def free_name(self, name: str) -> str:
        """A new run must never take the place of an old one."""
        return next(self._free_names(name))

    def _free_names(self, name: str) -> Iterator[str]:
        numbered = (name if n == 1 else f"{name[: MAX_NAME - 4]} {n}" for n in count(1))
        return (candidate for candidate in numbered if not self._is_taken(candidate))

    def _is_taken(self, name: str) -> bool:
        return self._find(name) is not None

    def _claim(self, name: str) -> bool:
        """Whether this program now has the run to itself. The system lets go for it if it dies."""
        import filelock  # slow to import, and not needed before the first frame of a new run

        path = self.path.absolute() / f".{self._stem(name).casefold()}.lock"
        if path not in _LOCKS:
            try:
                _LOCKS[path] = filelock.FileLock(path, thread_local=False).acquire(blocking=False).lock
            except filelock.Timeout:
                return False
            except (OSError, NotImplementedError):
                pass  # a folder that cannot be locked can still be played from
        return True

    def release(self) -> None:
        for path in [path for path in _LOCKS if path.parent == self.path.absolute()]:
            _LOCKS.pop(path).release()

    def write(self, game: Game) -> None:
        """At every moment of it, the new save or the old one is whole on the disk. Raises `SaveError`."""
        assert game.journey
        run = game.journey.campaign
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if not game.has_a_save:  # another copy of the game may have taken the name since it was chosen
                name = next(n for n in self._free_names(run.name) if self._claim(n) and not self._is_taken(n))
                if name != run.name:
                    game.note(
                        Line(f"There is already a run called {run.name}, so this one is saved as {name}.", "notice")
                    )
                run.name = name
            elif not self._claim(run.name):
                raise SaveError(f"Could not save: {run.name} is being played in another copy of the game.")
            stem = self._stem(run.name)
            disk.write_whole(
                self.path / (stem + _CURRENT), savefile.encode(game), backup=self.path / (stem + _PREVIOUS)
            )
            game.has_a_save = True
        except OSError as error:
            raise SaveError(f"Could not save in '{self.path}': {error.strerror}.") from None

    def verify(self, content: Content, name: str) -> Game:
        """Opens the latest save of this name, touching nothing. Raises `SaveError`."""
        return self._read(content, next(self._versions(name)))

    def load(self, content: Content, name: str) -> Game:
        """Raises `SaveError`; or `Spoiled`, if the save before it would open."""
        latest, *earlier = self._versions(name)
        if not self._claim(latest.stem):
            raise SaveError(f"{latest.stem} is being played in another copy of the game. Quit that one first.")
        try:
            game = self._read(content, latest)
        except SaveError as error:
            self.release()
            with suppress(SaveError):
                if earlier and not isinstance(error, MissingMod) and self._read(content, earlier[0]):
                    error = Spoiled(str(error))
            raise error from None
        assert game.journey
        if self._stem(game.journey.campaign.name) != latest.stem:
            game.journey.campaign.name = latest.stem  # a copied file is a run of its own
        game.has_a_save = True
        return game

    def load_previous(self, content: Content, name: str) -> Game:
        """Only if the latest cannot be opened. It goes on under a new name, so both files stay as they are."""
        try:
            return self.load(content, name)
        except Spoiled:
            return self._read(content, [*self._versions(name)][-1])

    def bury(self, game: Game) -> None:
        """Leaves a finished run's record in place of its save. Raises `SaveError`.

        The save goes last, so whatever goes wrong, the player is left with one or the other.
        """
        assert game.journey
        run, folder = game.journey.campaign, self.path / _RECORDS
        file = folder / f"{_safe_stem(run.name)}, seed {run.seed}, {run.seconds} s.txt"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            disk.sync_folder(self.path)  # the folder of records may be new
            disk.write_whole(file, encodable(epitaph.write(game)).encode("utf-8"))
            if game.recording:
                game.recording.last_check = check_value(game.world)
                disk.write_whole(file.with_suffix(".recording"), disk.as_json(game.recording))
        except OSError as error:
            raise SaveError(f"Could not write the record of {run.name} in '{folder}': {error.strerror}.") from None
        if game.has_a_save:
            self.discard(run.name)
            game.has_a_save = False

    def records(self) -> list[str]:
        """The latest first. Any that cannot be read is passed over."""
        found = []
        for file in (self.path / _RECORDS).glob("*.txt"):
            with suppress(OSError):
                found.append((file.stat().st_mtime, file.read_text(encoding="utf-8", errors="replace").strip()))
        return [text for _, text in sorted(found, reverse=True) if text]

    def discard(self, name: str) -> None:
        stem = self._stem(name)
        for suffix in (_PREVIOUS, _CURRENT):
            try:
                (self.path / (stem + suffix)).unlink(missing_ok=True)
            except OSError as error:
                raise SaveError(f"Could not remove the save of {name}: {error.strerror}.") from None

    def _versions(self, name: str) -> Iterator[Path]:
        stem = self._find(name)
        if stem is None:
            names = self.names()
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
