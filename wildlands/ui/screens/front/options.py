"""Changing settings and keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from wildlands.ui.app import App, Screen
from wildlands.ui.keys import ACTIONS, shown
from wildlands.ui.screens.menu import Entry, Menu, Search, blurb
from wildlands.ui.settings import Colors, can_be_bound
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, THEMES

_SWITCH = (True, False)
_ROWS: dict[str, tuple[str, Sequence[Any], str]] = {
    "theme": (
        "Theme",
        tuple(THEMES),
        "Colorblind sets blue against magenta on grey ground. Contrast is bright on black.",
    ),
    "colors": ("Colours", get_args(Colors), "How many the terminal has. Auto asks it, and obeys NO_COLOR."),
    "ascii": ("Plain ASCII", _SWITCH, "For a font or a terminal that draws nothing else."),
    "animation": ("Animation", _SWITCH, "With none, the others' turns pass at once, and the log tells them."),
    "mouse": ("Mouse", _SWITCH, "While it is on, most terminals need Shift held to select text."),
    "confirm": ("Ask first", _SWITCH, "Before a shot past a friend, a step on a mine, and the like."),
    "tips": ("Tips", _SWITCH, "Each comes once, when it first matters. Turning them on brings them all back."),
}


class Options(Menu):
    detail_rows = 8

    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings")
        self._trouble = ""

    def entries(self) -> Sequence[Entry]:
        entries = []
        for key, (label, _, text) in _ROWS.items():
            value = getattr(self.app.settings, key)
            note = {True: "on", False: "off"}.get(value, value).rjust(10)
            entries.append(Entry(label, partial(self._turn, key, 1), note, detail=partial(self._show, label, text)))
        about = blurb("Keys", "Arrows, digits, Enter, Esc and / always keep their meanings.")
        return [*entries, Entry("Keys", lambda: self.app.open(Keys(self.app)), detail=about)]

    def _show(self, title: str, text: str, pane: Pane) -> None:
        blurb(title, text)(pane)
        pane.y += 1
        samples = (("good ", THEME.good), ("wary ", THEME.warning), ("enemy ", THEME.danger), ("friend", THEME.friend))
        pane.spans(samples, words="")
        pane.paragraph(self._trouble, THEME.warning)

    def _turn(self, key: str, step: int) -> None:
        values = _ROWS[key][1]
        value = values[(values.index(getattr(self.app.settings, key)) + step) % len(values)]
        self._trouble = self.app.change(key, value)
        if key == "tips" and value:
            self.app.change("seen", ())

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "change"), ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        entry.act()

    def press(self, key: str) -> None:
        if key in ("left", "right") and self.chosen < len(_ROWS):
            self._turn(list(_ROWS)[self.chosen], 1 if key == "right" else -1)
        else:
            super().press(key)


class Keys(Search):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Keys", (), stays=True)

    def entries(self) -> Sequence[Entry]:
        app = self.app
        self._entries = [
            *(Entry(name, partial(app.open, _Asking(app, name)), app.keymap.own(key)) for name, key in ACTIONS.items()),
            Entry("Put every key back", partial(app.change, "keys", {})),
        ]
        return super().entries()


class _Asking(Screen):
    overlay = typing = True

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name

    def draw(self, pane: Pane) -> None:
        inside = pane.centred(56, 6).box(f"A key for {self._name}")
        inside.paragraph(
            f"Press a letter or a sign. It is usually {shown(ACTIONS[self._name])}. Two actions may swap keys."
        )
        inside.hints(inside.height - 1, [("Esc", "back")])

    def press(self, key: str) -> None:
        if can_be_bound(key):
            self.app.change("keys", self.app.keymap.with_key(self._name, key))
        if can_be_bound(key) or key == "esc":
            self.close()
