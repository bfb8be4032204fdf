"""The game in a terminal. However it ends, the terminal is left as it was found."""

import os
import select
import signal
import sys
import time
from collections import deque
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Self

from tcod.console import Console

from wildlands.content.problems import InputError
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.presenter import QUIT, RESIZE, SUSPEND, Chosen, Input
from wildlands.ui.presenters.sequences import Decoder
from wildlands.ui.presenters.typeahead import Typeahead

_DEPTHS = {"true": 2**24, "256": 256, "16": 16, "none": 0}
_SIGNALS = {
    "SIGINT": QUIT,
    "SIGTERM": QUIT,
    "SIGHUP": QUIT,
    "SIGQUIT": QUIT,
    "SIGWINCH": RESIZE,
    "SIGCONT": RESIZE,
    "SIGTSTP": SUSPEND,
}
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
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
        self._decoder, self._typeahead = Decoder(self._terminal), Typeahead()
        self._last_heard = 0.0  # when the terminal last sent anything

    def __enter__(self) -> Self:
        for name in _SIGNALS:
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
        _turn_off_flow_control()
        self._write(_MARK_PASTES)
        self._modes.callback(self._write, _UNMARK_PASTES + "\x1b[0m")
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
            _abandon_output()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Only takes note. Acting here could cut a command, or a save, in half."""
        self._pending.append(_SIGNALS[signal.Signals(number).name])

    def suspend(self) -> None:
        self._hand_back()
        os.kill(os.getpid(), signal.SIGSTOP)
        try:
            if QUIT in self._pending:
                # It was woken only to end. The terminal is the shell's, or is gone, which asking about it shows.
                os.get_terminal_size()
            else:
                self._take_over()
        except Exception:  # as in `_hand_back`
            _abandon_output()
            self._pending.append(QUIT)

    def size(self) -> tuple[int, int]:
        return self._terminal.width or 80, self._terminal.height or 24

    def show(self, console: Console) -> None:
        if QUIT not in self._pending:
            self._write(self._painter.paint(console))

    def _write(self, text: str) -> None:
        with suppress(OSError):  # a closed terminal is noticed by the next `wait`
            sys.stdout.write(text)
            sys.stdout.flush()

    def ignore_held_key(self) -> None:
        self._typeahead.ignore_held_key()

    def drop_queued_input(self) -> None:
        self._listen()
        self._typeahead.clear()

    def wait(self, seconds: float | None) -> Input | None:
        end, size = None if seconds is None else time.monotonic() + seconds, self.size()
        while True:
            if QUIT not in self._pending:
                self._listen()
            if self._pending:
                self._painter.forget()
                return QUIT if QUIT in self._pending else self._pending.popleft()
            now = time.monotonic()
            if taken := self._typeahead.take(now):
                return taken
            if self.size() != size:
                return RESIZE
            if end is not None and now >= end:
                return None
            moments = [moment for moment in (end, self._typeahead.due, self._sequence_due()) if moment is not None]
            self._sleep(max(0, min(moments) - now) if moments else None)

    def _sequence_due(self) -> float | None:
        """When to stop waiting for the rest of a sequence."""
        patience = self._decoder.patience
        return None if patience is None else self._last_heard + patience

    def _listen(self) -> None:
        """Takes in all that the terminal has sent."""
        try:
            # Of these two, only `inkey` says when the terminal has been closed.
            text = str(self._terminal.inkey(timeout=0, esc_delay=0)) + self._terminal.flushinp()
        except (EOFError, OSError):
            self._pending.append(QUIT)
            return
        now, due = time.monotonic(), self._sequence_due()
        if text:
            self._last_heard = now
            self._typeahead.add(self._decoder.feed(text), now)
        elif due is not None and now >= due:
            self._typeahead.add(self._decoder.give_up(), now)

    def _sleep(self, seconds: float | None) -> None:
        if self._alarm is None:
            self._terminal.kbhit(_POLL if seconds is None else min(seconds, _POLL))
        elif self._alarm in select.select([sys.stdin, self._alarm], [], [], seconds)[0]:
            os.read(self._alarm, 512)


def _turn_off_flow_control() -> None:
    """Or Ctrl+S would freeze the display. Leaving `cbreak` puts the setting back."""
    if sys.platform != "win32":
        import termios

        input_flags, *others = termios.tcgetattr(sys.stdin)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, [input_flags & ~termios.IXON, *others])


def _abandon_output() -> None:
    """The terminal has been closed. Nothing is left to restore, and nothing more may be written to it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
