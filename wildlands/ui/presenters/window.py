"""The game in libtcod's window. Ctrl with + or - zooms it all, and with the wheel or the page keys only the map."""

import logging
import os
import signal
import time
from collections import deque
from types import FrameType
from typing import NamedTuple, Self

import tcod.context
import tcod.event
from tcod.console import Console
from tcod.event import KeySym, Modifier

from wildlands.content.problems import InputError
from wildlands.ui.keys import KEY_OF, MOVES
from wildlands.ui.presenters.compositor import Compositor
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import QUIT, RESIZE, SUSPEND, TRUE_COLOR, Input, PaletteNumbers, Pasted, Pointer
from wildlands.ui.widgets.markup import Area

_KEYS = {
    KeySym.UP: "up",
    KeySym.DOWN: "down",
    KeySym.LEFT: "left",
    KeySym.RIGHT: "right",
    KeySym.HOME: "home",
    KeySym.END: "end",
    KeySym.PAGEUP: "pgup",
    KeySym.PAGEDOWN: "pgdn",
    KeySym.RETURN: "enter",
    KeySym.KP_ENTER: "enter",
    KeySym.ESCAPE: "esc",
    KeySym.TAB: "tab",
    KeySym.BACKSPACE: "backspace",
} | {KeySym[f"F{number}"]: f"f{number}" for number in range(1, 10)}
# The pad is read from its keys and not from its text, which Num Lock, Shift and the layout all change.
_PAD = {KeySym[f"KP_{digit}"]: str(digit) for digit in range(10)} | {
    KeySym.KP_MINUS: "-",
    KeySym.KP_PERIOD: ".",
    KeySym.KP_DIVIDE: "/",
}
_PAD_TEXT = {*_PAD.values(), ","}
_ARROWS = ("up", "down", "left", "right", "home", "end", "pgup", "pgdn")
_ZOOM = {KeySym.EQUALS: 2, KeySym.PLUS: 2, KeySym.KP_PLUS: 2, KeySym.MINUS: -2, KeySym.KP_MINUS: -2}
_MAP_ZOOM = {KeySym.PAGEUP: 2, KeySym.PAGEDOWN: -2}
_SIGNALS = {"SIGINT": QUIT, "SIGTERM": QUIT, "SIGHUP": QUIT, "SIGTSTP": SUSPEND}
_NOT_KEYS = (QUIT, RESIZE, SUSPEND)
_SMALLEST_FONT = 6
_LARGEST_FONT = 96
_LEAST_SIZE = (80, 24)
_OPENING_SIZE = (120, 40)
_POLL = 0.25  # seconds; Python handles a signal only when SDL hands control back


class _Arrival(NamedTuple):
    input: Input
    is_repeat: bool = False


class WindowPresenter:
    """A `Presenter` that opens a window at once, and closes it at the end of a `with` block."""

    colors = TRUE_COLOR
    is_watched = True

    def __init__(self, zoom: int, map_zoom: int | None = None) -> None:
        logging.getLogger("tcod").setLevel(logging.ERROR)
        self._pending: deque[_Arrival] = deque()
        self._key_down: tcod.event.KeyDown | None = None  # the key that any text now comes from
        self._ignoring_repeats = False
        self._tracking = False
        self._cell = (-1, -1)  # under the pointer
        try:
            self._context = tcod.context.new(
                columns=_OPENING_SIZE[0],
                rows=_OPENING_SIZE[1],
                tileset=Font(zoom).tileset,
                title="Wildlands",
                vsync=False,
            )
        except RuntimeError as error:
            raise InputError(f"Cannot open a window: {str(error).splitlines()[-1]}") from None
        assert self._context.sdl_window
        assert self._context.sdl_renderer
        self._window = self._context.sdl_window
        self._renderer = self._context.sdl_renderer
        self._window.start_text_input()
        self._compositor = Compositor(self._renderer, zoom, map_zoom or zoom)

    def __enter__(self) -> Self:
        numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
        self._handlers = {number: signal.signal(number, self._on_signal) for number in numbers}
        return self

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self._pending.append(_Arrival(_SIGNALS[signal.Signals(number).name]))

    def __exit__(self, *error: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        del self._compositor  # Its textures must go before the renderer that owns them.
        self._context.close()

    def size(self) -> tuple[int, int]:
        """Returns how many cells fit in the window. It is never less than the screens need."""
        columns, rows = self._compositor.cells_that_fit()
        return max(columns, _LEAST_SIZE[0]), max(rows, _LEAST_SIZE[1])

    def zoom_map(self, area: Area, frame_width: int) -> Console | None:
        """Returns a console for the map, if that has a size of its own."""
        return self._compositor.zoom_map(area, frame_width)

    def show(self, console: Console) -> None:
        """Draws the frame, first making any glyph that has not been needed before."""
        self._compositor.draw(console)
        self._renderer.present()

    def use_colors(self, colors: str, chosen: PaletteNumbers) -> None:
        """Does nothing, because a window has every colour."""

    def track_pointer(self, wanted: bool) -> None:
        """Sets whether mouse events are passed on."""
        self._tracking = wanted

    def suspend(self) -> None:
        """Stops the process until the shell lets it go on."""
        os.kill(os.getpid(), signal.SIGSTOP)

    def ignore_held_key(self) -> None:
        """Drops key repeats until a key is pressed afresh."""
        self._ignoring_repeats = True

    def drop_queued_input(self) -> bool:
        """Forgets waiting keys and clicks, and says whether there was a key. It keeps a request to quit or the like."""
        self._listen(0)
        had_a_key = False
        for _ in range(len(self._pending)):  # in place, since a signal may add to it at any moment
            arrival = self._pending.popleft()
            if arrival.input in _NOT_KEYS:
                self._pending.append(arrival)
            elif isinstance(arrival.input, str):
                had_a_key = True
        self.ignore_held_key()
        return had_a_key

    def wait(self, seconds: float | None) -> Input | None:
        """Returns the next input, or None if the time runs out first."""
        end = None if seconds is None else time.monotonic() + seconds
        while (taken := self._take()) is None:
            left = _POLL if end is None else end - time.monotonic()
            self._listen(max(0, min(left, _POLL)))
            if left <= 0:
                return self._take()
        return taken

    def _take(self) -> Input | None:
        while self._pending:
            taken, is_repeat = self._pending.popleft()
            if is_repeat and self._ignoring_repeats:
                continue
            if isinstance(taken, str) and taken not in _NOT_KEYS:
                self._ignoring_repeats = False
            return taken
        return None

    def _listen(self, seconds: float) -> None:
        for event in tcod.event.wait(seconds):
            if isinstance(event, tcod.event.KeyDown):
                self._key_down = event
            elif isinstance(event, tcod.event.KeyUp) and self._key_down and event.sym == self._key_down.sym:
                self._key_down = None
            is_typed = isinstance(event, tcod.event.KeyDown | tcod.event.TextInput)
            is_repeat = is_typed and self._key_down is not None and self._key_down.repeat
            inputs = self._translate(event) or self._translate_mouse(event)
            self._pending.extend(_Arrival(each, is_repeat) for each in inputs)

    def _translate_mouse(self, event: tcod.event.Event) -> list[Pointer]:
        before = self._cell
        if isinstance(event, tcod.event.MouseMotion | tcod.event.MouseButtonEvent):
            x, y = event.position
            density = self._renderer.output_size[0] / self._window.size[0]  # pixels to each of the mouse's points
            self._cell = self._compositor.cell_at(x * density, y * density)
        if not self._tracking:
            return []
        match event:
            case tcod.event.MouseMotion(state=held) if self._cell != before:
                return [Pointer("drag" if held & tcod.event.MouseButtonMask.LEFT else "move", *self._cell)]
            case tcod.event.MouseButtonDown(button=button):
                return [Pointer("press" if button == tcod.event.MouseButton.LEFT else "other", *self._cell)]
            case tcod.event.MouseButtonUp(button=tcod.event.MouseButton.LEFT):
                return [Pointer("release", *self._cell)]
            case tcod.event.MouseWheel(y=turned) if turned:
                return [Pointer("wheel up" if turned > 0 else "wheel down", *self._cell)]
        return []

    def _translate(self, event: tcod.event.Event) -> list[Input]:
        match event:
            case tcod.event.Quit():
                return [QUIT]
            case tcod.event.TextInput(text=text):
                return self._translate_text(text)
            case tcod.event.KeyDown(sym=sym, mod=modifiers):
                return self._translate_key(sym, modifiers)
            case tcod.event.MouseWheel(y=turned) if turned and tcod.event.get_modifier_state() & Modifier.CTRL:
                self._zoom(text=0, map=2 if turned > 0 else -2)
                return [RESIZE]
            case tcod.event.WindowEvent():
                return [RESIZE]
        return []

    def _translate_text(self, text: str) -> list[Input]:
        if text in _PAD_TEXT and self._key_down and self._key_down.sym in _PAD:
            return []  # The pad's key has been reported already.
        return [text if len(text) == 1 else Pasted(text)]  # An input method sends whole words.

    def _translate_key(self, sym: KeySym, modifiers: Modifier) -> list[Input]:
        shifted = modifiers & Modifier.SHIFT
        if modifiers & Modifier.CTRL and sym in _ZOOM:
            self._zoom(text=_ZOOM[sym], map=_ZOOM[sym])
            return [RESIZE]
        if modifiers & Modifier.CTRL and sym in _MAP_ZOOM:
            self._zoom(text=0, map=_MAP_ZOOM[sym])
            return [RESIZE]
        if modifiers & Modifier.CTRL and sym == KeySym.HOME:
            self._zoom(text=0, map=self._compositor.text_size - self._compositor.map_size)
            return [RESIZE]
        if shifted and sym == KeySym.TAB:
            return ["backtab"]
        if sym in _PAD and not modifiers & (Modifier.CTRL | Modifier.ALT):
            key = _PAD[sym]
            return [f"shift {KEY_OF[MOVES[key]]}" if shifted and key in MOVES else key]
        if sym in _KEYS:
            key = _KEYS[sym]
            return [f"shift {key}" if shifted and key in _ARROWS else key]
        return []

    def _zoom(self, text: int, map: int) -> None:
        """Makes each font so many pixels larger."""
        compositor = self._compositor
        compositor.set_sizes(_within_limits(compositor.text_size + text), _within_limits(compositor.map_size + map))


def _within_limits(font_size: int) -> int:
    return min(_LARGEST_FONT, max(_SMALLEST_FONT, font_size))
