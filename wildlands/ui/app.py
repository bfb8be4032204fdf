"""The stack of screens, and the loop that draws them and hands them keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tcod.console import Console

from wildlands.content.catalog import Content
from wildlands.game.saves import SaveFolder
from wildlands.ui.pane import Pane
from wildlands.ui.presenters.presenter import QUIT, RESIZE, Pointer, Presenter
from wildlands.ui.theme import THEME

LEAST_SIZE = (80, 24)
_LOOK_EVERY = 1.0  # seconds


class Screen:
    overlay = False  # drawn over the screen beneath it
    mouse = False  # it wants to be told of the pointer

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, pane: Pane) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def point(self, pointer: Pointer) -> None:
        pass

    def delay(self) -> float | None:
        """Seconds until `tick`, if the screen has something to do by itself."""
        return None

    def tick(self) -> None:
        pass

    def idle(self) -> None:
        """Called once a frame is on show: the time for slow work."""

    def leave(self) -> None:
        """The program is about to end."""

    def close(self) -> None:
        self.app.screens.remove(self)


class App:
    def __init__(
        self,
        content: Content,
        saves: SaveFolder,
        presenter: Presenter,
        home: "Callable[[App], Screen] | None" = None,
        mods: Sequence[Path] = (),
    ) -> None:
        self.content = content
        self.mods = mods
        self.saves = saves
        self.presenter = presenter
        self.home = home  # where to go when a game is over
        self.screens: list[Screen] = []
        self.trying = False  # games are the editor's trials
        self.look_for_changes: Callable[[], bool] | None = None  # returns whether there were any
        self.farewell = ""  # printed once the terminal has been handed back

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def replace_all(self, screen: Screen) -> None:
        self.screens[:] = [screen]

    def end_game(self) -> None:
        self.quit()
        if self.home:
            self.open(self.home(self))

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().leave()

    def frame(self) -> Console:
        console = Console(*self.presenter.size())
        pane = Pane.of(console).fill(THEME.void)
        if pane.width < LEAST_SIZE[0] or pane.height < LEAST_SIZE[1]:
            pane.paragraph("Wildlands needs {}x{}. This screen is {}x{}.".format(*LEAST_SIZE, pane.width, pane.height))
            return console
        bottom = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        for screen in self.screens[bottom:]:
            if screen.overlay:
                pane.dim()
            screen.draw(Pane.of(console))
        return console

    def run(self) -> None:
        while self.screens:
            self.presenter.show(self.frame())
            for screen in self.screens:
                screen.idle()
            self.presenter.track_pointer(self.screens[-1].mouse)
            key = self._wait(self.screens[-1].delay())
            if key is None:
                self.screens[-1].tick()
            elif key == QUIT:
                self.quit()
            elif isinstance(key, Pointer):
                self.screens[-1].point(key)
            elif key != RESIZE:
                self.screens[-1].press(key)

    def _wait(self, seconds: float | None) -> str | Pointer | None:
        if seconds is not None or not self.look_for_changes:
            return self.presenter.wait(seconds)
        while (key := self.presenter.wait(_LOOK_EVERY)) is None:
            if self.look_for_changes():
                return RESIZE
        return key
