"""Mistakes in data, and how they are told."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

KeyPath = tuple[str | int, ...]


class InputError(Exception):
    """Input that cannot be used. The message names the cause, and is all that the user should see."""


@dataclass(frozen=True)
class Flaw:
    """A mistake within one entry, before it is traced to a file. `row` counts lines into a drawn map."""

    path: KeyPath
    message: str
    row: int | None = None
    warning: bool = False


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    key: str
    reason: str
    source: str = ""
    warning: bool = False

    @property
    def message(self) -> str:
        return printable(f"{self.key}: {self.reason}" if self.key else self.reason)

    def __str__(self) -> str:
        heading = f"{printable(self.file)}:{self.line}: {'warning: ' * self.warning}{self.message}"
        return f"{heading}\n    {printable(self.source)}" if self.source else heading


class DataError(InputError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def printable(text: str) -> str:
    """Text from a file, made safe to show: control characters must never reach a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or failing that lists some."""
    known = sorted(options)
    if near := get_close_matches(word.casefold(), known, n=1):
        return f"Did you mean '{near[0]}'?"
    if not known:
        return "None is defined."
    return f"Choose from: {', '.join(known[:16])}{', ...' if len(known) > 16 else '.'}"
