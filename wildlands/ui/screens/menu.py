"""Lists to choose from and a line to type into, each drawn over the screen that opened it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.widgets.cells import tail, width_of
from wildlands.ui.widgets.markup import TextPiece
from wildlands.ui.widgets.pane import Pane, fit, wrap
from wildlands.ui.widgets.theme import THEME

_PAGE_STEP = 10  # rows that Page Up and Page Down move by
_WIDE_SCREEN = 100  # columns, from which a menu with details is given more room
_LONGEST_SEARCH = 30  # characters


class Entry(NamedTuple):
    """One row of a menu, and what choosing it does."""

    label: str
    act: Callable[[], object]
    note: str = ""  # shown at the right of the row
    key: str = ""  # chooses the row at once
    detail: Callable[[Pane], None] | None = None  # draws beside the list while the row is selected
    dim: bool = False
    reason: str = ""  # why it cannot be chosen
    spoken: str = ""  # the note in words, if it is terse
    words: str = ""  # more for a search to find it by
    color: Rgb | None = None  # of the label


def do_nothing() -> None:
    """Serves as the act of an entry that only closes its menu."""


def blurb(title: str, text: str) -> Callable[[Pane], None]:
    """Returns an entry's `detail` that shows a heading and one paragraph."""

    def draw(pane: Pane) -> None:
        pane.heading(title)
        pane.paragraph(text)

    return draw


def draw_list(pane: Pane, entries: Sequence[Entry], chosen: int, select: Callable[[int], object]) -> None:
    """Draws the page of entries that holds the chosen one. Pointing at a row calls `select` with its number."""
    # The list turns by whole pages, so that the rows hold still under a mouse.
    first = chosen - chosen % max(1, pane.height)
    longest_key = _longest_key(entries)
    key_width = longest_key + 1 if longest_key else 0
    for number, entry in enumerate(entries):
        y = number - first
        is_selected = number == chosen
        is_shown = 0 <= y < pane.height
        words = _in_words(entry)
        pane.offer(words, partial(select, number), is_selected, y if is_shown else None)
        if not is_shown:
            continue
        row = pane.part(0, y, pane.width, 1)
        pane.markup.said.append(TextPiece(row.area(0), 0, words, pane.under, "choice"))
        has_more_above = y == 0 and first > 0
        has_more_below = y == pane.height - 1 and number < len(entries) - 1
        if is_selected:
            row.fill(THEME.selection).paint(0, 0, "►", THEME.accent)
        elif has_more_above or has_more_below:
            row.paint(0, 0, "↑" if y == 0 else "↓", THEME.dim)
        _draw_entry(row, entry, key_width, is_selected=is_selected)


def _longest_key(entries: Sequence[Entry]) -> int:
    return max((len(entry.key) for entry in entries), default=0)


def _in_words(entry: Entry) -> str:
    """Returns the row as text mode reads it out."""
    note = entry.spoken or " ".join(entry.note.split())
    return ", ".join(part for part in (entry.label.strip(), note) if part)


def _draw_entry(row: Pane, entry: Entry, key_width: int, *, is_selected: bool) -> None:
    if is_selected:
        label_color, note_color = THEME.bright, THEME.text
    elif entry.dim:
        label_color, note_color = THEME.dim, THEME.dim
    else:
        label_color, note_color = entry.color or THEME.text, THEME.dim
    x = row.paint(2, 0, entry.key.ljust(key_width), THEME.accent)
    row.paint(x, 0, fit(entry.label, row.width - x - width_of(entry.note) - 1), label_color)
    row.paint(max(0, row.width - width_of(entry.note)), 0, entry.note, note_color)


def move_selection(key: str, chosen: int, count: int) -> int:
    """Returns the row that a key selects in a list of `count` rows. Single steps wrap round."""
    jumps = {
        "tab": chosen + 1,
        "backtab": chosen - 1,
        "home": 0,
        "end": count - 1,
        "pgup": max(0, chosen - _PAGE_STEP),
        "pgdn": min(count - 1, chosen + _PAGE_STEP),
    }
    across, down = MOVES.get(key, (0, 0))
    if key in jumps:
        chosen = jumps[key]
    elif across == 0:
        chosen += down
    return chosen % max(1, count)


def number_of_key(entries: Sequence[Entry], key: str) -> int | None:
    """Returns the place in the list of the first entry that this key chooses."""
    return next((number for number, entry in enumerate(entries) if entry.key == key), None)


def _edits_text(key: str) -> bool:
    return len(key) == 1 or key == "backspace"


def _edit_text(text: str, key: str, longest: int) -> str:
    if key == "backspace":
        return text[:-1]
    return (text + key)[:longest]


class Menu(Screen):
    """A list in a box, with the selected entry's details beside it. A list that changes overrides `entries`."""

    overlay = True
    empty = "Nothing."  # shown in place of an empty list
    detail_rows = 19  # the least height of the details
    stays_open = False  # after an entry is chosen
    ignores_dim_entries = False  # choosing one does nothing

    def __init__(self, app: App, title: str, entries: Sequence[Entry] = ()) -> None:
        super().__init__(app)
        self.title = title
        self._entries = entries
        self.chosen = 0

    def entries(self) -> Sequence[Entry]:
        """Returns the rows as they are now. It is called for every frame and every key."""
        return self._entries

    def hints(self) -> list[tuple[str, str]]:
        """Returns the keys for the bottom line, each with what it does."""
        return [("Enter", "choose"), ("Esc", "back")]

    def select(self, number: int) -> None:
        """Highlights a row, without choosing it."""
        self.chosen = number

    def choose(self, entry: Entry) -> None:
        """Does what the entry says. The menu closes first, so that the entry may open another screen."""
        if entry.dim and self.ignores_dim_entries:
            return
        if not self.stays_open:
            self.close()
        entry.act()

    def draw(self, pane: Pane) -> None:
        """Draws the box in the middle of the screen, as large as its entries need."""
        entries = self.entries()
        self.chosen = max(0, min(self.chosen, len(entries) - 1))
        list_width, box_width, rows = self._measure(entries, pane.width)
        inside = pane.centred(box_width, rows + 5).box(self.title)
        inside.hints(inside.height - 1, self.hints())
        listing = inside.part(0, 1, list_width, inside.height - 3)
        draw_list(listing, entries, self.chosen, self.select)
        if not entries:
            listing.line(self.empty, THEME.dim)
            return
        selected = entries[self.chosen]
        inside.put(0, inside.height - 2, selected.reason, THEME.warning)
        if selected.detail:
            selected.detail(inside.part(listing.width + 3, 1, inside.width, listing.height))

    def _measure(self, entries: Sequence[Entry], screen_width: int) -> tuple[int, int, int]:
        """Returns the width of the list, the width of the whole box, and the rows that the list is given."""
        margins = _longest_key(entries) + 5
        longest_row = max((width_of(entry.label) + width_of(entry.note) + margins for entry in entries), default=0)
        if not any(entry.detail for entry in entries):
            longest_reason = max((width_of(entry.reason) for entry in entries), default=0)
            list_width = max(32, longest_row, width_of(self.title) + 4, longest_reason)
            return list_width, list_width + 4, max(len(entries), 1)
        if screen_width >= _WIDE_SCREEN:
            list_width = min(42, longest_row)
            box_width = min(96, list_width + 58)
        else:
            list_width = min(36, longest_row)
            box_width = min(80, list_width + 52)
        return list_width, box_width, max(len(entries), self.detail_rows)

    def press(self, key: str) -> None:
        """Chooses on Enter or on an entry's own key, closes on Esc, and otherwise moves the selection."""
        entries = self.entries()
        keyed = number_of_key(entries, "Space" if key == " " else key)
        if key == "esc":
            self.close()
        elif key == "enter" and entries:
            self.choose(entries[min(self.chosen, len(entries) - 1)])
        elif keyed is not None:
            self.choose(entries[keyed])
        else:
            self.chosen = move_selection(key, self.chosen, len(entries))


class Search(Menu):
    """A long list, which typing narrows."""

    empty = "Nothing matches."
    typing = True
    takes_text = True

    def __init__(self, app: App, title: str, entries: Sequence[Entry], *, stays_open: bool = False) -> None:
        super().__init__(app, title, entries)
        self.stays_open = stays_open
        self._heading = title
        self._typed = ""

    def entries(self) -> Sequence[Entry]:
        """Returns the entries that hold every typed word. Those that match by their labels come first."""
        words = self._typed.casefold().split()

        def matches(text: str) -> bool:
            return all(word in text.casefold() for word in words)

        found = [entry for entry in self._entries if matches(f"{entry.label} {entry.words}")]
        return sorted(found, key=lambda entry: not matches(entry.label))

    def hints(self) -> list[tuple[str, str]]:
        """Says that typing searches, before the usual keys."""
        return [("Type", "to search"), *super().hints()]

    def press(self, key: str) -> None:
        """Takes every printable key as part of the search, which the title shows."""
        if not _edits_text(key):
            super().press(key)
            return
        self._typed = _edit_text(self._typed, key, _LONGEST_SEARCH)
        self.chosen = 0
        self.title = f"{self._heading}: {self._typed}" if self._typed else self._heading


class Prompt(Screen):
    """Asks for one short line. `accept` answers with a complaint, or with nothing if the line will do."""

    overlay = True
    typing = True
    takes_text = True
    LONGEST = 500  # characters that any prompt may take

    def __init__(self, app: App, title: str, advice: str, accept: Callable[[str], str], *, most: int = 40) -> None:
        super().__init__(app)
        self._title = title
        self._advice = advice
        self._accept = accept
        self._most = most
        self._typed = ""

    def draw(self, pane: Pane) -> None:
        """Shows as much of the end of the line as fits, and the advice or the last complaint."""
        advice_rows = max(2, len(wrap(self._advice, 56)))
        inside = pane.centred(60, 7 + advice_rows).box(self._title)
        inside.y = 1
        end = tail(self._typed, inside.width - 1)
        inside.spans([(end, THEME.bright), ("_", THEME.accent)], words=self._typed)
        inside.y += 1
        inside.paragraph(self._advice, THEME.dim)
        inside.hints(inside.height - 1, [("Type", "it"), ("Enter", "done"), ("Esc", "back")])

    def press(self, key: str) -> None:
        """Edits the line. Enter offers it, and the prompt closes unless there is a complaint."""
        if key == "enter":
            self._advice = self._accept(self._typed)
        if self not in self.app.screens:  # The answer has ended the program.
            return
        if key == "esc" or not self._advice:
            self.close()
        elif _edits_text(key):
            self._typed = _edit_text(self._typed, key, self._most)
