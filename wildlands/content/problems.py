"""Mistakes in data, and how they are told."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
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
    only_if_written: bool = False  # it is no mistake in an entry that only inherits the key
    cause: str = ""  # flaws that share one are told together

    def under(self, path: KeyPath) -> "Flaw":
        """The same flaw, as seen from the table that holds this one at `path`."""
        return replace(self, path=(*path, *self.path))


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


def is_slip(name: str, other: str) -> bool:
    """Whether two names differ by one letter, or by two that have changed places."""
    name, other = name.casefold(), other.casefold()
    if any(re.search(r"(\d|(\b|_)\w)$", each) for each in (name, other)):
        return False  # a series, like "team 1" or "squad_b"
    mine, theirs = name, other
    while mine and mine[:1] == theirs[:1]:
        mine, theirs = mine[1:], theirs[1:]
    changed = mine[1:] == theirs[1:]
    added_or_dropped = mine[1:] == theirs or mine == theirs[1:]
    swapped = mine[:2] == theirs[:2][::-1] and mine[2:] == theirs[2:]
    return changed or added_or_dropped or swapped


def suggest(word: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or failing that lists some."""
    known = sorted(options)
    if near := get_close_matches(unicodedata.normalize("NFKC", word).casefold(), known, n=1):
        return f"Did you mean '{near[0]}'?"
    if not known:
        return "None is defined."
    return f"Choose from: {', '.join(known[:16])}{', ...' if len(known) > 16 else '.'}"
