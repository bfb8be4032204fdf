"""A rectangle of the console. Whatever is drawn in one is clipped to it."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tcod.console import Console

from wildlands.content.fields import Rgb
from wildlands.sim.rows import Row
from wildlands.ui.ground import Cells
from wildlands.ui.theme import THEME

Span = tuple[str, Rgb]


@lru_cache(maxsize=2048)
def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(1, width), break_on_hyphens=False)


def fit(text: str, width: int) -> str:
    """Cuts text short, but keeps a number at its end: that is what tells "sentry 1" from "sentry 2"."""
    if len(text) > width > 6 and text[-1].isdigit() and text[-2] == " ":
        return text[: width - 2].rstrip() + "·" + text[-1]
    return text if len(text) <= width else text[: max(0, width - 1)].rstrip() + "·" * (width > 0)


@dataclass
class Pane:
    """`y` is where the next line goes, so that a panel can be written from top to bottom."""

    console: Console
    left: int
    top: int
    width: int
    height: int
    y: int = 0

    @classmethod
    def of(cls, console: Console) -> "Pane":
        return cls(console, 0, 0, console.width, console.height)

    def part(self, x: int, y: int, width: int, height: int) -> "Pane":
        width, height = max(0, min(width, self.width - x)), max(0, min(height, self.height - y))
        return Pane(self.console, self.left + x, self.top + y, width, height)

    def inset(self, x: int, y: int = 0) -> "Pane":
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: int, height: int) -> "Pane":
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    @property
    def cells(self) -> Cells:
        return self.console.rgb[self.top : self.top + self.height, self.left : self.left + self.width]

    @property
    def room(self) -> int:
        return self.height - self.y

    def fill(self, bg: Rgb) -> "Pane":
        self.console.draw_rect(self.left, self.top, self.width, self.height, ch=ord(" "), fg=THEME.text, bg=bg)
        return self

    def dim(self) -> None:
        self.cells["fg"] //= 2
        self.cells["bg"] //= 2

    def put(self, x: int, y: int, text: str, fg: Rgb | None = THEME.text, bg: Rgb | None = None) -> int:
        """Returns the column after the text."""
        if 0 <= y < self.height and 0 <= x < self.width and text:
            self.console.print(self.left + x, self.top + y, fit(text, self.width - x), fg=fg, bg=bg)
        return x + len(text)

    def put_right(self, y: int, text: str, fg: Rgb = THEME.text) -> None:
        self.put(max(0, self.width - len(text)), y, text, fg)

    def put_centred(self, y: int, text: str, fg: Rgb = THEME.text) -> None:
        self.put(max(0, (self.width - len(text)) // 2), y, text, fg)

    def spans(self, spans: Iterable[Span], x: int = 0) -> None:
        for text, color in spans:
            x = self.put(x, self.y, text, color)
        self.y += 1

    def line(self, text: str = "", fg: Rgb = THEME.text) -> None:
        self.spans([(text, fg)])

    def paragraph(self, text: str, fg: Rgb = THEME.text) -> None:
        for line in wrap(text, self.width):
            self.line(line, fg)

    def pair(self, label: str, value: str, fg: Rgb = THEME.text, label_fg: Rgb = THEME.dim) -> None:
        self.put(0, self.y, fit(label, self.width - len(value) - 1), label_fg)
        self.put_right(self.y, value, fg)
        self.y += 1

    def rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            color = THEME.warning if row.alarm else THEME.text
            if len(row.label) + len(row.value) < self.width or len(row.value) < self.width // 2:
                self.pair(row.label, row.value, color)
            else:
                self.line(row.label, THEME.dim)
                for line in wrap(row.value, self.width - 2):
                    self.pair("", line, color)

    def heading(self, text: str, value: str = "") -> None:
        self.put(0, self.y, "─" * self.width, THEME.line)
        self.put(0, self.y, f"{text} ", THEME.accent)
        self.put_right(self.y, value and f" {value}", THEME.bright)
        self.y += 1

    def bar(self, label: str, share: float, value: str, color: Rgb, indent: int = 5) -> None:
        length = self.width - indent - max(len(value), 4) - 1
        filled = min(length, max(round(share * length), share > 0))
        self.put_right(self.y, value, THEME.bright)
        self.spans([(label.ljust(indent), THEME.dim), ("■" * filled, color), ("·" * (length - filled), THEME.faint)])

    def box(self, title: str = "") -> "Pane":
        """Frames this pane, and returns its inside."""
        self.console.draw_frame(self.left, self.top, self.width, self.height, fg=THEME.line, bg=THEME.panel)
        self.put(2, 0, title and fit(f" {title} ", self.width - 4), THEME.accent)
        return self.inset(2, 1)

    def hints(self, y: int, hints: Sequence[tuple[str, str]]) -> None:
        """A line of keys. Where there is no room for all, those just before the last are left out."""
        shown = list(hints)
        while len(shown) > 1 and sum(len(key) + len(label) + 3 for key, label in shown) - 2 > self.width:
            del shown[-2]
        x = 0
        for key, label in shown:
            x = self.put(self.put(x, y, key, THEME.accent) + 1, y, label, THEME.dim) + 2
