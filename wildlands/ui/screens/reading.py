"""Help, the manual, and asking what a number means."""

from collections.abc import Iterator, Sequence
from functools import partial

from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.keys import EXPLAIN, Binding
from wildlands.ui.manual import Topic
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.screens.pages import Pager
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

_GEAR = ("weapon", "armor", "ammo", "supply")


def _set_out(topics: Sequence[Topic], width: int) -> Iterator[list[Span]]:
    for topic in topics:
        yield [(topic.title, THEME.accent)]
        yield from ([(line, THEME.text)] for line in wrap(topic.text, width))
        yield []


def _reworded(app: App, topics: Sequence[Topic]) -> list[Topic]:
    return [topic._replace(text=app.keymap.reword(topic.text)) for topic in topics]


def _page(app: App, title: str, topics: Sequence[Topic]) -> None:
    app.open(Pager(app, title, partial(_set_out, topics)))


def _preview(topics: Sequence[Topic], view: View | None, pane: Pane) -> None:
    for topic in topics:
        pane.heading(topic.title)
        pane.paragraph(topic.text)
        if view and view.has_gear and topic.kind in _GEAR:
            pane.rows(view.describe(view.sample(topic.id)))
    if pane.room < 0:
        pane.part(0, pane.height - 1, pane.width, 1).fill(THEME.panel).paint(0, 0, "Enter shows it all.", THEME.accent)


class Help(Pager):
    def __init__(self, app: App, bindings: Sequence[Binding] = (), view: View | None = None) -> None:
        keys = [("arrows", "Move; with Shift, run"), (EXPLAIN, "What do these numbers mean?")] * bool(bindings)
        keys += [(app.keymap.own(binding.key), binding.label) for binding in bindings]

        def text(width: int) -> Iterator[list[Span]]:
            cells = [((key.ljust(7), THEME.accent), (label.ljust(width // 2 - 7), THEME.text)) for key, label in keys]
            half = -(-len(keys) // 2)
            yield from ([span for pair in cells[row::half] for span in pair] for row in range(half))
            yield from [[]] * bool(keys)
            yield from _set_out(_reworded(app, app.manual.guides), width)

        super().__init__(app, "Help", text)
        self._view = view

    def hints(self) -> list[tuple[str, str]]:
        return [("s", "search the manual"), *super().hints()]

    def press(self, key: str) -> None:
        self.app.open(manual(self.app, self._view)) if key == "s" else super().press(key)


def manual(app: App, view: View | None = None) -> Search:
    """With a `view`, gear is rated as it would be in the player's hands."""
    entries = [
        Entry(t.title, partial(_page, app, "Manual", [t]), t.kind, detail=partial(_preview, [t], view), words=t.text)
        for t in _reworded(app, app.manual.topics)
    ]
    return Search(app, "Manual", entries, stays=True)


class Explaining(Menu):
    """Each line of the screen beneath that has a number in it."""

    empty = "There is no number to explain."
    typing = True  # so that it is not asked about itself

    def __init__(self, app: App) -> None:
        lines = sorted(app.markup.lines(), key=lambda line: line.kind != "text")
        explained = {line.text: topics for line in lines if (topics := app.manual.explain(line))}
        entries = [
            Entry(text, partial(_page, app, "It means", topics), detail=partial(_preview, topics, None))
            for text, topics in explained.items()
        ]
        super().__init__(app, "What do these numbers mean?", entries)

    def choose(self, entry: Entry) -> None:
        entry.act()
