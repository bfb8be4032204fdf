"""Mistakes in data, and how they are told."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches

KeyPath = tuple[str | int, ...]  # the keys and list indexes that lead to a value

_MOST_SUGGESTED = 16
_END_OF_A_SERIES = re.compile(r"(\d|(\b|_)\w)$")  # as in "team 1" or "squad_b"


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
        """Returns the same flaw, as seen from the table that holds this one at `path`."""
        return replace(self, path=(*path, *self.path))


@dataclass(frozen=True, order=True)
class Problem:
    """A mistake or a warning, traced to its file and line. `source` is the text of that line."""

    file: str
    line: int
    key: str
    reason: str
    source: str = ""
    warning: bool = False

    @property
    def message(self) -> str:
        """The key and the reason, safe to show."""
        return printable(f"{self.key}: {self.reason}" if self.key else self.reason)

    def __str__(self) -> str:
        label = "warning: " if self.warning else ""
        heading = f"{printable(self.file)}:{self.line}: {label}{self.message}"
        return f"{heading}\n    {printable(self.source)}" if self.source else heading


class DataError(InputError):
    """Data that cannot be loaded. It holds every problem once, in the order of their files and lines."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def printable(text: str) -> str:
    """Makes text from a file safe to show. Control characters must never reach a terminal, so they are spelt out."""
    if text.isprintable():
        return text
    return "".join(_escaped(character) for character in text)


def _escaped(character: str) -> str:
    if character.isprintable():
        return character
    return ascii(character).strip("'")


def is_slip(name: str, other: str) -> bool:
    """Whether two names differ by one letter, or by two that have changed places. A series does not count."""
    first = name.casefold()
    second = other.casefold()
    if _END_OF_A_SERIES.search(first) or _END_OF_A_SERIES.search(second):
        return False
    while first and first[:1] == second[:1]:
        first = first[1:]
        second = second[1:]
    changed = first[1:] == second[1:]
    added_or_dropped = first[1:] == second or first == second[1:]
    swapped = first[:2] == second[:2][::-1] and first[2:] == second[2:]
    return changed or added_or_dropped or swapped


def suggest(word: str, options: Iterable[str]) -> str:
    """Returns a sentence that offers the nearest option, or failing that lists some."""
    known = sorted(options)
    nearest = get_close_matches(unicodedata.normalize("NFKC", word).casefold(), known, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    if not known:
        return "None is defined."
    listed = ", ".join(known[:_MOST_SUGGESTED])
    ending = ", ..." if len(known) > _MOST_SUGGESTED else "."
    return f"Choose from: {listed}{ending}"
