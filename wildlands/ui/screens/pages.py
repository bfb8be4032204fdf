"""Screens to read: help, the log and the character sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from wildlands.content.locations import ASSETS
from wildlands.game.lines import Line
from wildlands.game.view import View
from wildlands.sim.components import Entity
from wildlands.sim.rows import Section
from wildlands.ui import panels
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES, Binding
from wildlands.ui.pane import Pane, Span, wrap
from wildlands.ui.theme import THEME

SHEET_COLUMNS, _COLUMN = 4, 19

Text = Callable[[int], Iterable[list[Span]]]  # lines, for a width


class Pager(Screen):
    overlay = True

    def __init__(self, app: App, title: str, text: Text, *, from_end: bool = False) -> None:
        super().__init__(app)
        self._title, self._text = title, text
        self._top = 10**9 if from_end else 0
        self._page = 1

    def draw(self, pane: Pane) -> None:
        inside = pane.centred(96, max(24, pane.height - 2)).box(self._title)
        lines, self._page = list(self._text(inside.width)), inside.height - 2
        self._top = max(0, min(self._top, len(lines) - self._page))
        for spans in lines[self._top : self._top + self._page]:
            inside.spans(spans)
        inside.hints(inside.height - 1, [("↑↓", "scroll"), ("Space", "page"), ("Esc", "back")])
        inside.put_right(inside.height - 1, "more ↓" * (self._top + self._page < len(lines)), THEME.accent)

    def press(self, key: str) -> None:
        jumps = {" ": self._page, "pgdn": self._page, "pgup": -self._page, "home": -(10**9), "end": 10**9}
        if key in jumps or key in MOVES:
            self._top = max(0, self._top + (jumps[key] if key in jumps else MOVES[key][1]))
        elif key in ("esc", "enter", "q", "?", "m"):
            self.close()


def help_page(app: App, bindings: Sequence[Binding]) -> Pager:
    def text(width: int) -> Iterator[list[Span]]:
        keys = [("arrows", "Move; also numpad, hjklyubn"), *((binding.key, binding.label) for binding in bindings)]
        half = -(-len(keys) // 2)
        for row in range(half if bindings else 0):
            cells = [((k.ljust(7), THEME.accent), (label.ljust(width // 2 - 7), THEME.text)) for k, label in keys]
            yield [span for pair in cells[row::half] for span in pair]
        for paragraph in (ASSETS / "help.txt").read_text(encoding="utf-8").split("\n\n"):
            heading, *body = paragraph.split("\n")
            yield from ([], [(heading, THEME.accent)])
            yield from ([(line, THEME.text)] for line in wrap(" ".join(body), width))

    return Pager(app, "Help", text)


def notice_page(app: App, title: str, message: str) -> Pager:
    return Pager(
        app, title, lambda width: ([(part, THEME.text)] for row in message.split("\n") for part in wrap(row, width))
    )


def log_page(app: App, log: Sequence[Line]) -> Pager:
    def text(width: int) -> Iterator[list[Span]]:
        for line in log:
            yield from ([(part, panels.TONES[line.tone])] for part in wrap(line.text, width))
            yield from ([(f"  {part}", THEME.dim)] for part in wrap(line.detail, width - 2))

    return Pager(app, "Log", text, from_end=True)


def draw_stats(pane: Pane, sections: Sequence[Section], gap: int, chosen: int | None = None) -> None:
    """`chosen` counts rows through all the sections."""
    numbers = count()
    for number, section in enumerate(sections):
        row, column = divmod(number, SHEET_COLUMNS)
        cell = pane.part(column * _COLUMN, row * (4 + gap), _COLUMN - 1, 4)
        cell.heading(section.title)
        for stat in section.rows:
            trained = THEME.dim if stat.value == "1" else THEME.bright
            picked = next(numbers) == chosen
            if picked:
                cell.part(0, cell.y, cell.width, 1).fill(THEME.selection)
            cell.pair("►" * picked + stat.label, stat.value, THEME.danger if stat.alarm else trained, trained)


class SheetScreen(Screen):
    overlay = True

    def __init__(self, app: App, view: View, entity: Entity) -> None:
        super().__init__(app)
        self._figure, self._status, self._sections = view.figure(entity), view.status(entity), view.sheet(entity)

    def draw(self, pane: Pane) -> None:
        gap, status = int(pane.height >= 30), self._status
        inside = pane.centred(80, 24 + 6 * gap).box(self._figure.name)
        body, words = inside.part(0, gap, 22, 4), inside.part(26, gap, inside.width, 4)
        panels.draw_body(body, status.parts)
        words.line(", ".join(filter(None, (status.condition.capitalize(), status.weapon, status.armor))))
        words.paragraph(status.training, THEME.accent)
        words.paragraph(self._figure.description, THEME.dim)
        draw_stats(inside.part(0, 5 + gap, inside.width, inside.height), self._sections, gap)
        inside.hints(inside.height - 1, [("*", "mastery"), ("6-2", "level, less dice for wounds"), ("Esc", "back")])

    def press(self, key: str) -> None:
        if key in ("esc", "enter", "c", "@", " "):
            self.close()
