"""Turns flaws into problems with a file and a line, so that each mistake is told once and at its cause."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from wildlands.content.loading.entries import Entry, locate, origin
from wildlands.content.loading.sources import Sources
from wildlands.content.loading.validation import is_missing
from wildlands.content.problems import DataError, Flaw, Problem

_MOST_LISTED = 8  # of the other places that one mistake shows in
_UNKNOWN_ID = "there is no"  # how every message about a bad reference begins


class Reporter:
    """Collects one loader's problems in its sources' `problems`."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_cause: dict[str, list[Problem]] = defaultdict(list)  # held back, to be told together

    def report(self, layers: Entry, flaws: Iterable[Flaw]) -> None:
        """Reports the flaws of the entry that has these layers."""
        for flaw in flaws:
            if flaw.only_if_written and not origin(_without_ancestors(layers), flaw.path):
                continue
            problem = locate(layers, flaw)
            if flaw.cause:
                self._by_cause[flaw.cause].append(problem)
            else:
                self._sources.problems.append(problem)

    def report_invalid(self, layers: Entry, flaws: list[Flaw]) -> None:
        """Reports the flaws of an entry that could not be built, blaming what most likely caused them."""
        flaws = [self._blame_removal(flaw) for flaw in flaws if not self.may_be_unread(flaw.message)]
        self.report(layers, self._with_missing_keys_as_one(flaws, layers))

    def may_be_unread(self, message: str) -> bool:
        """Whether a message is about an unknown id that may be in a file that could not be read."""
        return self._sources.has_gaps and message.startswith(_UNKNOWN_ID)

    def drop_held_problems(self) -> None:
        """Forgets the problems that were held back to be told together."""
        self._by_cause.clear()

    def raise_errors(self) -> None:
        """Raises `DataError` with every problem so far, unless they are all warnings."""
        problems = self._sources.problems
        problems += [_as_one(group) for group in self._by_cause.values()]
        self._by_cause.clear()
        if any(not problem.warning for problem in problems):
            raise DataError(problems)

    def _blame_removal(self, flaw: Flaw) -> Flaw:
        """If what is missing was removed, that is the thing to say."""
        if not flaw.message.startswith(_UNKNOWN_ID):
            return flaw
        for (kind, id), file in self._sources.removed.items():
            if kind in flaw.message and f"'{id}'." in flaw.message:
                message = f"the {kind} '{id}' is removed by {file}. Have that mod change this too."
                return replace(flaw, message=message, cause=message)
        return flaw

    def _with_missing_keys_as_one(self, flaws: list[Flaw], layers: Entry) -> list[Flaw]:
        """An entry that lacks several keys was most likely meant to change another, under the wrong id."""
        missing = [flaw for flaw in flaws if len(flaw.path) == 1 and is_missing(flaw)]
        root = layers[0]
        if not missing or not root.path:  # A scenario's own keys have no id.
            return flaws
        first, *others = missing
        message = first.message
        if others:
            kind, name = map(str, root.path)
            keys = ", ".join(f"`{flaw.path[0]}`" for flaw in others)
            message = f"is missing, as well as {keys}. {self._what_was_meant(kind, name.casefold())}"
        # Whatever extends the entry lacks the same keys.
        cause = f"{root.path} lacks {[flaw.path for flaw in missing]}"
        rest = [flaw for flaw in flaws if flaw not in missing]
        return [replace(first, message=message, cause=cause), *rest]

    def _what_was_meant(self, kind: str, id: str) -> str:
        remover = self._sources.removed.get((kind, id))
        if remover:
            return f"The {kind} that this would change is removed by {remover}."
        other_ids = sorted(self._sources.entries.get(kind, {}).keys() - {id})
        nearest = get_close_matches(id, other_ids, n=1)
        if nearest:
            return f"Add them, or, if this is a change to '{nearest[0]}', correct the id."
        return "Add them, or, if this changes another mod's entry, give that mod first."


def _without_ancestors(layers: Entry) -> Entry:
    return [layer for layer in layers if layer.path == layers[-1].path]


def _as_one(problems: list[Problem]) -> Problem:
    """Returns the first of the problems that have one cause, with a list of where the others are."""
    first, *others = dict.fromkeys(problems)
    if not others:
        return first
    keys = ", ".join(other.key for other in others[:_MOST_LISTED])
    if len(others) > _MOST_LISTED:
        keys += f" and {len(others) - _MOST_LISTED} more"
    return replace(first, reason=f"{first.reason} The same goes for {keys}.")
