"""Maps drawn as text: their rows, and the mistakes that any drawing can have."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wildlands.content.problems import Flaw
from wildlands.core.grid.points import Point

MAX_SIDE = 512

_INVISIBLE = {"\t": "a tab", " ": "a space", "\xa0": "a no-break space"}


class Drawing(NamedTuple):
    """The rows of a map, as symbols."""

    rows: tuple[str, ...]
    skipped: int  # blank lines above the first row

    @property
    def size(self) -> Point:
        """The width and the height."""
        return len(self.rows[0]), len(self.rows)

    def find(self, symbol: str) -> list[Point]:
        """Returns every point where a symbol is drawn, in reading order."""
        points = []
        for y, row in enumerate(self.rows):
            if symbol in row:
                points += [(x, y) for x, drawn in enumerate(row) if drawn == symbol]
        return points

    def flaw(self, key: str, y: int, message: str, *, warning: bool = False) -> Flaw:
        """Makes a flaw that points at row `y` of the drawing under `key`."""
        return Flaw((key,), message, row=self.skipped + y, warning=warning)

    def audit(self, key: str, symbols: Collection[str], advice: str) -> Iterator[Flaw]:
        """Checks that it is a rectangle of known symbols. `advice` says how to give a symbol a meaning."""
        if not self.rows:
            yield Flaw((key,), "is empty. Draw at least one row.")
            return
        widths = [len(row) for row in self.rows]
        if max(*widths, len(self.rows)) > MAX_SIDE:
            yield Flaw((key,), f"is {max(widths)}x{len(self.rows)}, over the limit of {MAX_SIDE}x{MAX_SIDE} for a map.")
            return
        usual_width = max(dict.fromkeys(widths), key=widths.count)
        seen = set(symbols)
        for y, row in enumerate(self.rows):
            # A tab explains a wrong width, and is reported below.
            if len(row) != usual_width and "\t" not in row:
                message = f"row {y + 1} is {len(row)} wide, but the others are {usual_width}. Make them equal."
                yield self.flaw(key, y, message)
            for symbol in sorted(set(row) - seen):
                seen.add(symbol)
                yield self._unknown_symbol(key, y, symbol, advice)

    def _unknown_symbol(self, key: str, y: int, symbol: str, advice: str) -> Flaw:
        if symbol in "“”":
            advice = 'Use a straight " for brush.'
        name = _INVISIBLE.get(symbol, repr(symbol))
        column = self.rows[y].index(symbol) + 1
        flaw = self.flaw(key, y, f"{name} in column {column} is not in the legend. {advice}")
        return replace(flaw, cause=f"no symbol {symbol}")


@lru_cache(maxsize=512)
def drawing(text: str) -> Drawing:
    """Reads a drawn map. Indentation, trailing spaces and blank lines around the rows mean nothing."""
    lines = [line.rstrip() for line in textwrap.dedent(text).split("\n")]
    filled = [number for number, line in enumerate(lines) if line]
    if not filled:
        return Drawing((), skipped=0)
    return Drawing(tuple(lines[filled[0] : filled[-1] + 1]), skipped=filled[0])
