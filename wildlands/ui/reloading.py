"""Takes up data files as they are saved."""

from contextlib import suppress
from pathlib import Path

from wildlands.arena import origins
from wildlands.content.loading.files import find_mod, is_data_file, stamps
from wildlands.content.locations import CHECKOUT, DATA
from wildlands.content.problems import InputError, printable
from wildlands.game import data
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import App, Screen
from wildlands.ui.screens.pages import notice_page
from wildlands.ui.screens.play import PlayScreen

Stamps = dict[str, tuple[int, int]]  # when each file was last changed, and its size


def _stamps(source: Path) -> Stamps:
    found: Stamps = {}
    with suppress(OSError):  # an editor may take a file away for a moment as it saves
        if source.is_dir():
            found = {name: (time, size) for name, time, size in stamps(source) if is_data_file(name)}
        else:
            status = source.stat()
            found = {str(source): (status.st_mtime_ns, status.st_size)}
    return found


class Reloader:
    """Watches the mods, the scenario in play and, in a checkout, the shipped data."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._stamps = self._read_stamps()
        self._pending: dict[Path, None] = {}  # changed, and not yet taken up
        self._complaint: Screen | None = None

    def _playing(self) -> PlayScreen | None:
        return next((screen for screen in self._app.screens if isinstance(screen, PlayScreen)), None)

    def _read_stamps(self) -> dict[Path, Stamps]:
        sources = [DATA] if CHECKOUT else []
        sources += map(find_mod, self._app.mods)
        playing = self._playing()
        recording = playing.session.game.recording if playing else None
        if recording and isinstance(recording.origin, FightOrigin):
            sources.append(Path(recording.origin.scenario))
        return {source: _stamps(source) for source in sources}

    def __call__(self) -> bool:
        """Returns whether there is something new to show."""
        before = self._stamps
        self._stamps = self._read_stamps()
        changed: set[Path] = set()
        for source, now in self._stamps.items():
            if source in before:  # A source that is newly watched has not changed.
                differences = now.items() ^ before[source].items()
                changed.update(Path(file) for file, _ in differences)
        if changed:
            self._pending |= dict.fromkeys(sorted(changed))
            self._reload()
        return bool(changed)

    def _reload(self) -> None:
        app = self._app
        playing = self._playing()
        if self._complaint in app.screens:
            app.screens.remove(self._complaint)
        if any(file.is_relative_to(DATA) for file in self._pending):
            data.forget()
        try:
            content = data.loader(app.mods).content()
            if playing and not playing.session.game.outcome:
                names = [printable(file.name) for file in self._pending]
                game = origins.reload_data(playing.session.game, app.mods, names)
                app.replace_all(PlayScreen(app, game))
        except InputError as error:
            self._complaint = notice_page(app, "The old data is still in use", str(error))
            app.open(self._complaint)
        else:
            app.content = content
            self._pending = {}
