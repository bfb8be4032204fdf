"""The game in libtcod's window. Ctrl with + or - zooms."""

import logging
import signal
import time
from collections import deque
from typing import Self

import numpy as np
import tcod.context
import tcod.event
from tcod.console import Console
from tcod.event import KeySym, Modifier

from wildlands.content.problems import InputError
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import QUIT, RESIZE, Chosen, Pointer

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
}
# With Num Lock on, the pad arrives as text instead.
_PAD = {KeySym[f"KP_{digit}"]: str(digit) for digit in range(1, 10)}
_ARROWS = ("up", "down", "left", "right", "home", "end", "pgup", "pgdn")
_ZOOM = {KeySym.EQUALS: 2, KeySym.PLUS: 2, KeySym.KP_PLUS: 2, KeySym.MINUS: -2, KeySym.KP_MINUS: -2}
_LEAST, _OPENING = (80, 24), (120, 40)
_POLL = 0.25  # seconds; Python handles a signal only when SDL hands control back


class WindowPresenter:
    is_plain = False

    def __init__(self, zoom: int) -> None:
        logging.getLogger("tcod").setLevel(logging.ERROR)
        self._font = Font(zoom)
        self._pending: deque[str | Pointer] = deque()
        self._tracking, self._cell = False, (-1, -1)
        try:
            self._context = tcod.context.new(
                columns=_OPENING[0], rows=_OPENING[1], tileset=self._font.tileset, title="Wildlands", vsync=False
            )
        except RuntimeError as error:
            raise InputError(f"Cannot open a window: {str(error).splitlines()[-1]}") from None
        assert self._context.sdl_window
        self._context.sdl_window.start_text_input()

    def __enter__(self) -> Self:
        numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        self._handlers = {number: signal.signal(number, lambda *_: self._pending.append(QUIT)) for number in numbers}
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._context.close()

    def size(self) -> tuple[int, int]:
        return self._context.recommended_console_size(*_LEAST)

    def show(self, console: Console) -> None:
        self._font.cover(np.unique(console.ch).tolist())
        self._context.present(console, keep_aspect=True, integer_scaling=True)

    def use_colors(self, colors: str, chosen: Chosen) -> None:
        pass

    def track_pointer(self, wanted: bool) -> None:
        self._tracking = wanted

    def wait(self, seconds: float | None) -> str | Pointer | None:
        end = None if seconds is None else time.monotonic() + seconds
        while not self._pending:
            left = _POLL if end is None else end - time.monotonic()
            for event in tcod.event.wait(max(0, min(left, _POLL))):
                self._pending.extend(self._translate(event) or self._pointing(event))
            if left <= 0:
                break
        return self._pending.popleft() if self._pending else None

    def _pointing(self, event: tcod.event.Event) -> list[Pointer]:
        before = self._cell
        if isinstance(event, tcod.event.MouseMotion | tcod.event.MouseButtonEvent):
            x, y = self._context.pixel_to_tile(*event.position)
            self._cell = int(x), int(y)
        match event if self._tracking else None:
            case tcod.event.MouseMotion(state=held) if self._cell != before:
                return [Pointer("drag" if held & tcod.event.MouseButtonMask.LEFT else "move", *self._cell)]
            case tcod.event.MouseButtonDown(button=button):
                return [Pointer("press" if button == tcod.event.MouseButton.LEFT else "other", *self._cell)]
            case tcod.event.MouseButtonUp(button=tcod.event.MouseButton.LEFT):
                return [Pointer("release", *self._cell)]
            case tcod.event.MouseWheel(y=turned) if turned:
                return [Pointer("wheel up" if turned > 0 else "wheel down", *self._cell)]
        return []

    def _translate(self, event: tcod.event.Event) -> list[str]:
        match event:
            case tcod.event.Quit():
                return [QUIT]
            case tcod.event.TextInput(text=text):
                return list(text)
            case tcod.event.KeyDown(sym=sym, mod=mod) if mod & Modifier.CTRL and sym in _ZOOM:
                self._font = Font(min(96, max(6, self._font.size + _ZOOM[sym])))
                self._context.change_tileset(self._font.tileset)
                return [RESIZE]
            case tcod.event.KeyDown(sym=KeySym.TAB, mod=mod) if mod & Modifier.SHIFT:
                return ["backtab"]
            case tcod.event.KeyDown(sym=sym, mod=mod):
                key = _KEYS.get(sym) or (None if mod & Modifier.NUM else _PAD.get(sym))
                return [] if key is None else [f"shift {key}" if mod & Modifier.SHIFT and key in _ARROWS else key]
            case tcod.event.WindowEvent():
                return [RESIZE]
        return []
