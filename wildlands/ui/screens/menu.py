"""A list to choose from, over whatever screen opened it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.widgets.markup import Said
from wildlands.ui.widgets.pane import Pane, fit, wrap
from wildlands.ui.widgets.theme import THEME


class Entry(NamedTuple):
    label: str
    act: Callable[[], object]
    note: str = ""
    key: str = ""
    detail: Callable[[Pane], None] | None = None
    dim: bool = False
    reason: str = ""  # why it cannot be chosen
    spoken: str = ""  # the note in words, if it is terse
    words: str = ""  # more for a search to find it by


def blurb(title: str, text: str) -> Callable[[Pane], None]:
    """The plainest `detail`."""

    def draw(pane: Pane) -> None:
        pane.heading(title)
        pane.paragraph(text)

    return draw


def draw_list(pane: Pane, entries: Sequence[Entry], chosen: int, select: Callable[[int], object]) -> None:
    """It turns by whole pages, so that the rows hold still under a mouse."""
    first, keys = chosen - chosen % max(1, pane.height), max((len(entry.key) for entry in entries), default=0)
    for number, entry in enumerate(entries):
        y, selected = number - first, number == chosen
        words = ", ".join(filter(None, (entry.label.strip(), entry.spoken or " ".join(entry.note.split()))))
        pane.offer(words, partial(select, number), selected, y if 0 <= y < pane.height else None)
        if not 0 <= y < pane.height:
            continue
        row = pane.part(0, y, pane.width, 1)
        pane.markup.said.append(Said(row.area(0), 0, words, pane.under, "choice"))
        if selected:
            row.fill(THEME.selection).paint(0, 0, "►", THEME.accent)
        elif (y == 0 and first) or (y == pane.height - 1 and number < len(entries) - 1):
            row.paint(0, 0, "↓" if y else "↑", THEME.dim)
        x = row.paint(2, 0, entry.key.ljust(keys + bool(keys)), THEME.accent)
        color = THEME.bright if selected else THEME.dim if entry.dim else THEME.text
        row.paint(x, 0, fit(entry.label, row.width - x - len(entry.note) - 1), color)
        row.paint(max(0, row.width - len(entry.note)), 0, entry.note, THEME.text if selected else THEME.dim)


def stepped(key: str, chosen: int, count: int) -> int:
    """Where a key moves the choice in a list. It wraps round."""
    step = {"tab": 1, "backtab": -1}.get(key) or (MOVES[key][1] if key in MOVES and not MOVES[key][0] else 0)
    jump = {"home": 0, "end": count - 1, "pgup": max(0, chosen - 10), "pgdn": min(count - 1, chosen + 10)}
    return jump.get(key, chosen + step) % max(1, count)


class Menu(Screen):
    """Closes when something is chosen. A subclass that stays open overrides `entries` and `choose`."""

    overlay = True
    empty = "Nothing."
    detail_rows = 19

    def __init__(self, app: App, title: str, entries: Sequence[Entry] = ()) -> None:
        super().__init__(app)
        self.title = title
        self._entries = entries
        self.chosen = 0

    def entries(self) -> Sequence[Entry]:
        return self._entries

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        self.close()
        entry.act()

    def draw(self, pane: Pane) -> None:
        entries = self.entries()
        self.chosen = max(0, min(self.chosen, len(entries) - 1))
        detailed = any(entry.detail for entry in entries)
        keys = max((len(entry.key) for entry in entries), default=0)
        listed = max((len(entry.label) + len(entry.note) + keys + 5 for entry in entries), default=0)
        reasons = (len(entry.reason) for entry in entries)
        listed = (
            min(36 + 6 * (pane.width >= 100), listed) if detailed else max(32, listed, len(self.title) + 4, *reasons)
        )
        width = min(80 + 16 * (pane.width >= 100), listed + 52 + 6 * (pane.width >= 100)) if detailed else listed + 4
        inside = pane.centred(width, max(len(entries), self.detail_rows * detailed, 1) + 5).box(self.title)
        inside.hints(inside.height - 1, self.hints())
        left = inside.part(0, 1, listed, inside.height - 3)
        draw_list(left, entries, self.chosen, partial(setattr, self, "chosen"))
        inside.put(0, inside.height - 2, entries[self.chosen].reason if entries else "", THEME.warning)
        if not entries:
            left.line(self.empty, THEME.dim)
        elif detail := entries[self.chosen].detail:
            detail(inside.part(left.width + 3, 1, inside.width, left.height))

    def press(self, key: str) -> None:
        entries = self.entries()
        if key == "esc":
            self.close()
        elif key == "enter" and entries:
            self.choose(entries[min(self.chosen, len(entries) - 1)])
        elif keyed := next((entry for entry in entries if entry.key == {" ": "Space"}.get(key, key)), None):
            self.choose(keyed)
        else:
            self.chosen = stepped(key, self.chosen, len(entries))


class Search(Menu):
    """A long list, which typing narrows."""

    empty = "Nothing matches."
    typing = takes_text = True

    def __init__(self, app: App, title: str, entries: Sequence[Entry], *, stays: bool = False) -> None:
        super().__init__(app, title, entries)
        self._heading, self._typed, self._stays = title, "", stays

    def entries(self) -> Sequence[Entry]:
        """Those that match by their labels come first."""
        words = self._typed.casefold().split()
        found = [e for e in self._entries if all(word in f"{e.label} {e.words}".casefold() for word in words)]
        return sorted(found, key=lambda entry: not all(word in entry.label.casefold() for word in words))

    def choose(self, entry: Entry) -> None:
        entry.act() if self._stays else super().choose(entry)

    def hints(self) -> list[tuple[str, str]]:
        return [("Type", "to search"), *super().hints()]

    def press(self, key: str) -> None:
        if len(key) == 1 or key == "backspace":
            self._typed, self.chosen = self._typed[:-1] if key == "backspace" else (self._typed + key)[:30], 0
            self.title = self._heading + f": {self._typed}" * bool(self._typed)
        else:
            super().press(key)


class Prompt(Screen):
    """Asks for one short line. `accept` answers with a complaint, or with nothing."""

    overlay = typing = takes_text = True
    LONGEST = 500  # characters that any prompt may take

    def __init__(self, app: App, title: str, advice: str, accept: Callable[[str], str], *, most: int = 40) -> None:
        super().__init__(app)
        self._title, self._advice, self._accept, self._typed = title, advice, accept, ""
        self._most = most

    def draw(self, pane: Pane) -> None:
        inside = pane.centred(60, 7 + max(2, len(wrap(self._advice, 56)))).box(self._title)
        inside.y = 1
        end = self._typed[1 - inside.width :]
        inside.spans([(end, THEME.bright), ("_", THEME.accent)], words=self._typed)
        inside.y += 1
        inside.paragraph(self._advice, THEME.dim)
        inside.hints(inside.height - 1, [("Type", "it"), ("Enter", "done"), ("Esc", "back")])

    def press(self, key: str) -> None:
        if key == "enter":
            self._advice = self._accept(self._typed)
        if self not in self.app.screens:  # The answer has ended the program.
            return
        if key == "esc" or not self._advice:
            self.close()
        elif len(key) == 1 or key == "backspace":
            self._typed = self._typed[:-1] if key == "backspace" else (self._typed + key)[: self._most]
