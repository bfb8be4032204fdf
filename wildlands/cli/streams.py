"""Standard output and error, made so that a failure to print never cuts a command short.

The command still writes its files and reaches its verdict. Whether anything was lost is asked afterwards.
"""

import errno
import os
import sys
from collections.abc import Iterable
from typing import Any, TextIO

# Windows reports a pipe with no reader as an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class GuardedStream:
    """Stands in for a stream. It notes the first failure to write, and drops all that comes after."""

    def __init__(self, stream: TextIO | None) -> None:
        # The error to report. A reader who has seen enough, like `head`, breaks the stream but is no failure.
        self.failure: str | None = None
        self.is_broken = False  # nothing more can be written, for whatever reason
        self._stream = stream  # None if it was closed before the program began
        self._is_terminal = self.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def encoding(self) -> str:
        """The stream's encoding. A closed stream accepts any text."""
        return self._stream.encoding if self._stream else "utf-8"

    def isatty(self) -> bool:
        """Returns whether the stream is open and is a terminal."""
        return bool(self._stream and self._stream.isatty())

    def write(self, text: str) -> int:
        """Writes the text if it can, and reports it all as written either way."""
        if self._stream:
            try:
                self._stream.write(text)
            except OSError as error:
                self._give_up(self._stream, error)
        elif text:
            self.is_broken = True
            self.failure = "it is closed"
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        """Writes the lines as one text, with the same guard as `write`."""
        self.write("".join(lines))

    def flush(self) -> None:
        """Sends what is buffered, and notes a failure instead of raising it."""
        if self._stream:
            try:
                self._stream.flush()
            except OSError as error:
                self._give_up(self._stream, error)

    def _give_up(self, stream: TextIO, error: OSError) -> None:
        self.is_broken = True
        hung_up = self._is_terminal and error.errno == errno.EIO
        if not hung_up and error.errno not in _READER_LEFT:
            self.failure = error.strerror
        # What is still in the stream's buffer must go somewhere, or Python complains of it on the way out.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)


def output_is_lost() -> bool:
    """Returns whether nothing more that is printed will be read."""
    stream: object = sys.stdout
    return isinstance(stream, GuardedStream) and stream.is_broken
