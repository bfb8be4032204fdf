"""The game in a terminal. However it ends, the terminal is left as it was found."""

import os
import select
import signal
import sys
import time
from collections import deque
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Any, Self

from tcod.console import Console

from wildlands.content.problems import InputError
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.presenter import QUIT, RESIZE, Chosen, Pointer

_KEYS = {
    "KEY_UP": "up",
    "KEY_DOWN": "down",
    "KEY_LEFT": "left",
    "KEY_RIGHT": "right",
    "KEY_HOME": "home",
    "KEY_FIND": "home",
    "KEY_END": "end",
    "KEY_SELECT": "end",
    "KEY_PGUP": "pgup",
    "KEY_PGDOWN": "pgdn",
    "KEY_CENTER": "centre",
    "KEY_BEGIN": "centre",
    "KEY_ENTER": "enter",
    "KEY_KP_ENTER": "enter",
    "KEY_ESCAPE": "esc",
    "KEY_TAB": "tab",
    "KEY_BTAB": "backtab",
    "KEY_BACKSPACE": "backspace",
    "KEY_DELETE": "backspace",
} | {f"KEY_KP_{digit}": str(digit) for digit in range(10)}
_KEYS |= {
    f"KEY_{shift}{name}": f"shift {_KEYS[f'KEY_{name}']}"
    for name in ("UP", "DOWN", "LEFT", "RIGHT", "HOME", "END", "PGUP", "PGDOWN")
    for shift in ("S", "SHIFT_")
}
_DEPTHS = {"true": 2**24, "256": 256, "16": 16, "none": 0}
_POINTING: dict[str, Any] = {
    "MOUSE_MOTION": "move",
    "MOUSE_LEFT": "press",
    "MOUSE_LEFT_MOTION": "drag",
    "MOUSE_LEFT_RELEASED": "release",
    "MOUSE_RIGHT": "other",
    "MOUSE_SCROLL_UP": "wheel up",
    "MOUSE_SCROLL_DOWN": "wheel down",
}
_MOUSE_MODES = (1003, 1006)  # every motion, with coordinates of any size
_POLL = 0.1  # seconds; only where signals cannot wake `select`, which is Windows


class TerminalPresenter:
    def __init__(self) -> None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            raise InputError(
                "Playing needs a terminal that can draw. Try `--ui text`, `--ui window`, or `sim` for a headless fight."
            )
        # blessed asks the terminal about itself, and would wait seconds for one that does not answer.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.05")
        import blessed

        # Under NO_COLOR, blessed would send no sequence at all, not even to take the screen over.
        no_color = os.environ.pop("NO_COLOR", "")
        self._terminal = blessed.Terminal(force_styling=True)
        self._depth = 0 if no_color else self._terminal.number_of_colors
        self.use_colors("auto", {})
        self._modes = ExitStack()
        self._signals = ExitStack()
        self._pending: deque[str] = deque()
        self._alarm: int | None = None
        self._tracking = False

    def __enter__(self) -> Self:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGWINCH", "SIGTSTP", "SIGCONT"):
            if number := getattr(signal, name, None):
                self._signals.callback(signal.signal, number, signal.signal(number, self._on_signal))
        if os.name == "posix":
            self._alarm, bell = os.pipe()
            os.set_blocking(bell, False)
            self._signals.callback(os.close, self._alarm)
            self._signals.callback(os.close, bell)
            self._signals.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(bell, warn_on_full_buffer=False))
        self._take_over()
        return self

    def __exit__(self, *error: object) -> None:
        self._hand_back()
        self._signals.close()

    def _take_over(self) -> None:
        terminal = self._terminal
        for mode in (terminal.cbreak, terminal.fullscreen, terminal.hidden_cursor, terminal.no_line_wrap):
            self._modes.enter_context(mode())
        self._modes.callback(self._write, "\x1b[0m")
        self._modes.callback(self.track_pointer, False)
        self._painter.forget()

    def use_colors(self, colors: str, chosen: Chosen) -> None:
        depth = _DEPTHS.get(colors, self._depth)
        self._painter, self.is_plain = Painter(depth, chosen), depth <= 256

    def track_pointer(self, wanted: bool) -> None:
        # The public way first asks the terminal whether it can, and tmux does not answer.
        if wanted != self._tracking:
            self._tracking, terminal = wanted, self._terminal
            (terminal._dec_mode_set_enabled if wanted else terminal._dec_mode_set_disabled)(*_MOUSE_MODES)

    def _hand_back(self) -> None:
        try:
            self._modes.close()
        except Exception:  # OSError or termios.error, which share no other base
            # The terminal has been closed. Nothing is left to restore, and nothing more may be written to it.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Only takes note. Acting here could cut a command, or a save, in half."""
        self._pending.append(signal.Signals(number).name)

    def _answer(self, name: str) -> str:
        if name == "SIGTSTP":
            self._hand_back()
            os.kill(os.getpid(), signal.SIGSTOP)
            self._take_over()
        self._painter.forget()
        return RESIZE if name in ("SIGWINCH", "SIGTSTP", "SIGCONT") else QUIT

    def size(self) -> tuple[int, int]:
        return self._terminal.width or 80, self._terminal.height or 24

    def show(self, console: Console) -> None:
        self._write(self._painter.paint(console))

    def _write(self, text: str) -> None:
        with suppress(OSError):  # a closed terminal is noticed by the next `wait`
            sys.stdout.write(text)
            sys.stdout.flush()

    def wait(self, seconds: float | None) -> str | Pointer | None:
        end, size = None if seconds is None else time.monotonic() + seconds, self.size()
        while True:
            if self._pending:
                return self._answer(self._pending.popleft())
            try:
                stroke = self._terminal.inkey(timeout=0, esc_delay=0.03)
            except (EOFError, OSError):
                return QUIT
            if act := _POINTING.get(stroke.name or ""):
                return Pointer(act, *stroke.mouse_xy)
            if stroke:
                if key := self._translate(str(stroke), stroke.name or ""):
                    return key
            elif self.size() != size:
                return RESIZE
            elif end is not None and time.monotonic() >= end:
                return None
            else:
                self._sleep(None if end is None else max(0, end - time.monotonic()))

    def _translate(self, text: str, name: str) -> str | None:
        if name in _KEYS:
            return _KEYS[name]
        if len(text) == 2 and text[0] == "\x1b":
            self._terminal.ungetch(text[1])  # Esc and another key, in quick succession
            return "esc"
        return text if len(text) == 1 and text.isprintable() else None

    def _sleep(self, seconds: float | None) -> None:
        if self._alarm is None:
            self._terminal.kbhit(_POLL if seconds is None else min(seconds, _POLL))
        elif self._alarm in select.select([sys.stdin, self._alarm], [], [], seconds)[0]:
            os.read(self._alarm, 512)
