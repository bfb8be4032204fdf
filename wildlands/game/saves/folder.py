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
_CURRENT = ".save"
_PREVIOUS = ".previous"
_ROOM_FOR_NUMBER = 4  # characters cut from a long name, so that a number can be added to it
_LOCKS: dict[Path, "BaseFileLock"] = {}  # that this program holds


class Spoiled(SaveError):
    """The latest save cannot be opened, and the one before it can."""


def check_name(name: str) -> str:
    """Returns a hero's name with its spaces tidied. Raises `InputError` if it is empty, long or unprintable."""
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME or not name.isprintable():
        raise InputError(f"A name must be 1 to {MAX_NAME} printable characters.")
    return name


def _safe_stem(name: str) -> str:
    """Returns a file name for a run that is valid on any system, and cannot lead out of the folder."""
    undotted = encodable(name).replace(".", "_")  # a dot would hide the file, or begin a suffix
    return sanitize_filename(undotted + _CURRENT, replacement_text="_").removesuffix(_CURRENT)


def _old_stem(name: str) -> str:
    """Returns what release 0.1.0 called the file."""
    return "".join(c if c.isalnum() or c in " -'" else "_" for c in name)


def _stems(name: str) -> tuple[str, ...]:
    """Returns all that a run's file may be called, best first. A file copied by hand gives the run its own name."""
    return name, _safe_stem(name), _old_stem(name)


class SaveFolder:
    """Saves and loads runs by name. A run is locked while it is played, so two copies of the game cannot share it."""

    def __init__(self, path: Path | None = None, *, any_mods: bool = False) -> None:
        self._any_mods = any_mods
        self.path = path or (CHECKOUT or platformdirs.user_data_path("wildlands", appauthor=False)) / "saves"
        if self.path.is_file():
            raise InputError(f"'{self.path}' is a file. Saves need a folder.")
        self.settings = self.path / "settings.toml"
        self.fights = self.path / "fights"

    def mission_record(self, scenario_id: str) -> Path:
        """Returns the file that holds the player's best at a mission. It need not exist."""
        return self.path / "missions" / f"{_safe_stem(scenario_id)}.json"

    def _stem(self, name: str) -> str:
        """Returns the stem of a run's file. A run that has a file stays in it."""
        names = self.names()
        return next((stem for stem in _stems(name) if stem in names), _safe_stem(name))

    def _find(self, name: str) -> str | None:
        """Returns the stem of the save that a player means by this name, in any letter case."""
        names = self.names()
        exact = self._stem(name)
        if exact in names:
            return exact
        by_folded_name = {stem.casefold(): stem for stem in names}
        for stem in _stems(name):
            if stem.casefold() in by_folded_name:
                return by_folded_name[stem.casefold()]
        return None

    def names(self) -> list[str]:
        """Returns the names of the saved runs, with the latest first."""
        found = []
        for suffix in (_CURRENT, _PREVIOUS):
            for file in self.path.glob(f"*{suffix}"):
                with suppress(OSError):  # Another copy of the game may be renaming it.
                    if file.is_file():
                        found.append((-file.stat().st_mtime, file.stem))
        return list(dict.fromkeys(name for _, name in sorted(found)))

    def free_name(self, name: str) -> str:
        """Returns the name, with a number added if it is taken. A new run must never replace an old one."""
        return next(self._free_names(name))

    def _free_names(self, name: str) -> Iterator[str]:
        if not self._is_taken(name):
            yield name
        for number in count(2):
            numbered = f"{name[: MAX_NAME - _ROOM_FOR_NUMBER]} {number}"
            if not self._is_taken(numbered):
                yield numbered

    def _is_taken(self, name: str) -> bool:
        return self._find(name) is not None

    def _claim(self, name: str) -> bool:
        """Tries to lock a run, and says whether this program has it. The lock is freed if the program dies."""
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
        """Unlocks every run of this folder that this program holds."""
        for path in [path for path in _LOCKS if path.parent == self.path.absolute()]:
            _LOCKS.pop(path).release()

    def write(self, game: Game) -> None:
        """Saves a run. At every moment the new save or the old one is whole on the disk. Raises `SaveError`."""
        assert game.journey
        run = game.journey.campaign
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if not game.has_a_save:
                # Another copy of the game may have taken the name since it was chosen.
                name = self._claim_free_name(run.name)
                if name != run.name:
                    notice = f"There is already a run called {run.name}, so this one is saved as {name}."
                    game.note(Line(notice, "notice"))
                run.name = name
            elif not self._claim(run.name):
                raise SaveError(f"Could not save: {run.name} is being played in another copy of the game.")
            current, previous = self._files(self._stem(run.name))
            disk.write_whole(current, savefile.encode(game), backup=previous)
            game.has_a_save = True
        except OSError as error:
            raise SaveError(f"Could not save in '{self.path}': {error.strerror}.") from None

    def _claim_free_name(self, wanted: str) -> str:
        # Each name is checked again once it is locked, in case it was taken in between.
        return next(name for name in self._free_names(wanted) if self._claim(name) and not self._is_taken(name))

    def _files(self, stem: str) -> tuple[Path, Path]:
        """Returns the paths of a run's latest save and of the one before it, which need not exist."""
        return self.path / (stem + _CURRENT), self.path / (stem + _PREVIOUS)

    def verify(self, content: Content, name: str) -> Game:
        """Opens the latest save of this name, touching nothing. Raises `SaveError`."""
        return self._read(content, self._versions(name)[0])

    def load(self, content: Content, name: str) -> Game:
        """Locks a run and opens its latest save. Raises `SaveError`, or `Spoiled` if the one before it would open."""
        latest, *earlier = self._versions(name)
        if not self._claim(latest.stem):
            raise SaveError(f"{latest.stem} is being played in another copy of the game. Quit that one first.")
        try:
            game = self._read(content, latest)
        except SaveError as error:
            self.release()
            if earlier and not isinstance(error, MissingMod) and self._opens(content, earlier[0]):
                raise Spoiled(str(error)) from None
            raise
        assert game.journey
        if self._stem(game.journey.campaign.name) != latest.stem:
            game.journey.campaign.name = latest.stem  # a copied file is a run of its own
        game.has_a_save = True
        return game

    def load_previous(self, content: Content, name: str) -> Game:
        """Opens the save before the latest, but only if the latest cannot be opened.

        The run then goes on under a new name, so both files stay as they are.
        """
        try:
            return self.load(content, name)
        except Spoiled:
            return self._read(content, self._versions(name)[-1])

    def bury(self, game: Game) -> None:
        """Leaves a finished run's record in place of its save. Raises `SaveError`.

        The save goes last, so whatever goes wrong, the player is left with one or the other.
        """
        assert game.journey
        run = game.journey.campaign
        folder = self.path / _RECORDS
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
        """Returns the text of each finished run's record, latest first. Any that cannot be read is passed over."""
        found = []
        for file in (self.path / _RECORDS).glob("*.txt"):
            with suppress(OSError):
                found.append((file.stat().st_mtime, file.read_text(encoding="utf-8", errors="replace").strip()))
        return [text for _, text in sorted(found, reverse=True) if text]

    def discard(self, name: str) -> None:
        """Deletes both saves of a run. Raises `SaveError`."""
        current, previous = self._files(self._stem(name))
        try:
            # The older goes first, so that a failure cannot leave it to pass for the latest.
            previous.unlink(missing_ok=True)
            current.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"Could not remove the save of {name}: {error.strerror}.") from None

    def _versions(self, name: str) -> list[Path]:
        """Returns those of a run's saves that exist, latest first. Raises `SaveError` if there is no such run."""
        stem = self._find(name)
        if stem is None:
            names = self.names()
            suggestion = suggest(name, names) if names else ""
            raise SaveError(f"There is no save called '{name}' in '{self.path}'. {suggestion}")
        return [file for file in self._files(stem) if file.is_file()]

    def _opens(self, content: Content, path: Path) -> bool:
        try:
            self._read(content, path)
        except SaveError:
            return False
        return True

    def _read(self, content: Content, path: Path) -> Game:
        try:
            with path.open("rb") as file:
                return savefile.decode(content, file.read(savefile.MAX_UNPACKED), any_mods=self._any_mods)
        except OSError as error:
            raise SaveError(f"Cannot read '{path}': {error.strerror}.") from None
        except SaveError as error:
            reason = str(error).rstrip(".")
            message = f"Cannot open '{path.name}': {reason}.".replace("?.", "?")  # The reason may be a question.
            raise type(error)(message) from None
