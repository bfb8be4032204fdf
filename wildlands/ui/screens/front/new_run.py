"""The making of a new run: a background, then a kit if the background has none of its own, and then a name."""

import re
from functools import partial
from typing import NamedTuple

from wildlands.campaign.modes import MODES, Mode
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background
from wildlands.core import stats
from wildlands.game import runs
from wildlands.game.saves.folder import MAX_NAME, check_name
from wildlands.game.view.field import View
from wildlands.sim.rows import Row
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import Keymap
from wildlands.ui.screens.campaign.advancement import open_sheet
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_MODE_DESCRIPTIONS = {
    "wanderer": "The toughest body that the dice could give. In place of dying, you wake in a town, half as rich.",
    "normal": "Your body is rolled, you have 3 Edge, and death is final.",
    "unforgiving": "No Edge. One bullet is all that it takes.",
}
_BEST_STATS_SHOWN = 4


class Choices(NamedTuple):
    """What has been settled about the new run. The name and the mode can still be changed on the last screen."""

    seed: int
    name: str
    mode: Mode
    background: Background
    kit: str | None = None  # the id of the background whose gear is carried


class ShortMenu(Menu):
    """A menu that leaves the logo above it in sight."""

    detail_rows = 13


def choose_background(app: App, seed: int, name: str | None, mode: Mode) -> None:
    """Opens the first menu of a new run. With no `name`, the seed suggests one."""
    name = name or app.saves.free_name(runs.default_name(app.content, seed))
    entries = []
    for background in app.content[Background].values():
        choices = Choices(seed, name, mode, background)
        next_step = _choose_kit if background.custom else _ask_name
        detail = partial(_draw_background, background, _preview(app.content, choices), app.keymap)
        entries.append(Entry(background.name, partial(next_step, app, choices), detail=detail))
    app.open(ShortMenu(app, "Who were you, before all this?", entries))


def _choose_kit(app: App, choices: Choices) -> None:
    entries = []
    for owner in app.content[Background].values():
        with_kit = choices._replace(kit=owner.id)
        label = "Whatever was lying about" if owner.custom else f"The {owner.name.lower()}'s"
        detail = partial(_draw_kit, _preview(app.content, with_kit))
        entries.append(Entry(label, partial(_ask_name, app, with_kit), detail=detail))
    app.open(ShortMenu(app, "Whose gear do you carry?", entries))


def _ask_name(app: App, choices: Choices) -> None:
    app.open(Naming(app, choices))


def _preview(content: Content, choices: Choices) -> View:
    """Makes the hero that these choices would give. It is put on the overworld, where no map has to be built."""
    place = runs.overworld_id(content)
    return View(runs.new_run(content, choices.seed, choices.background.id, choices.name, at=place, kit=choices.kit))


def _draw_kit(view: View, pane: Pane) -> None:
    for thing in view.things(view.me):
        count = thing.item.count
        pane.pair(thing.name, str(count) if count > 1 else "", label_fg=THEME.text)


def _draw_background(background: Background, view: View, keymap: Keymap, pane: Pane) -> None:
    pane.paragraph(background.description)
    pane.y += 1
    pane.paragraph(keymap.reword(background.advice), THEME.accent)
    pane.y += 1
    pane.paragraph(", ".join(_best_stats(view)), THEME.bright)
    gear = [thing.name for thing in view.things(view.me) if thing.item.kind in ("weapon", "armor")]
    pane.paragraph(", ".join(gear), THEME.dim)


def _best_stats(view: View) -> list[str]:
    """Returns the hero's highest stats with their levels, and at most one from each section of the sheet."""

    def level(row: Row) -> int:
        unmodified, *_ = re.split("[+-]", row.value)  # a modifier follows the level, as in "7+1"
        return int(unmodified)

    main_stat_of = {stats.title(stat): stats.title(main) for stat, main in stats.MAIN_OF.items()}
    best_of_each = [max(section.rows, key=level) for section in view.sheet(view.me)]
    described = []
    for row in sorted(best_of_each, key=level, reverse=True)[:_BEST_STATS_SHOWN]:
        # Up to the cap the stats of a section rise together, so they go by the name of their main stat.
        name = row.label if level(row) > stats.MAIN_CAP else main_stat_of.get(row.label, row.label)
        described.append(f"{name} {row.value}")
    return described


class Naming(Screen):
    """The last step, which asks for a name and a mode, and begins the run."""

    overlay = True
    typing = True
    takes_text = True

    def __init__(self, app: App, choices: Choices) -> None:
        super().__init__(app)
        self._choices = choices
        self._mode = choices.mode
        self._typed = ""

    def draw(self, pane: Pane) -> None:
        """Shows the suggested name, dimmed, until something is typed."""
        inside = pane.part(0, 4, pane.width, pane.height - 4).centred(60, 11).box("Your name")
        inside.y = 1
        suggestion = "" if self._typed else self._choices.name
        spans = [(self._typed, THEME.bright), ("_", THEME.accent), (suggestion, THEME.dim)]
        inside.spans(spans, words=self._typed or suggestion)
        inside.y += 1
        inside.heading(f"Mode: {self._mode}", f"seed {self._choices.seed}")
        inside.paragraph(_MODE_DESCRIPTIONS[self._mode], THEME.dim)
        inside.hints(inside.height - 1, [("Type", "a name"), ("Tab", "mode"), ("Enter", "begin"), ("Esc", "back")])

    def press(self, key: str) -> None:
        """Edits the name, changes the mode on Tab, and begins on Enter."""
        if key == "esc":
            self.close()
        elif key in ("tab", "down", "right"):
            self._mode = MODES[(MODES.index(self._mode) + 1) % len(MODES)]
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "enter":
            self._begin()
        elif len(key) == 1 and key.isprintable() and len(self._typed) < MAX_NAME:
            self._typed += key

    def _begin(self) -> None:
        app, choices = self.app, self._choices
        name = app.saves.free_name(check_name(self._typed.strip() or choices.name))
        seed, background = choices.seed, choices.background.id
        opening = runs.draw_opening(app.content, seed, background)
        game = runs.new_run(app.content, seed, background, name, mode=self._mode, kit=choices.kit, opening=opening)
        screen = PlayScreen(app, game)
        app.replace_all(screen)
        if choices.background.custom:  # Its points are still to be spent.
            open_sheet(screen.session)
