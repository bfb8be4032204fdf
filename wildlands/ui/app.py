"""The stack of screens, and the loop that draws them and hands them keys."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tcod.console import Console

from wildlands.content.catalog import Content
from wildlands.content.problems import InputError
from wildlands.game.game import Game
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui import settings as stored
from wildlands.ui.keys import EXPLAIN, Keymap
from wildlands.ui.manual import Manual
from wildlands.ui.presenters.presenter import QUIT, RESIZE, SUSPEND, Input, Pasted, Pointer, Presenter
from wildlands.ui.settings import Settings
from wildlands.ui.widgets import ascii_only
from wildlands.ui.widgets.markup import Markup
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

LEAST_SIZE = (80, 24)
_LOOK_EVERY = 1.0  # seconds
_NOTE_WIDTH = 44
_BUTTONS = {"other": "esc", "wheel up": "up", "wheel down": "down"}


class Screen:
    overlay = False  # drawn over the screen beneath it
    typing = False  # every printable key is text
    takes_text = False  # it has a line to type into, and so to paste into
    playing = False  # it shows the map, and goes by the player's own keys

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, pane: Pane) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def point(self, pointer: Pointer) -> None:
        """By default the mouse works whatever the last frame offered."""
        spot, key = self.app.markup.spot_at(pointer.x, pointer.y), _BUTTONS.get(pointer.act)
        if spot and pointer.act in ("move", "drag", "press"):
            key = spot.act(pointer.x - spot.area.left, pointer.y - spot.area.top, pointer.act == "press")
        if key:
            self.app.press(key)

    def delay(self) -> float | None:
        """Seconds until `tick`, if the screen has something to do by itself."""
        return None

    def tick(self) -> None:
        pass

    def idle(self) -> None:
        """Called once a frame is on show: the time for slow work."""

    def context(self) -> object:
        """Something that changes when this screen's keys come to mean something else. A held key stops there."""
        return None

    def keep_work(self) -> None:
        """The program is being suspended, and may never go on."""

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
        settings: Settings | None = None,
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
        self.lost_work = False  # something could not be saved, so the program must not end with status 0
        self.game: Game | None = None  # the latest to be played; this and the next are for a crash report
        self.events: deque[Input] = deque(maxlen=40)
        self.typed = False  # commands are words, and not keys
        self.explainer: Callable[[App], Screen] | None = None
        self.markup = Markup()  # of the last frame
        self._pointer: Pointer | None = None  # where it has come to rest
        self._hint = ""  # why the last input did nothing
        self._fits = True  # the last frame had room for the screens
        self._startled = False
        self._manual: Manual | None = None
        self._kept = settings is not None  # or else they last as long as the program
        self._apply(settings or Settings(tips=False))

    def _apply(self, settings: Settings) -> None:
        self.settings, self.keymap = settings, Keymap(settings.keys)
        THEME.use(settings.theme)
        self.presenter.use_colors(settings.colors, THEME.chosen)

    def change(self, key: str, value: Any) -> str:
        """A setting. Returns what went wrong in keeping it, if anything did."""
        self.settings = self.settings.model_copy(update={key: value})
        if key != "seen":  # which would only make the screen be sent again
            self._apply(self.settings)
        try:
            if self._kept:
                stored.store(self.saves.settings, key, value)
        except InputError as error:
            return str(error)
        return ""

    @property
    def manual(self) -> Manual:
        if self._manual is None or self._manual.content is not self.content:
            self._manual = Manual(self.content)
        return self._manual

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
        self.markup = pane.markup
        self._fits = pane.width >= LEAST_SIZE[0] and pane.height >= LEAST_SIZE[1]
        if not self._fits:
            pane.paragraph("Wildlands needs {}x{}. This screen is {}x{}.".format(*LEAST_SIZE, pane.width, pane.height))
            pane.paragraph("Make it larger, or press Ctrl+C to stop.")
            return console
        bottom = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=0)
        for screen in self.screens[bottom:]:
            if screen.overlay:
                pane.dim()
            pane.markup.keymap = self.keymap if screen.playing else Keymap({})
            screen.draw(pane.inset(0))
        if self._pointer:
            self._draw_note(Pane.of(console), self._pointer)
        if self._hint:
            last_line = Pane.of(console).part(0, pane.height - 1, pane.width, 1)
            last_line.fill(THEME.raised).line(self._hint, THEME.warning)
        if self.settings.ascii:
            ascii_only.simplify(console)
        return console

    def _draw_note(self, pane: Pane, at: Pointer) -> None:
        """What the number under the pointer means."""
        lines = (line for line in self.markup.lines() if line.area.holds(at.x, at.y) and line.kind == "text")
        for topic in [topic for line in lines for topic in self.manual.explain(line)][:1]:
            height = len(wrap(topic.text, _NOTE_WIDTH - 4)) + 2
            top = at.y + 1 if at.y + height < pane.height else max(0, at.y - height)
            left = max(0, min(at.x - _NOTE_WIDTH // 2, pane.width - _NOTE_WIDTH))
            pane.part(left, top, _NOTE_WIDTH, height).box(topic.title).paragraph(topic.text)

    def startle(self) -> None:
        """Something has happened that the player could not foresee. Keys pressed before it is on show are dropped."""
        self._startled = True

    def run(self) -> None:
        """Draws and takes input until no screen is left."""
        waiting: Input | None = None
        event: Input | None = None
        context = None
        while self.screens:
            self.presenter.show(self.frame())
            for screen in self.screens:
                screen.idle()
            self.presenter.track_pointer(self.settings.mouse)
            before, context = context, (self._fits, self.screens[-1], self.screens[-1].context())
            if before and before != context:
                self.presenter.ignore_held_key()
                if event in (None, RESIZE):  # It changed by itself.
                    self.startle()
            if self._startled:
                self._startled = False
                self.presenter.drop_queued_input()
            event, waiting = waiting or self._wait(self.screens[-1].delay()), None
            # A mouse reports faster than frames are drawn, and only where it has got to matters.
            while _is_a_move(event) and _is_a_move(waiting := self.presenter.wait(0)):
                event = waiting
            self._handle(event)

    def _handle(self, event: Input | None) -> None:
        if event is None:
            self.screens[-1].tick()
            return
        # What was pasted by mistake may be private, and these go into a crash report.
        self.events.append("a paste" if isinstance(event, Pasted) else event)
        if event == QUIT:
            self.quit()
        elif event == SUSPEND:
            for screen in self.screens:
                screen.keep_work()
            self.presenter.suspend()
        elif event != RESIZE and self._fits:
            self._obey(event)

    def _obey(self, event: Input) -> None:
        screen = self.screens[-1]
        self._hint, self._pointer = "", None
        if isinstance(event, Pointer):
            self._pointer = event if event.act == "move" else None
            screen.point(event)
        elif isinstance(event, Pasted):
            self._paste(event.text)
        else:
            key = self.keymap.meant(event) if screen.playing else event
            if not screen.typing:
                self.hint_at_layout(key)
            self.press(key)

    def _paste(self, text: str) -> None:
        screen = self.screens[-1]
        if not screen.takes_text:
            self._hint = "Pasted text is ignored here."
            return
        for character in filter(str.isprintable, " ".join(text.strip().splitlines())):
            screen.press(character)

    def hint_at_layout(self, key: str) -> None:
        """For a key that means nothing. If it is from another alphabet, then every letter will be as dead."""
        if not key.isascii():
            self._hint = "Letter keys need a Latin keyboard layout. Arrows, Enter and Esc work in any."

    def press(self, key: str) -> None:
        if key == EXPLAIN and self.explainer and not self.screens[-1].typing:
            self.open(self.explainer(self))
        else:
            self.screens[-1].press(key)

    def _wait(self, seconds: float | None) -> Input | None:
        if seconds is not None or not self.look_for_changes:
            return self.presenter.wait(seconds)
        while (key := self.presenter.wait(_LOOK_EVERY)) is None:
            if self.look_for_changes():
                return RESIZE
        return key


def _is_a_move(event: Input | None) -> bool:
    return isinstance(event, Pointer) and event.act == "move"
