"""Screens to read: help, the log and the character sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from wildlands.game.log.lines import Line
from wildlands.game.view.field import View
from wildlands.sim.components import Entity
from wildlands.sim.rows import Section
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

SHEET_COLUMNS, _COLUMN = 4, 19
_SPOKEN = 20  # lines of the log, in text mode: the rest has only just been said

Text = Callable[[int], Iterable[list[Span]]]  # lines, for a width


class Pager(Screen):
    overlay = True

    def __init__(self, app: App, title: str, text: Text, *, from_end: bool = False) -> None:
        super().__init__(app)
        self._title, self._text = title, text
        self._top = 10**9 if from_end else 0
        self._page = 1

    def draw(self, pane: Pane) -> None:
        lines = list(self._text(min(96, pane.width) - 4))
        inside = pane.centred(96, min(len(lines) + 4, max(24, pane.height - 2))).box(self._title)
        self._page = inside.height - 2
        self._top = max(0, min(self._top, len(lines) - self._page))
        for spans in lines[self._top : self._top + self._page]:
            inside.spans(spans)
        inside.hints(inside.height - 1, self.hints())
        inside.put_right(inside.height - 1, "more ↓" * (self._top + self._page < len(lines)), THEME.accent)

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("Space", "page"), ("Esc", "back")]

    def press(self, key: str) -> None:
        jumps = {" ": self._page, "pgdn": self._page, "pgup": -self._page, "home": -(10**9), "end": 10**9}
        if key in jumps or key in MOVES:
            self._top = max(0, self._top + (jumps[key] if key in jumps else MOVES[key][1]))
        elif key in ("esc", "enter", "q", "?", "m"):
            self.close()


def notice_page(app: App, title: str, message: str) -> Pager:
    return Pager(
        app, title, lambda width: ([(part, THEME.text)] for row in message.split("\n") for part in wrap(row, width))
    )


def log_page(app: App, log: Sequence[Line]) -> Pager:
    def text(width: int) -> Iterator[list[Span]]:
        for line in list(log)[-_SPOKEN * app.typed :]:
            words = app.keymap.reword(line.text)
            yield from ([(part, panels.tone_color(line.tone))] for part in wrap(words, width))
            yield from ([(f"  {part}", THEME.dim)] for part in wrap(line.detail, width - 2))

    return Pager(app, "Log", text, from_end=True)


def draw_stats(
    pane: Pane, sections: Sequence[Section], gap: int, chosen: int | None = None, select: Callable[[int], object] = bool
) -> None:
    """`chosen` counts rows through all the sections."""
    numbers = count()
    for number, section in enumerate(sections):
        row, column = divmod(number, SHEET_COLUMNS)
        cell = pane.part(column * _COLUMN, row * (4 + gap), _COLUMN - 1, 4)
        cell.heading(section.title)
        for stat in section.rows:
            trained = THEME.dim if stat.value == "1" else THEME.bright
            picked = (index := next(numbers)) == chosen
            if chosen is not None:
                cell.offer(f"{stat.label} {stat.value}", partial(select, index), picked, cell.y)
            if picked:
                cell.part(0, cell.y, cell.width, 1).fill(THEME.selection)
            cell.pair("►" * picked + stat.label, stat.value, THEME.danger if stat.alarm else trained, trained)
            if chosen is not None:
                cell.markup.said[-1] = cell.markup.said[-1]._replace(kind="choice")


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
        inside.hints(inside.height - 1, [("6-2", "is a level, less dice for wounds; * is mastery"), ("Esc", "back")])

    def press(self, key: str) -> None:
        if key in ("esc", "enter", "c", "@", " "):
            self.close()
