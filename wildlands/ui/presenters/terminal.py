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
from wildlands.ui.presenters.presenter import QUIT, RESIZE, SUSPEND, TRUE_COLOR, Input, PaletteNumbers
from wildlands.ui.presenters.sequences import Decoder
from wildlands.ui.presenters.typeahead import Typeahead
from wildlands.ui.widgets.markup import Area

_DEPTHS = {"true": TRUE_COLOR, "256": 256, "16": 16, "none": 0}
_SIGNALS = {
    "SIGINT": QUIT,
    "SIGTERM": QUIT,
    "SIGHUP": QUIT,
    "SIGQUIT": QUIT,
    "SIGWINCH": RESIZE,
    "SIGCONT": RESIZE,
    "SIGTSTP": SUSPEND,
}
_MARK_PASTES = "\x1b[?2004h"
_UNMARK_PASTES = "\x1b[?2004l"
_MOUSE_MODES = (1003, 1006)  # every motion, with coordinates of any size
_POLL = 0.1  # seconds; only where signals cannot wake `select`, which is Windows


class TerminalPresenter:
    """A `Presenter` that takes the terminal over for the length of a `with` block."""

    is_watched = True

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
        self._signal_cleanup = ExitStack()
        self._pending_signals: deque[str] = deque()
        self._wakeup_reader: int | None = None  # a pipe that becomes readable when a signal arrives
        self._tracking = False
        self._decoder = Decoder(self._terminal)
        self._typeahead = Typeahead()
        self._last_heard = 0.0  # when the terminal last sent anything

    def __enter__(self) -> Self:
        for name in _SIGNALS:
            if number := getattr(signal, name, None):
                old_handler = signal.signal(number, self._on_signal)
                self._signal_cleanup.callback(signal.signal, number, old_handler)
        if os.name == "posix":
            self._wakeup_reader, wakeup_writer = os.pipe()
            os.set_blocking(wakeup_writer, False)
            self._signal_cleanup.callback(os.close, self._wakeup_reader)
            self._signal_cleanup.callback(os.close, wakeup_writer)
            old_wakeup = signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)
            self._signal_cleanup.callback(signal.set_wakeup_fd, old_wakeup)
        self._take_over()
        return self

    def __exit__(self, *error: object) -> None:
        self._hand_back()
        self._signal_cleanup.close()

    def _take_over(self) -> None:
        terminal = self._terminal
        for mode in (terminal.cbreak, terminal.fullscreen, terminal.hidden_cursor, terminal.no_line_wrap):
            self._modes.enter_context(mode())
        _turn_off_flow_control()
        self._write(_MARK_PASTES)
        self._modes.callback(self._write, _UNMARK_PASTES + "\x1b[0m")
        self._modes.callback(self.track_pointer, False)
        self._painter.forget()

    def use_colors(self, colors: str, chosen: PaletteNumbers) -> None:
        """Starts painting afresh at this colour depth. For auto, it is the terminal's own."""
        depth = _DEPTHS.get(colors, self._depth)
        self._painter = Painter(depth, chosen)
        self.colors = depth

    def track_pointer(self, wanted: bool) -> None:
        """Asks the terminal to start or stop reporting the mouse."""
        if wanted == self._tracking:
            return
        self._tracking = wanted
        # blessed's public way first asks the terminal whether it can, and tmux does not answer.
        if wanted:
            self._terminal._dec_mode_set_enabled(*_MOUSE_MODES)
        else:
            self._terminal._dec_mode_set_disabled(*_MOUSE_MODES)

    def _hand_back(self) -> None:
        try:
            self._modes.close()
        except Exception:  # OSError or termios.error, which share no other base
            _abandon_output()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Only takes note. Acting here could cut a command, or a save, in half."""
        self._pending_signals.append(_SIGNALS[signal.Signals(number).name])

    def suspend(self) -> None:
        """Hands the terminal back and stops the process, then takes over again when it goes on."""
        self._hand_back()
        os.kill(os.getpid(), signal.SIGSTOP)
        try:
            if QUIT in self._pending_signals:
                # It was woken only to end. The terminal is the shell's, or is gone, which asking about it shows.
                os.get_terminal_size()
            else:
                self._take_over()
        except Exception:  # as in `_hand_back`
            _abandon_output()
            self._pending_signals.append(QUIT)

    def size(self) -> tuple[int, int]:
        """Returns the terminal's columns and rows, or 80x24 if it does not say."""
        return self._terminal.width or 80, self._terminal.height or 24

    def zoom_map(self, area: Area, frame_width: int) -> Console | None:
        """Returns None, because a terminal has cells of one size."""
        return None

    def show(self, console: Console) -> None:
        """Sends the cells that have changed, unless the program is about to end."""
        if QUIT not in self._pending_signals:
            self._write(self._painter.paint(console))

    def _write(self, text: str) -> None:
        with suppress(OSError):  # a closed terminal is noticed by the next `wait`
            sys.stdout.write(text)
            sys.stdout.flush()

    def ignore_held_key(self) -> None:
        """Drops repeats of the last key until it has been let go."""
        self._typeahead.ignore_held_key()

    def drop_queued_input(self) -> bool:
        """Forgets all that has been typed so far, and returns whether that was any key. Signals are kept."""
        self._listen()
        return self._typeahead.clear()

    def wait(self, seconds: float | None) -> Input | None:
        """Returns the next input, or None if the time runs out. A signal comes before any key."""
        deadline = None if seconds is None else time.monotonic() + seconds
        size = self.size()
        while True:
            if QUIT not in self._pending_signals:
                self._listen()
            if self._pending_signals:
                self._painter.forget()
                return QUIT if QUIT in self._pending_signals else self._pending_signals.popleft()
            now = time.monotonic()
            if taken := self._typeahead.take(now):
                return taken
            if self.size() != size:
                return RESIZE
            if deadline is not None and now >= deadline:
                return None
            due_times = (deadline, self._typeahead.due, self._sequence_due())
            wake_at = min((due for due in due_times if due is not None), default=None)
            self._sleep(None if wake_at is None else max(0, wake_at - now))

    def _sequence_due(self) -> float | None:
        """When to stop waiting for the rest of a sequence."""
        patience = self._decoder.patience
        return None if patience is None else self._last_heard + patience

    def _listen(self) -> None:
        """Takes in all that the terminal has sent."""
        text = ""
        try:
            if self._terminal.kbhit(timeout=0):
                # Of these two, only `inkey` says when the terminal has been closed.
                text = str(self._terminal.inkey(timeout=0, esc_delay=0)) + self._terminal.flushinp()
        except (EOFError, OSError):
            self._pending_signals.append(QUIT)
            return
        now = time.monotonic()
        due = self._sequence_due()
        if text:
            self._last_heard = now
            self._typeahead.add(self._decoder.feed(text), now)
        elif due is not None and now >= due:
            self._typeahead.add(self._decoder.give_up(), now)

    def _sleep(self, seconds: float | None) -> None:
        """Returns when the time is up, a key arrives or a signal does."""
        if self._wakeup_reader is None:
            self._terminal.kbhit(_POLL if seconds is None else min(seconds, _POLL))
            return
        readable, _, _ = select.select([sys.stdin, self._wakeup_reader], [], [], seconds)
        if self._wakeup_reader in readable:
            os.read(self._wakeup_reader, 512)


def _turn_off_flow_control() -> None:
    """Keeps Ctrl+S from freezing the display. Leaving `cbreak` puts the setting back."""
    if sys.platform != "win32":
        import termios

        input_flags, *others = termios.tcgetattr(sys.stdin)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, [input_flags & ~termios.IXON, *others])


def _abandon_output() -> None:
    """The terminal has been closed. Nothing is left to restore, and nothing more may be written to it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
