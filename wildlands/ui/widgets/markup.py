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
    """A rectangle of cells, counted from the console's corner."""

    left: int
    top: int
    width: int
    height: int = 1

    def holds(self, x: int, y: int) -> bool:
        """Returns whether the cell is inside the rectangle."""
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


class TextPiece(NamedTuple):
    """A piece of text in a frame. It begins `x` columns into its area."""

    area: Area
    x: int
    text: str
    heading: str  # that it stands under
    kind: Literal["text", "log", "choice"] = "text"


class Choice(NamedTuple):
    """One entry of a list that the player may choose from."""

    label: str
    select: Callable[[], object]  # Enter then takes it
    chosen: bool


class Spot(NamedTuple):
    """Told where in its area the pointer is, and whether that is a click. It may answer with a key to press."""

    area: Area
    act: Callable[[int, int, bool], str | None]


@dataclass
class Markup:
    """All the notes on one frame, in the order in which they were drawn."""

    keymap: Keymap = field(default_factory=partial(Keymap, {}))  # by which hints are shown
    size: tuple[int, int] = (0, 0)
    said: list[TextPiece] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    hints: list[tuple[str, str]] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    is_moving: bool = False  # something in it, such as a flame, would look different on the next beat
    times_dimmed: int = 0

    def clear(self) -> None:
        """Forgets what has been drawn so far, as when an overlay covers it."""
        for notes in (self.said, self.choices, self.hints, self.spots):
            notes.clear()
        self.is_moving = False

    def spot_at(self, x: int, y: int) -> Spot | None:
        """Returns what the mouse can work at this cell. What was drawn last is on top."""
        return next((spot for spot in reversed(self.spots) if spot.area.holds(x, y)), None)

    def lines(self) -> list[TextPiece]:
        """Returns the frame's text, with the pieces of each row joined from left to right."""
        lines = []
        for _, row in groupby(self.said, lambda said: (said.area, said.kind)):
            pieces = sorted(row, key=lambda piece: piece.x)
            texts = [" ".join(piece.text.split()) for piece in pieces]
            lines.append(pieces[0]._replace(text=", ".join(texts)))
        return lines
