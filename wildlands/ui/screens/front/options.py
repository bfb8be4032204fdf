"""Changing settings and keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, get_args

from wildlands.game.log.digest import Verbosity
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import ACTIONS, shown
from wildlands.ui.screens.menu import Entry, Menu, Search, blurb
from wildlands.ui.settings import Colors, can_be_bound
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, THEMES


class _Setting(NamedTuple):
    label: str
    values: Sequence[Any]
    description: str


_SWITCH = (True, False)
_SETTINGS = {
    "theme": _Setting(
        "Theme",
        tuple(THEMES),
        "Colorblind sets blue against magenta on grey ground. Contrast is bright on black.",
    ),
    "colors": _Setting("Colours", get_args(Colors), "How many the terminal has. Auto asks it, and obeys NO_COLOR."),
    "ascii": _Setting("Plain ASCII", _SWITCH, "For a font or a terminal that draws nothing else."),
    "animation": _Setting(
        "Animation", _SWITCH, "With none, flames and water stand still, and the others' turns pass at once."
    ),
    "pictures": _Setting("Pictures", _SWITCH, "Of a great place when you first come to it, and of a run's end."),
    "mouse": _Setting("Mouse", _SWITCH, "While it is on, most terminals need Shift held to select text."),
    "confirm": _Setting("Ask first", _SWITCH, "Before a shot past a friend, a step on a mine, and the like."),
    "log": _Setting(
        "Log",
        get_args(Verbosity),
        "Brief leaves out small doings, and the misses of others. Full gathers no repeats, and adds the dice.",
    ),
    "tips": _Setting("Tips", _SWITCH, "Each comes once, when it first matters. Turning them on brings them all back."),
}


def _in_words(value: bool | str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value


class Options(Menu):
    """The settings. A change takes effect, and is stored, at once."""

    detail_rows = 8
    stays_open = True

    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings")
        self._storage_error = ""  # from the last change

    def entries(self) -> Sequence[Entry]:
        """Returns each setting with its value, and then the way to the keys."""
        entries = []
        for name, setting in _SETTINGS.items():
            value = _in_words(getattr(self.app.settings, name)).rjust(10)
            detail = partial(self._describe, setting)
            entries.append(Entry(setting.label, partial(self._cycle, name, 1), note=value, detail=detail))
        about_keys = blurb("Keys", "Arrows, digits, Enter, Esc and / always keep their meanings.")
        entries.append(Entry("Keys", lambda: self.app.open(Keys(self.app)), detail=about_keys))
        return entries

    def _describe(self, setting: _Setting, pane: Pane) -> None:
        pane.heading(setting.label)
        pane.paragraph(setting.description)
        pane.y += 1
        samples = (("good ", THEME.good), ("wary ", THEME.warning), ("enemy ", THEME.danger), ("friend", THEME.friend))
        pane.spans(samples, words="")
        pane.paragraph(self._storage_error, THEME.warning)

    def _cycle(self, name: str, step: int) -> None:
        values = _SETTINGS[name].values
        index = values.index(getattr(self.app.settings, name)) + step
        value = values[index % len(values)]
        self._storage_error = self.app.change(name, value)
        if name == "tips" and value:
            self.app.change("seen", ())

    def hints(self) -> list[tuple[str, str]]:
        """Says that Enter changes a setting."""
        return [("Enter", "change"), ("Esc", "back")]

    def press(self, key: str) -> None:
        """Turns the selected setting to its next or previous value on left and right."""
        names = list(_SETTINGS)
        if key in ("left", "right") and self.chosen < len(names):
            self._cycle(names[self.chosen], 1 if key == "right" else -1)
        else:
            super().press(key)


class Keys(Search):
    """Lists every action with its key. Choosing one asks for another key."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "Keys", (), stays_open=True)

    def entries(self) -> Sequence[Entry]:
        """Lists the actions anew each time, since their keys change while the list is open."""
        app = self.app
        actions = [
            Entry(action, partial(app.open, _AskingForKey(app, action)), note=app.keymap.own(usual_key))
            for action, usual_key in ACTIONS.items()
        ]
        self._entries = [*actions, Entry("Put every key back", partial(app.change, "keys", {}))]
        return super().entries()


class _AskingForKey(Screen):
    overlay = True
    typing = True

    def __init__(self, app: App, action: str) -> None:
        super().__init__(app)
        self._action = action

    def draw(self, pane: Pane) -> None:
        inside = pane.centred(56, 6).box(f"A key for {self._action}")
        usual_key = shown(ACTIONS[self._action])
        inside.paragraph(f"Press a letter or a sign. It is usually {usual_key}. Two actions may swap keys.")
        inside.hints(inside.height - 1, [("Esc", "back")])

    def press(self, key: str) -> None:
        if can_be_bound(key):
            self.app.change("keys", self.app.keymap.with_key(self._action, key))
            self.close()
        elif key == "esc":
            self.close()
