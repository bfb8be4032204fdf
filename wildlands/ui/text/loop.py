"""Reads a line, obeys it, and says what came of it, until the game or the input ends."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from wildlands.content.problems import InputError, printable
from wildlands.ui.app import App
from wildlands.ui.text.commands import obey
from wildlands.ui.text.reader import Reader

SIZE = (140, 200)  # so that no list or page needs scrolling
_LONGEST_LINE = 1000


def converse(app: App, lines: Iterable[str], out: TextIO) -> None:
    """Plays the app with these lines as its input, and writes all that it says to `out`."""
    app.typed = True
    reader = Reader(app)
    _say(out, ["Wildlands. Type 'help' for the commands."])
    _say(out, _settle(app, reader))
    for line in lines:
        app.events.append(line)
        if app.look_for_changes and app.look_for_changes():
            _say(out, _settle(app, reader))
        answer = _answer(app, reader, line)
        _say(out, answer)
        news = _settle(app, reader)
        if not app.screens:
            return
        if not answer and not news:
            news = ["Nothing has changed."]
        _say(out, news)
    app.quit()


def _answer(app: App, reader: Reader, line: str) -> list[str]:
    if line.strip().casefold() == "screen":
        reader.forget()
        return []
    try:
        return obey(app, line)
    except InputError as error:
        return [str(error)]


def _settle(app: App, reader: Reader) -> list[str]:
    """Lets the screens finish what they do by themselves, and returns what is new."""
    while app.screens and app.screens[-1].delay() is not None:
        app.screens[-1].tick()
    for screen in app.screens:
        screen.idle()
    return list(reader.news()) if app.screens else []


def _say(out: TextIO, lines: list[str]) -> None:
    with suppress(OSError):  # Whoever was listening has gone, and the run must still be saved.
        out.writelines(printable(line) + "\n" for line in lines)
        out.flush()


@contextmanager
def lines_of(stream: TextIO) -> Iterator[Iterator[str]]:
    """Gives the lines of a stream, which end when the program is told to stop.

    A signal may break into a wait for input, but never into a command.
    """
    waiting = False
    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        if waiting:
            raise EOFError

    def read() -> str:
        nonlocal waiting
        try:
            waiting = True
            return "" if stopped else stream.readline(_LONGEST_LINE)
        except (EOFError, OSError):
            return ""
        finally:
            waiting = False

    with ExitStack() as handlers:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                old_handler = signal.signal(number, stop)
                handlers.callback(signal.signal, number, old_handler)
        yield iter(read, "")
