"""What a frame means, noted as it is drawn: its lines of text, its choices, and what the mouse can do where.

The mouse, the explaining of numbers and the text mode all read this, so no screen is written twice.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from wildlands.ui.keys import Keymap


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int = 1

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


class Said(NamedTuple):
    area: Area
    x: int
    text: str
    heading: str  # that it stands under
    kind: Literal["text", "log", "choice"] = "text"


class Choice(NamedTuple):
    label: str
    select: Callable[[], object]  # Enter then takes it
    chosen: bool


class Spot(NamedTuple):
    """Told where in its area the pointer is, and whether that is a click. It may answer with a key to press."""

    area: Area
    act: Callable[[int, int, bool], str | None]


@dataclass
class Markup:
    keymap: Keymap = field(default_factory=partial(Keymap, {}))  # by which hints are shown
    size: tuple[int, int] = (0, 0)
    said: list[Said] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    hints: list[tuple[str, str]] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)

    def clear(self) -> None:
        for notes in (self.said, self.choices, self.hints, self.spots):
            notes.clear()

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.area.holds(x, y)), None)

    def lines(self) -> list[Said]:
        """With the pieces of each row joined."""
        rows = (
            sorted(pieces, key=lambda piece: piece.x)
            for _, pieces in groupby(self.said, lambda said: (said.area, said.kind))
        )
        return [row[0]._replace(text=", ".join(" ".join(piece.text.split()) for piece in row)) for row in rows]
