"""A rectangle of the console. Whatever is drawn in one is clipped to it."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from tcod.console import Console

from wildlands.content.fields import Rgb
from wildlands.sim.rows import Row
from wildlands.ui.keys import pressed
from wildlands.ui.map.ground import Cells
from wildlands.ui.scenery.raster import Raster, pack, raster_of
from wildlands.ui.widgets.cells import decode, encode, head, width_of
from wildlands.ui.widgets.markup import Area, Choice, Markup, Spot, TextPiece
from wildlands.ui.widgets.theme import THEME

Span = tuple[str, Rgb]

_TAG = re.compile(r" \(?([0-9]|[A-Z][0-9]?)\)?$")
_HINT_GAP = 2  # columns between one hint and the next


@lru_cache(maxsize=2048)
def wrap(text: str, width: int) -> list[str]:
    """Breaks text into lines at its spaces. The list is cached, so do not change it."""
    cells = encode(text)
    lines = textwrap.wrap(cells, max(1, width), break_on_hyphens=False)
    if cells == text:
        return lines
    if all(width_of(decode(line)) <= width for line in lines):
        return [decode(line) for line in lines]
    # A line was cut through a wide glyph, which stays whole on it. So it needs a cell to spare.
    return [decode(line) for line in textwrap.wrap(cells, max(1, width - 1), break_on_hyphens=False) if decode(line)]


def fit(text: str, width: int) -> str:
    """Cuts text short, but keeps a number or a label at its end: that is what tells "sentry S" from "sentry T"."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    tag = _TAG.search(text)
    ending = tag[1] if tag and width > 6 else ""
    return head(text, width - 1 - len(ending)).rstrip() + "…" + ending


@lru_cache(maxsize=4096)
def _typeset(text: str, width: int, fg: Rgb, bg: Rgb | None) -> Raster:
    """Returns a line as cells, which have no paper if `bg` is None. Most of a frame's text was in the last one too."""
    colors = [pack(color) for color in (fg, bg) if color]
    cells = [(ord(glyph), *colors) for glyph in encode(fit(text, width).replace("\n", " "))]
    return np.array(cells, dtype=np.uint32).reshape(len(cells), 1 + len(colors))


@dataclass(slots=True)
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
        """Returns a pane that covers the whole console, with empty markup."""
        return cls(console, 0, 0, console.width, console.height, Markup(size=(console.width, console.height)))

    def part(self, x: int, y: int, width: int, height: int) -> "Pane":
        """Returns a rectangle of this pane, cut short at its right and bottom edges."""
        width = max(0, min(width, self.width - x))
        height = max(0, min(height, self.height - y))
        return Pane(self.console, self.left + x, self.top + y, width, height, self.markup, self.under)

    def inset(self, x: int, y: int = 0) -> "Pane":
        """Returns this pane without `x` columns at each side and `y` rows at top and bottom."""
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: int, height: int) -> "Pane":
        """Returns a rectangle in the middle of this pane, no larger than the pane."""
        width = min(width, self.width)
        height = min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    @property
    def cells(self) -> Cells:
        """The pane's part of the console's array. Writing to it changes the console."""
        return self.console.rgb[self.top : self.top + self.height, self.left : self.left + self.width]

    @property
    def room(self) -> int:
        """How many more lines fit."""
        return self.height - self.y

    def fill(self, bg: Rgb) -> "Pane":
        """Blanks the pane in this colour, and returns it."""
        self.console.draw_rect(self.left, self.top, self.width, self.height, ch=ord(" "), fg=THEME.text, bg=bg)
        return self

    def dim(self) -> None:
        """Darkens what has been drawn and forgets its markup, so that it becomes a backdrop."""
        self.markup.clear()
        self.markup.times_dimmed += 1
        self.cells["fg"] //= 2
        self.cells["bg"] //= 2

    def paint(self, x: int, y: int, text: str, fg: Rgb | None = None, bg: Rgb | None = None) -> int:
        """Draws text without noting it in the markup, and returns the column after it."""
        if 0 <= y < self.height and 0 <= x < self.width and text:
            cells = _typeset(text, self.width - x, fg or THEME.text, bg)
            length, layers = cells.shape
            left = self.left + x
            raster_of(self.console)[self.top + y, left : left + length, :layers] = cells
        return x + width_of(text)

    def area(self, y: int, rows: int = 1) -> Area:
        """Returns where these rows of the pane are on the console."""
        return Area(self.left, self.top + y, self.width, max(0, min(rows, self.height - y)))

    def say(self, text: str, y: int, x: int = 0, rows: int = 1) -> None:
        """Notes text in the markup without drawing it."""
        if text.strip():
            self.markup.said.append(TextPiece(self.area(y, rows), x, text, self.under))

    def put(self, x: int, y: int, text: str, fg: Rgb | None = None, bg: Rgb | None = None) -> int:
        """Draws text and notes it in the markup. Returns the column after it."""
        self.say(text, y, x)
        return self.paint(x, y, text, fg, bg)

    def put_right(self, y: int, text: str, fg: Rgb | None = None) -> None:
        """Puts text against the right edge."""
        self.put(max(0, self.width - width_of(text)), y, text, fg)

    def put_centred(self, y: int, text: str, fg: Rgb | None = None) -> None:
        """Puts text in the middle of a row."""
        self.put(max(0, (self.width - width_of(text)) // 2), y, text, fg)

    def spans(self, spans: Sequence[Span], x: int = 0, *, words: str | None = None) -> None:
        """Writes the next line in several colours. `words` are what it means, if it is partly a picture."""
        if words is None:
            words = "".join(text for text, _ in spans)
        self.say(words, self.y, x)
        for text, color in spans:
            x = self.paint(x, self.y, text, color)
        self.y += 1

    def line(self, text: str = "", fg: Rgb | None = None) -> None:
        """Writes the next line, cut short if it does not fit."""
        self.put(0, self.y, text, fg)
        self.y += 1

    def paragraph(self, text: str, fg: Rgb | None = None) -> None:
        """Writes text on as many lines as it needs."""
        lines = wrap(text, self.width)
        self.say(text, self.y, rows=len(lines))
        for line in lines:
            self.paint(0, self.y, line, fg)
            self.y += 1

    def pair(self, label: str, value: str, fg: Rgb | None = None, label_fg: Rgb | None = None) -> None:
        """Writes a line with the label at the left and the value at the right. The label is cut to make room."""
        self.say(f"{label}: {value}" if label and value else label + value, self.y)
        self.paint(0, self.y, fit(label, self.width - width_of(value) - 1), label_fg or THEME.dim)
        self.paint(max(0, self.width - width_of(value)), self.y, value, fg)
        self.y += 1

    def offer(self, label: str, select: Callable[[], object], chosen: bool, y: int | None, rows: int = 1) -> None:
        """Notes one of the screen's choices. `y` is None if it has been scrolled out of sight."""

        def point(x: int, y: int, clicked: bool) -> str | None:
            select()
            return "enter" if clicked else None

        self.markup.choices.append(Choice(label, select, chosen))
        if y is not None:
            self.markup.spots.append(Spot(self.area(y, rows), point))

    def watch(self, act: Callable[[int, int, bool], str | None]) -> None:
        """Has `act` called when the pointer is over this pane, as `Spot` describes."""
        self.markup.spots.append(Spot(self.area(0, self.height), act))

    def button(self, key: str) -> None:
        """A click on this pane presses the key."""
        self.watch(partial(_on_click, key))

    def rows(self, rows: Iterable[Row]) -> None:
        """Writes each row as a pair. A value that is too long for that goes beneath its label."""
        for row in rows:
            color = THEME.warning if row.alarm else THEME.text
            if width_of(row.label) + width_of(row.value) < self.width or width_of(row.value) < self.width // 2:
                self.pair(row.label, row.value, color)
            else:
                self.line(row.label, THEME.dim)
                for line in wrap(row.value, self.width - 2):
                    self.pair("", line, color)

    def heading(self, text: str, value: str = "") -> None:
        """Writes a ruled line with a title, and perhaps a value at its right. Later lines stand under it."""
        self.under = text
        self.say(f"{text}: {value}" if value else f"{text}:", self.y)
        self.paint(0, self.y, "─" * self.width, THEME.line)
        title_width = self.width - width_of(value) - 2 if value else self.width
        title = fit(text, title_width)
        if width_of(text) < self.width:
            title += " "
        self.paint(0, self.y, title, THEME.accent)
        if value:
            self.paint(max(0, self.width - width_of(value) - 1), self.y, f" {value}", THEME.bright)
        self.y += 1

    def bar(self, label: str, share: float, value: str, color: Rgb, indent: int = 5) -> None:
        """Writes a line with a label, a bar that starts at column `indent`, and a value."""
        length = self.width - indent - max(width_of(value), 4) - 1
        least = 1 if share > 0 else 0  # A little must not look like nothing.
        filled = min(length, max(round(share * length), least))
        self.paint(max(0, self.width - width_of(value)), self.y, value, THEME.bright)
        pips = [("■" * filled, color), ("·" * (length - filled), THEME.faint)]
        self.spans([(label.ljust(indent), THEME.dim), *pips], words=f"{label}: {value}")

    def box(self, title: str = "") -> "Pane":
        """Frames this pane, and returns its inside."""
        self.console.draw_frame(self.left, self.top, self.width, self.height, fg=THEME.line, bg=THEME.panel)
        self.under = title
        if title:
            self.put(2, 0, fit(f" {title} ", self.width - 4), THEME.accent)
        return self.inset(2, 1)

    def hints(self, y: int, hints: Sequence[tuple[str, str]], kept: int = 1) -> None:
        """Draws a line of keys. Where there is no room for all, those just before the last `kept` are left out."""
        self.markup.hints += hints
        shown = [_Hint(self.markup.keymap.own(key), label, pressed(key)) for key, label in hints]
        while len(shown) > kept and _width_of_hints(shown) > self.width:
            del shown[-1 - kept]
        x = 0
        for hint in shown:
            if hint.presses:
                self.part(x, y, hint.width, 1).button(hint.presses)
            after_key = self.paint(x, y, hint.key, THEME.accent)
            self.paint(after_key + 1, y, hint.label, THEME.dim)
            x += hint.width + _HINT_GAP


class _Hint(NamedTuple):
    key: str  # the player's own, as it is shown
    label: str
    presses: str | None  # the key that a click stands for

    @property
    def width(self) -> int:
        return len(self.key) + 1 + width_of(self.label)


def _width_of_hints(hints: Sequence[_Hint]) -> int:
    return sum(hint.width for hint in hints) + _HINT_GAP * (len(hints) - 1)


def _on_click(key: str, x: int, y: int, clicked: bool) -> str | None:
    return key if clicked else None
