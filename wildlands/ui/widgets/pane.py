"""A rectangle of the console. Whatever is drawn in one is clipped to it."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from tcod.console import Console

from wildlands.content.fields import Rgb
from wildlands.sim.rows import Row
from wildlands.ui.keys import pressed
from wildlands.ui.map.ground import Cells
from wildlands.ui.widgets.markup import Area, Choice, Markup, Said, Spot
from wildlands.ui.widgets.theme import THEME

Span = tuple[str, Rgb]


@lru_cache(maxsize=2048)
def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(1, width), break_on_hyphens=False)


def fit(text: str, width: int) -> str:
    """Cuts text short, but keeps a number at its end: that is what tells "sentry 1" from "sentry 2"."""
    if len(text) > width > 6 and text[-1].isdigit() and text[-2] == " ":
        return text[: width - 2].rstrip() + "…" + text[-1]
    return text if len(text) <= width else text[: max(0, width - 1)].rstrip() + "…" * (width > 0)


@dataclass
class Pane:
    """`y` is where the next line goes, so that a panel can be written from top to bottom.

    Words are `put`, which also notes them in the markup. Pictures are `paint`ed, which does not.
    """

    console: Console
    left: int
    top: int
    width: int
    height: int
    markup: Markup = field(default_factory=Markup)
    under: str = ""  # the last heading
    y: int = 0

    @classmethod
    def of(cls, console: Console) -> "Pane":
        return cls(console, 0, 0, console.width, console.height, Markup(size=(console.width, console.height)))

    def part(self, x: int, y: int, width: int, height: int) -> "Pane":
        width, height = max(0, min(width, self.width - x)), max(0, min(height, self.height - y))
        return Pane(self.console, self.left + x, self.top + y, width, height, self.markup, self.under)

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
        """Whatever has been drawn becomes a backdrop."""
        self.markup.clear()
        self.cells["fg"] //= 2
        self.cells["bg"] //= 2

    def paint(self, x: int, y: int, text: str, fg: Rgb | None = None, bg: Rgb | None = None) -> int:
        """Returns the column after the text."""
        if 0 <= y < self.height and 0 <= x < self.width and text:
            self.console.print(self.left + x, self.top + y, fit(text, self.width - x), fg=fg or THEME.text, bg=bg)
        return x + len(text)

    def area(self, y: int, rows: int = 1) -> Area:
        return Area(self.left, self.top + y, self.width, max(0, min(rows, self.height - y)))

    def say(self, text: str, y: int, x: int = 0, rows: int = 1) -> None:
        if text.strip():
            self.markup.said.append(Said(self.area(y, rows), x, text, self.under))

    def put(self, x: int, y: int, text: str, fg: Rgb | None = None, bg: Rgb | None = None) -> int:
        self.say(text, y, x)
        return self.paint(x, y, text, fg, bg)

    def put_right(self, y: int, text: str, fg: Rgb | None = None) -> None:
        self.put(max(0, self.width - len(text)), y, text, fg)

    def put_centred(self, y: int, text: str, fg: Rgb | None = None) -> None:
        self.put(max(0, (self.width - len(text)) // 2), y, text, fg)

    def spans(self, spans: Sequence[Span], x: int = 0, *, words: str | None = None) -> None:
        """`words` are what the line means, if it is partly a picture."""
        self.say("".join(text for text, _ in spans) if words is None else words, self.y, x)
        for text, color in spans:
            x = self.paint(x, self.y, text, color)
        self.y += 1

    def line(self, text: str = "", fg: Rgb | None = None) -> None:
        self.put(0, self.y, text, fg)
        self.y += 1

    def paragraph(self, text: str, fg: Rgb | None = None) -> None:
        self.say(text, self.y, rows=len(lines := wrap(text, self.width)))
        for line in lines:
            self.paint(0, self.y, line, fg)
            self.y += 1

    def pair(self, label: str, value: str, fg: Rgb | None = None, label_fg: Rgb | None = None) -> None:
        self.say(f"{label}: {value}" if label and value else label + value, self.y)
        self.paint(0, self.y, fit(label, self.width - len(value) - 1), label_fg or THEME.dim)
        self.paint(max(0, self.width - len(value)), self.y, value, fg)
        self.y += 1

    def offer(self, label: str, select: Callable[[], object], chosen: bool, y: int | None, rows: int = 1) -> None:
        """One of the screen's choices. `y` is None if it has been scrolled out of sight."""

        def point(x: int, y: int, clicked: bool) -> str | None:
            select()
            return "enter" if clicked else None

        self.markup.choices.append(Choice(label, select, chosen))
        if y is not None:
            self.markup.spots.append(Spot(self.area(y, rows), point))

    def watch(self, act: Callable[[int, int, bool], str | None]) -> None:
        self.markup.spots.append(Spot(self.area(0, self.height), act))

    def button(self, key: str) -> None:
        """A click on this pane presses the key."""
        self.watch(partial(_on_click, key))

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
        self.under = text
        self.say(f"{text}: {value}" if value else f"{text}:", self.y)
        self.paint(0, self.y, "─" * self.width, THEME.line)
        self.paint(
            0,
            self.y,
            fit(text, self.width - len(value) - 2 * bool(value)) + " " * (len(text) < self.width),
            THEME.accent,
        )
        self.paint(max(0, self.width - len(value) - 1), self.y, value and f" {value}", THEME.bright)
        self.y += 1

    def bar(self, label: str, share: float, value: str, color: Rgb, indent: int = 5) -> None:
        length = self.width - indent - max(len(value), 4) - 1
        filled = min(length, max(round(share * length), share > 0))
        self.paint(max(0, self.width - len(value)), self.y, value, THEME.bright)
        pips = [("■" * filled, color), ("·" * (length - filled), THEME.faint)]
        self.spans([(label.ljust(indent), THEME.dim), *pips], words=f"{label}: {value}")

    def box(self, title: str = "") -> "Pane":
        """Frames this pane, and returns its inside."""
        self.console.draw_frame(self.left, self.top, self.width, self.height, fg=THEME.line, bg=THEME.panel)
        self.under = title
        self.put(2, 0, title and fit(f" {title} ", self.width - 4), THEME.accent)
        return self.inset(2, 1)

    def hints(self, y: int, hints: Sequence[tuple[str, str]], kept: int = 1) -> None:
        """A line of keys. Where there is no room for all, those just before the last `kept` are left out."""
        self.markup.hints += hints
        shown = [(self.markup.keymap.own(key), label, pressed(key)) for key, label in hints]
        while len(shown) > kept and sum(len(key) + len(label) + 3 for key, label, _ in shown) - 2 > self.width:
            del shown[-1 - kept]
        x = 0
        for key, label, press in shown:
            if press:
                self.part(x, y, len(key) + len(label) + 1, 1).button(press)
            x = self.paint(self.paint(x, y, key, THEME.accent) + 1, y, label, THEME.dim) + 2


def _on_click(key: str, x: int, y: int, clicked: bool) -> str | None:
    return key if clicked else None
