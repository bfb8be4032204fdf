"""Shortens the log for reading: it leaves out what was not asked for, and gathers repeats."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from wildlands.core.grammar import capital, listed
from wildlands.game.log.lines import Line

Verbosity = Literal["brief", "normal", "full"]


def digest(lines: Iterable[Line], verbosity: Verbosity = "normal", *, newest_first: bool = False) -> Iterator[Line]:
    """Yields the lines to show, in the order given. A full log has every line by itself, with its dice."""
    if verbosity == "full":
        for line in lines:
            yield Line(f"{line.text} {capital(line.detail)}.", line.tone) if line.detail else line
        return
    if verbosity == "brief":
        lines = (line for line in lines if not is_lesser(line))
    for _, alike in groupby(lines, _likeness):
        run = list(alike)
        yield _gathered(run[::-1] if newest_first else run)


def is_lesser(line: Line) -> bool:
    """Says whether a line is one that a brief log leaves out."""
    return line.minor or line.tone == "faint"


def _likeness(line: Line) -> tuple[str, ...]:
    if line.series:
        return line.tone, line.series.before, line.series.after
    return line.tone, line.text


def _gathered(run: list[Line]) -> Line:
    first = run[0]
    if len(run) == 1:
        return first
    items = [line.series.item for line in run if line.series]
    if first.series is None or len(set(items)) == 1:
        return Line(f"{first.text} (x{len(run)})", first.tone, minor=first.minor)
    text = first.series.before + listed(items) + first.series.after
    return Line(capital(text), first.tone, minor=first.minor)
