"""Maps drawn as text: their rows, and the mistakes that any drawing can have."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wildlands.content.problems import Flaw
from wildlands.core.grid.points import Point

MAX_SIDE = 512


class Drawing(NamedTuple):
    rows: tuple[str, ...]
    skipped: int  # blank lines above the first row

    @property
    def size(self) -> Point:
        return len(self.rows[0]), len(self.rows)

    def find(self, symbol: str) -> list[Point]:
        return [(x, y) for y, row in enumerate(self.rows) if symbol in row for x, c in enumerate(row) if c == symbol]

    def flaw(self, key: str, y: int, message: str, *, warning: bool = False) -> Flaw:
        return Flaw((key,), message, self.skipped + y, warning)

    def audit(self, key: str, symbols: Collection[str], advice: str) -> Iterator[Flaw]:
        if not self.rows:
            yield Flaw((key,), "is empty. Draw at least one row.")
            return
        widths = [len(row) for row in self.rows]
        if max(*widths, len(self.rows)) > MAX_SIDE:
            yield Flaw((key,), f"is {max(widths)}x{len(self.rows)}, over the limit of {MAX_SIDE}x{MAX_SIDE} for a map.")
            return
        width = max(dict.fromkeys(widths), key=widths.count)
        reported = set(symbols)
        for y, row in enumerate(self.rows):
            if len(row) != width and "\t" not in row:
                yield self.flaw(key, y, f"row {y + 1} is {len(row)} wide, but the others are {width}. Make them equal.")
            for symbol in sorted(set(row) - reported):
                reported.add(symbol)
                shown = {"\t": "a tab", " ": "a space", "\xa0": "a no-break space"}.get(symbol, repr(symbol))
                hint = 'Use a straight " for brush.' if symbol in "“”" else advice
                flaw = self.flaw(key, y, f"{shown} in column {row.index(symbol) + 1} is not in the legend. {hint}")
                yield replace(flaw, cause=f"no symbol {symbol}")


@lru_cache(maxsize=512)
def drawing(text: str) -> Drawing:
    """Indentation, trailing spaces and blank lines around the rows mean nothing."""
    rows = [row.rstrip() for row in textwrap.dedent(text).split("\n")]
    drawn = [y for y, row in enumerate(rows) if row]
    return Drawing(tuple(rows[drawn[0] : drawn[-1] + 1]), drawn[0]) if drawn else Drawing((), 0)
