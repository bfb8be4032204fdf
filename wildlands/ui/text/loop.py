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
_MOST_LINE = 1000


def converse(app: App, lines: Iterable[str], out: TextIO) -> None:
    def say(answers: Iterable[str]) -> None:
        with suppress(OSError):  # whoever was listening has gone, and the run must still be saved
            out.writelines(printable(answer) + "\n" for answer in list(answers))
            out.flush()

    def settle(*, answered: bool = True) -> None:
        while app.screens and app.screens[-1].delay() is not None:
            app.screens[-1].tick()
        for screen in app.screens:
            screen.idle()
        say((list(reader.news()) or ["Nothing has changed."] * (not answered)) if app.screens else ())

    app.typed, reader = True, Reader(app)
    say(["Wildlands. Type 'help' for the commands."])
    settle()
    for line in lines:
        app.events.append(line)
        if app.look_for_changes and app.look_for_changes():
            settle()
        try:
            if again := line.strip().casefold() == "screen":
                reader.forget()
            answer = () if again else obey(app, line)
        except InputError as error:
            answer = [str(error)]
        say(answer)
        settle(answered=bool(answer))
        if not app.screens:
            return
    app.quit()


@contextmanager
def lines_of(stream: TextIO) -> Iterator[Iterator[str]]:
    """They end when the program is told to stop. That may break into a wait for input, but never into a command."""
    waiting = stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        if waiting:
            raise EOFError

    def read() -> str:
        nonlocal waiting
        try:
            waiting = True
            return "" if stopped else stream.readline(_MOST_LINE)
        except (EOFError, OSError):
            return ""
        finally:
            waiting = False

    with ExitStack() as handlers:
        for number in (getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)):
            handlers.callback(signal.signal, number, signal.signal(number, stop))
        yield iter(read, "")
