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
from wildlands.ui.manual import Manual, Topic
from wildlands.ui.presenters.presenter import CLEAR, QUIT, RESIZE, SUSPEND, Input, Pasted, Pointer, Presenter
from wildlands.ui.pulse import BEAT, Moment, Pulse
from wildlands.ui.settings import Settings
from wildlands.ui.widgets import ascii_only, cells
from wildlands.ui.widgets.markup import Markup
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

LEAST_SIZE = (80, 24)
_RELOAD_INTERVAL = 1.0  # seconds between looks for changed data files
_NEXT_BEAT = "next beat"  # arrives as if it were a key, and asks only for a new frame
_EVENTS_KEPT = 40
_NOTE_WIDTH = 44
_MOUSE_KEYS = {"other": "esc", "wheel up": "up", "wheel down": "down"}


class Screen:
    """One layer of the interface. Subclasses draw themselves and take keys; only the top one gets input."""

    overlay = False  # drawn over the screen beneath it
    typing = False  # every printable key is text
    takes_text = False  # it has a line to type into, and so to paste into
    playing = False  # it shows the map, and goes by the player's own keys

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, pane: Pane) -> None:
        """Draws the whole screen. It is called afresh for every frame."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Acts on a key, named as `presenters.presenter` describes."""
        raise NotImplementedError

    def point(self, pointer: Pointer) -> None:
        """By default the mouse works whatever the last frame offered."""
        spot = self.app.markup.spot_at(pointer.x, pointer.y)
        key = _MOUSE_KEYS.get(pointer.act)
        if spot and pointer.act in ("move", "drag", "press"):
            key = spot.act(pointer.x - spot.area.left, pointer.y - spot.area.top, pointer.act == "press")
        if key:
            self.app.press(key)

    def delay(self) -> float | None:
        """Returns the seconds until `tick`, if the screen has something to do by itself."""
        return None

    def tick(self) -> None:
        """Takes the screen's next step by itself, when `delay` has passed with no input."""

    def idle(self) -> None:
        """Does slow work. It is called once a frame is on show, so the player does not wait for it."""

    def context(self) -> object:
        """Returns a value that changes when the keys come to mean something else. A held key stops there."""
        return None

    def keep_work(self) -> None:
        """Saves what would be lost, because the program is being suspended and may never go on."""

    def leave(self) -> None:
        """Tidies up, because the program or the game is about to end."""

    def close(self) -> None:
        """Takes this screen off the stack, uncovering the one beneath."""
        self.app.screens.remove(self)


class App:
    """Holds the screens, and what they all share: the data, the saves, the settings and the presenter."""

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
        self.events: deque[Input] = deque(maxlen=_EVENTS_KEPT)
        self.typed = False  # commands are words, and not keys
        self.explainer: Callable[[App], Screen] | None = None
        self.markup = Markup()  # of the last frame
        self._pulse = Pulse()
        self._zoomed_map: Console | None = None  # of the frame that is being drawn
        self._pointer: Pointer | None = None  # where it has come to rest
        self._hint = ""  # why the last input did nothing
        self._fits = True  # the last frame had room for the screens
        self._startled = False
        self._manual: Manual | None = None
        self._stores_settings = settings is not None  # or else they last as long as the program
        self._apply(settings or Settings(tips=False))

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.keymap = Keymap(settings.keys)
        THEME.use(settings.theme)
        self.presenter.use_colors(settings.colors, THEME.chosen)

    def change(self, key: str, value: Any) -> str:
        """Changes a setting. Returns what went wrong in storing it, or an empty string."""
        self.settings = self.settings.model_copy(update={key: value})
        if key != "seen":  # Applying a seen tip would only make the whole screen be sent again.
            self._apply(self.settings)
        try:
            if self._stores_settings:
                stored.store(self.saves.settings, key, value)
        except InputError as error:
            return str(error)
        return ""

    @property
    def manual(self) -> Manual:
        """The manual for the current data. It is made again after the data is reloaded."""
        if self._manual is None or self._manual.content is not self.content:
            self._manual = Manual(self.content)
        return self._manual

    @property
    def moment(self) -> Moment:
        """What decoration needs to know of the frame that is being drawn."""
        return Moment(self._pulse.beat, has_fine_color=self.presenter.colors > 256)

    def open(self, screen: Screen) -> None:
        """Puts a screen on top of the others."""
        self.screens.append(screen)

    def replace_all(self, screen: Screen) -> None:
        """Makes this the only screen. The others are dropped without being told."""
        self.screens[:] = [screen]

    def end_game(self) -> None:
        """Leaves every screen and goes home. If there is no home, the program ends."""
        self.quit()
        if self.home:
            self.open(self.home(self))

    def quit(self) -> None:
        """Leaves every screen, from the top down, which ends `run`."""
        while self.screens:
            self.screens.pop().leave()

    def frame(self) -> Console:
        """Draws the screens to a new console, and keeps the frame's markup."""
        console = Console(*self.presenter.size())
        pane = Pane.of(console).fill(THEME.void)
        self.markup = pane.markup
        self._zoomed_map = None
        least_width, least_height = LEAST_SIZE
        self._fits = pane.width >= least_width and pane.height >= least_height
        if not self._fits:
            pane.paragraph(f"Wildlands needs {least_width}x{least_height}. This screen is {pane.width}x{pane.height}.")
            pane.paragraph("Make it larger, or press Ctrl+C to stop.")
            return console
        for screen in self._visible_screens():
            if screen.overlay:
                pane.dim()
            pane.markup.keymap = self.keymap if screen.playing else Keymap({})
            screen.draw(pane.inset(0))
        if self._pointer:
            self._draw_note(Pane.of(console), self._pointer)
        if self._hint:
            last_line = Pane.of(console).part(0, pane.height - 1, pane.width, 1)
            last_line.fill(THEME.raised).line(self._hint, THEME.warning)
        cells.mend(console)
        if self.settings.ascii:
            ascii_only.simplify(console)
        if self._zoomed_map is not None:
            self._finish_zoomed_map(self._zoomed_map)
        return console

    def _finish_zoomed_map(self, console: Console) -> None:
        """Does to a map of its own size what has been done to the whole frame."""
        for _ in range(self.markup.times_dimmed):
            Pane.of(console).dim()
        if self.settings.ascii:
            ascii_only.simplify(console)

    def map_pane(self, pane: Pane) -> Pane:
        """Returns the pane in which to draw a map that is to fill this one. In a window, it may have other cells."""
        frame_width = pane.console.width
        console = self.presenter.zoom_map(pane.area(0, pane.height), frame_width)
        if console is None:
            return pane
        self._zoomed_map = console
        pane.fill(CLEAR)
        return Pane(console, frame_width, 0, console.width - frame_width, console.height, pane.markup).fill(THEME.void)

    def _visible_screens(self) -> list[Screen]:
        """Returns the highest screen that is not an overlay, and the overlays above it."""
        opaque = [index for index, screen in enumerate(self.screens) if not screen.overlay]
        return self.screens[max(opaque, default=0) :]

    def _draw_note(self, pane: Pane, pointer: Pointer) -> None:
        """Draws a box that says what the number under the pointer means."""
        topic = self._topic_at(pointer)
        if topic is None:
            return
        height = len(wrap(topic.text, _NOTE_WIDTH - 4)) + 2
        fits_below = pointer.y + height < pane.height
        top = pointer.y + 1 if fits_below else max(0, pointer.y - height)
        left = max(0, min(pointer.x - _NOTE_WIDTH // 2, pane.width - _NOTE_WIDTH))
        pane.part(left, top, _NOTE_WIDTH, height).box(topic.title).paragraph(topic.text)

    def _topic_at(self, pointer: Pointer) -> Topic | None:
        for line in self.markup.lines():
            if line.kind == "text" and line.area.holds(pointer.x, pointer.y):
                topics = self.manual.explain(line)
                if topics:
                    return topics[0]
        return None

    def startle(self) -> None:
        """Drops keys pressed before the next frame is on show, because it holds something unforeseen."""
        self._startled = True

    def run(self) -> None:
        """Draws and takes input until no screen is left."""
        event: Input | None = None
        read_ahead: Input | None = None
        last_context = None
        while self.screens:
            self.presenter.show(self.frame())
            for screen in self.screens:
                screen.idle()
            self.presenter.track_pointer(self.settings.mouse)

            context = (self._fits, self.screens[-1], self.screens[-1].context())
            if last_context and last_context != context:
                self.presenter.ignore_held_key()
                if event in (None, RESIZE, _NEXT_BEAT):  # It changed by itself.
                    self.startle()
            last_context = context
            if self._startled:
                self._startled = False
                self._drop_queued_input()

            event = read_ahead or self._next_event()
            event, read_ahead = self._skip_to_last_move(event)
            self._handle(event)

    def _drop_queued_input(self) -> None:
        if self.presenter.drop_queued_input():
            self.explain_inaction("Something changed, so the keys that you had typed ahead were ignored.")
            self.presenter.show(self.frame())

    def explain_inaction(self, reason: str) -> None:
        """Says on the last line why input did nothing, until the next input comes."""
        self._hint = reason

    def _next_event(self) -> Input | None:
        """Returns the next input, or None when it is time for the top screen's `tick`."""
        delay = self.screens[-1].delay()
        is_animated = self.settings.animation and self.presenter.is_watched
        if delay is None and is_animated and self.markup.is_moving and self._pulse.is_awake:
            return self._wait_one_beat()
        event = self._wait(delay)
        if event is not None:
            self._pulse.wake()
        elif delay and is_animated:
            self._pulse.advance(delay)
        return event

    def _wait_one_beat(self) -> Input:
        event = self.presenter.wait(BEAT)
        if event is not None:
            self._pulse.wake()
            return event
        self._pulse.advance(BEAT)
        if self.look_for_changes and self._pulse.beat % round(_RELOAD_INTERVAL / BEAT) == 0:
            self.look_for_changes()
        return _NEXT_BEAT

    def _skip_to_last_move(self, event: Input | None) -> tuple[Input | None, Input | None]:
        """Returns the event to handle, and any other input that was read in looking for it.

        A mouse reports faster than frames are drawn, and only where it has got to matters.
        """
        while _is_a_move(event):
            following = self.presenter.wait(0)
            if not _is_a_move(following):
                return event, following
            event = following
        return event, None

    def _handle(self, event: Input | None) -> None:
        if event is None:
            self.screens[-1].tick()
            return
        if event == _NEXT_BEAT:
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
            self._dispatch(event)

    def _dispatch(self, event: Input) -> None:
        screen = self.screens[-1]
        self._hint = ""
        self._pointer = None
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
        one_line = " ".join(text.strip().splitlines())
        for character in filter(str.isprintable, one_line):
            screen.press(character)

    def hint_at_layout(self, key: str) -> None:
        """Explains a key from another alphabet, since then none of the letter keys will work."""
        if not key.isascii():
            self._hint = "Letter keys need a Latin keyboard layout. Arrows, Enter and Esc work in any."

    def press(self, key: str) -> None:
        """Hands a key to the top screen, unless it is the key that explains numbers."""
        if key == EXPLAIN and self.explainer and not self.screens[-1].typing:
            self.open(self.explainer(self))
        else:
            self.screens[-1].press(key)

    def _wait(self, seconds: float | None) -> Input | None:
        if seconds is not None or not self.look_for_changes:
            return self.presenter.wait(seconds)
        while (key := self.presenter.wait(_RELOAD_INTERVAL)) is None:
            if self.look_for_changes():
                return RESIZE  # Like a resize, it asks only for a new frame.
        return key


def _is_a_move(event: Input | None) -> bool:
    return isinstance(event, Pointer) and event.act == "move"
