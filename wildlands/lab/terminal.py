"""The real program on a pseudo-terminal, for timing it and testing it as a player meets it. POSIX only."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from typing import Self

# A program may ask where the cursor is, and wait until its terminal answers.
_CURSOR_QUERY = b"\x1b[6n"
_CURSOR_REPORT = b"\x1b[1;1R"
_READ_SIZE = 256 * 1024
_FRAME_TIMEOUT = 0.5  # seconds to wait for the first byte of a frame


class PseudoTerminal:
    """Runs a command on a terminal of its own. Use it in a `with` block, which kills the command at its end."""

    def __init__(self, command: Sequence[str], columns: int = 120, rows: int = 40, cwd: str | None = None) -> None:
        self.output = b""
        self.keyboard, self.device = os.openpty()
        self.resize(columns, rows)
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a player's Python keeps what it has compiled
        self.process = subprocess.Popen(
            command,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env=environment,
            cwd=cwd,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self) -> None:
        """Closes the terminal, as closing its window would. It is safe to do so twice."""
        for descriptor in (self.keyboard, self.device):
            if descriptor >= 0:
                os.close(descriptor)
        self.keyboard = self.device = -1

    def resize(self, columns: int, rows: int) -> None:
        """Changes the terminal's size, which sends the program a SIGWINCH."""
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, patience: float) -> bytes:
        """Returns whatever the program writes within `patience` seconds, and adds it to `output`."""
        readable, _, _ = select.select([self.keyboard], [], [], patience)
        if not readable:
            return b""
        chunk = os.read(self.keyboard, _READ_SIZE)
        self.output += chunk
        if _CURSOR_QUERY in chunk:
            os.write(self.keyboard, _CURSOR_REPORT)
        return chunk

    def type(self, keys: str) -> None:
        """Sends keys to the program all at once, and does not wait for an answer."""
        os.write(self.keyboard, keys.encode())

    def time_key(self, key: str, quiet: float = 0.03) -> float | None:
        """Returns the seconds from a key to the last byte of the frame that answers it, or None if nothing changed.

        A frame is taken to be over when nothing has come for `quiet` seconds.
        """
        start = time.perf_counter()
        took = None
        self.type(key)
        while self.read(quiet if took else _FRAME_TIMEOUT):
            took = time.perf_counter() - start
        return took
