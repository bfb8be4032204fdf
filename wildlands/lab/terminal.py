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

_WHERE_IS_THE_CURSOR, _ANSWER = b"\x1b[6n", b"\x1b[1;1R"


class PseudoTerminal:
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
        for descriptor in (self.keyboard, self.device):
            if descriptor >= 0:
                os.close(descriptor)
        self.keyboard = self.device = -1

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, patience: float) -> bytes:
        """Whatever comes within that many seconds."""
        if not select.select([self.keyboard], [], [], patience)[0]:
            return b""
        chunk = os.read(self.keyboard, 1 << 18)
        self.output += chunk
        if _WHERE_IS_THE_CURSOR in chunk:
            os.write(self.keyboard, _ANSWER)
        return chunk

    def type(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def time_key(self, key: str, quiet: float = 0.03) -> float | None:
        """Seconds from a key to the last byte of the frame that answers it, or None if nothing changed."""
        start, took = time.perf_counter(), None
        self.type(key)
        while self.read(quiet if took else 0.5):
            took = time.perf_counter() - start
        return took
