"""Help, the manual, and asking what a number means."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.keys import EXPLAIN, Binding
from wildlands.ui.manual import GEAR_KINDS, Topic
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.screens.pages import Pager, chapter_lines
from wildlands.ui.widgets.pane import Pane, Span
from wildlands.ui.widgets.theme import THEME

_KEY_WIDTH = 7  # columns


def _topic_lines(topics: Sequence[Topic], width: int) -> Iterator[list[Span]]:
    chapters = [(topic.title, [(topic.text, THEME.text)]) for topic in topics]
    return chapter_lines(chapters, width)


def _key_lines(keys: Sequence[tuple[str, str]], width: int) -> Iterator[list[Span]]:
    """Lists keys in two columns: the first half on the left, and the rest on the right."""
    rows = ceil(len(keys) / 2)
    for row in range(rows):
        spans = []
        for key, label in keys[row::rows]:
            spans.append((key.ljust(_KEY_WIDTH), THEME.accent))
            spans.append((label.ljust(width // 2 - _KEY_WIDTH), THEME.text))
        yield spans


def _with_own_keys(app: App, topics: Sequence[Topic]) -> list[Topic]:
    return [topic._replace(text=app.keymap.reword(topic.text)) for topic in topics]


def _open_topics(app: App, title: str, topics: Sequence[Topic]) -> None:
    app.open(Pager(app, title, partial(_topic_lines, topics)))


def _preview(topics: Sequence[Topic], view: View | None, pane: Pane) -> None:
    for topic in topics:
        pane.heading(topic.title)
        pane.paragraph(topic.text)
        if view and view.has_gear and topic.kind in GEAR_KINDS:
            pane.rows(view.describe(view.sample(topic.id)))
    if pane.room < 0:
        last_row = pane.part(0, pane.height - 1, pane.width, 1).fill(THEME.panel)
        last_row.paint(0, 0, "Enter shows it all.", THEME.accent)


class Help(Pager):
    """The keys of the screen that it was opened from, and then the guides to the rules."""

    def __init__(self, app: App, bindings: Sequence[Binding] = (), view: View | None = None) -> None:
        super().__init__(app, "Help", self._lines)
        self._view = view
        # The keys fill more than one page, and the way out belongs on the first.
        quit_first = sorted(bindings, key=lambda binding: binding.name != "quit")
        self._keys = [(app.keymap.own(binding.key), binding.label) for binding in quit_first]

    def _lines(self, width: int) -> Iterator[list[Span]]:
        if self._keys:
            fixed_keys = [("arrows", "Move; with Shift, run"), (EXPLAIN, "What do these numbers mean?")]
            yield from _key_lines(fixed_keys + self._keys, width)
            yield []
        yield from _topic_lines(_with_own_keys(self.app, self.app.manual.guides), width)

    def hints(self) -> list[tuple[str, str]]:
        """Offers the manual, before the keys for scrolling."""
        return [("s", "search the manual"), *super().hints()]

    def press(self, key: str) -> None:
        """Opens the manual on `s`, and otherwise scrolls."""
        if key == "s":
            self.app.open(manual(self.app, self._view))
        else:
            super().press(key)


def manual(app: App, view: View | None = None) -> Search:
    """Returns a search of every topic. With a `view`, gear is rated as it would be in the player's hands."""
    entries = [
        Entry(
            topic.title,
            partial(_open_topics, app, "Manual", [topic]),
            note=topic.kind,
            detail=partial(_preview, [topic], view),
            words=topic.text,
        )
        for topic in _with_own_keys(app, app.manual.topics)
    ]
    return Search(app, "Manual", entries, stays_open=True)


class Explaining(Menu):
    """Lists each line of the screen beneath that has a number in it, with what the manual says of that number."""

    empty = "There is no number to explain."
    stays_open = True
    typing = True  # so that it is not asked about itself

    def __init__(self, app: App) -> None:
        topics_by_line = {}
        for line in sorted(app.markup.lines(), key=lambda line: line.kind != "text"):
            if topics := app.manual.explain(line):
                topics_by_line[line.text] = topics
        entries = [
            Entry(text, partial(_open_topics, app, "It means", topics), detail=partial(_preview, topics, None))
            for text, topics in topics_by_line.items()
        ]
        super().__init__(app, "What do these numbers mean?", entries)
