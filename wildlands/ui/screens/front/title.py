"""The title screen, and the making of a new run."""

import re
from functools import partial

import numpy as np

from wildlands import __version__
from wildlands.campaign.modes import MODES, Mode
from wildlands.content.kinds.people import Background
from wildlands.content.locations import ASSETS
from wildlands.content.problems import InputError
from wildlands.core.stats import MAIN_CAP, MAIN_OF, title
from wildlands.game import runs
from wildlands.game.saves.folder import MAX_NAME, Spoiled, check_name
from wildlands.game.view.field import View
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import Keymap
from wildlands.ui.screens.campaign.advancement import open_sheet
from wildlands.ui.screens.front.missions import missions_menu
from wildlands.ui.screens.front.options import Options
from wildlands.ui.screens.front.skirmish import Skirmish
from wildlands.ui.screens.menu import Entry, Menu, Prompt, blurb, draw_list, stepped
from wildlands.ui.screens.pages import notice_page
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.screens.reading import Explaining, Help
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_MODES = {
    "wanderer": "The toughest body that the dice could give. In place of dying, you wake in a town, half as rich.",
    "normal": "Your body is rolled, you have 3 Edge, and death is final.",
    "unforgiving": "No Edge. One bullet is all that it takes.",
}
_SEEDS = "The same seed gives the same Oasis. A run shows its seed as you name it, in its journal, and as it ends."
_SKY = ((10, 14, 26), (26, 24, 40), (70, 42, 44), (150, 84, 44))
# The ridges, far to near: colour, height as a share of the screen, and how jagged.
_RIDGES = (((52, 40, 48), 0.30, 1.0), ((22, 36, 30), 0.20, 2.3), ((9, 20, 14), 0.10, 4.1))


def _draw_dusk(pane: Pane, *, plain: bool) -> None:
    """Ridges of jungle against the evening, at two pixels to a cell; or, with few colours, in outline."""
    rows, xs = np.linspace(0, 1, 2 * pane.height)[:, None], np.arange(pane.width)
    sky = np.stack([np.interp(rows[:, 0], (0, 0.45, 0.66, 0.8), channel) for channel in zip(*_SKY, strict=True)], -1)
    pixels = np.repeat(sky[:, None], pane.width, axis=1)
    for (color, height, jag), glyph in zip(_RIDGES, '."♣', strict=True):
        waves = np.sin(xs * jag / 19 + jag) + 0.5 * np.sin(xs * jag / 7) + 0.25 * np.sin(xs * jag / 2.9)
        pixels[rows > 1 - height + 0.03 * waves] = color
        if plain:
            under = (rows > 1 - height + 0.03 * waves)[1::2]
            pane.cells["ch"][under], pane.cells["fg"][under] = ord(glyph), THEME.good if glyph == "♣" else THEME.faint
    if not plain:
        pane.cells["ch"], pane.cells["fg"], pane.cells["bg"] = ord("▀"), pixels[::2], pixels[1::2]


class _Short(Menu):
    detail_rows = 13


class TitleScreen(Screen):
    def __init__(self, app: App, seed: int | None = None, name: str | None = None, mode: Mode = "normal") -> None:
        super().__init__(app)
        self._mode = mode
        self._seed, self._name = runs.fresh_seed() if seed is None else seed, name
        self._logo = (ASSETS / "title.txt").read_text(encoding="utf-8").splitlines()
        self._chosen = 0
        saved, app.explainer = app.saves.names(), Explaining
        self._entries = [
            *(Entry(f"Continue as {name}", partial(self._load, name), key="c") for name in saved[:1]),
            Entry("New run", partial(self._choose_background, self._seed), key="n"),
            Entry("Today's run", lambda: self._begin_with(str(runs.daily_seed())), "the same for everyone", "t"),
            Entry("Run from a seed", lambda: app.open(Prompt(app, "Seed", _SEEDS, self._begin_with)), key="r"),
            Entry("Missions", lambda: app.open(missions_menu(app)), key="m"),
            Entry("Skirmish", lambda: app.open(Skirmish(app)), key="s"),
            *[Entry("Other runs", partial(self._choose_save, saved), key="o")] * (len(saved) > 1),
            *[Entry("The fallen", self._hall, key="f")] * bool(app.saves.records()),
            Entry("Settings", lambda: app.open(Options(app)), key="="),
            Entry("Help, and the manual", lambda: app.open(Help(app)), key="?"),
            Entry("Quit", app.quit, key="q"),
        ]

    def draw(self, pane: Pane) -> None:
        _draw_dusk(pane, plain=self.app.settings.ascii or self.app.presenter.is_plain)
        top, width = max(1, pane.height // 6 - 3), max(map(len, self._logo))
        for y, row in enumerate(self._logo):
            color = blend(THEME.accent, THEME.good, y / len(self._logo))
            for x, glyph in enumerate(row):
                pane.paint((pane.width - width) // 2 + x, top + y, glyph.strip(), color)
        y = top + len(self._logo) + 1
        pane.put_centred(y, "One bullet can end you, and you always know the odds.")
        menu = pane.part((pane.width - 44) // 2, y + 2, 44, len(self._entries) + 2).box()
        draw_list(menu, self._entries, self._chosen, partial(setattr, self, "_chosen"))
        pane.paint(pane.width - len(__version__) - 1, pane.height - 1, __version__, THEME.faint)

    def press(self, key: str) -> None:
        keyed = next((entry for entry in self._entries if entry.key == key.lower()), None)
        if keyed or key == "enter":
            (keyed or self._entries[self._chosen]).act()
        else:
            self._chosen = stepped(key, self._chosen, len(self._entries))

    def _begin_with(self, seed: str) -> str:
        if not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", seed):
            return "A seed is a whole number, of up to 18 digits."
        self._choose_background(int(seed))
        return ""

    def _hall(self) -> None:
        pages = ((text.partition("\n")[0], notice_page(self.app, "Record", text)) for text in self.app.saves.records())
        self.app.open(Menu(self.app, "The fallen", [Entry(line, partial(self.app.open, page)) for line, page in pages]))

    def _choose_save(self, names: list[str]) -> None:
        self.app.open(Menu(self.app, "Continue as", [Entry(name, partial(self._load, name)) for name in names]))

    def _load(self, name: str, *, previous: bool = False) -> None:
        app = self.app
        try:
            app.replace_all(
                PlayScreen(app, (app.saves.load_previous if previous else app.saves.load)(app.content, name))
            )
        except Spoiled as error:
            why = blurb(name, f"{error} The file is left as it is. The save before it would go on under a new name.")
            older = Entry("Open the one before", partial(self._load, name, previous=True), detail=why)
            app.open(_Short(app, "It cannot be opened", [older, Entry("Leave it", bool, detail=why)]))
        except InputError as error:
            self.app.open(notice_page(self.app, "It cannot be opened", str(error)))

    def _choose_background(self, seed: int) -> None:
        self._seed = seed
        content = self.app.content
        name = self._name or self.app.saves.free_name(runs.default_name(content, self._seed))
        entries = []
        for background in content[Background].values():
            trial = View(runs.new_run(content, self._seed, background.id, name, at=runs.overworld_id(content)))
            ask = partial(self._choose_kit if background.custom else self._ask_name, background, name)
            detail = partial(_draw_background, background, trial, self.app.keymap)
            entries.append(Entry(background.name, ask, detail=detail))
        self.app.open(_Short(self.app, "Who were you, before the ambush?", entries))

    def _ask_name(self, background: Background, name: str, kit: str | None = None) -> None:
        self.app.open(Naming(self.app, self._seed, background, name, self._mode, kit))

    def _choose_kit(self, background: Background, name: str) -> None:
        content, entries = self.app.content, []
        for other in content[Background].values():
            trial = View(
                runs.new_run(content, self._seed, background.id, name, runs.overworld_id(content), kit=other.id)
            )
            label = "Whatever was lying about" if other.custom else f"The {other.name.lower()}'s"
            entries.append(
                Entry(label, partial(self._ask_name, background, name, other.id), detail=partial(_draw_kit, trial))
            )
        self.app.open(_Short(self.app, "Whose gear do you carry?", entries))


def _draw_kit(view: View, pane: Pane) -> None:
    for thing in view.things(view.me):
        pane.pair(thing.name, str(thing.item.count) * (thing.item.count > 1), label_fg=THEME.text)


def _draw_background(background: Background, view: View, keymap: Keymap, pane: Pane) -> None:
    pane.paragraph(background.description)
    pane.y += 1
    pane.paragraph(keymap.reword(background.advice), THEME.accent)
    pane.y += 1
    stats = [max(section.rows, key=lambda row: int(row.value)) for section in view.sheet(view.me)]
    best = sorted(stats, key=lambda row: -int(row.value))[:4]
    mains = {title(stat): title(main) for stat, main in MAIN_OF.items()}
    names = [row.label if int(row.value) > MAIN_CAP else mains.get(row.label, row.label) for row in best]
    pane.paragraph(", ".join(f"{name} {row.value}" for name, row in zip(names, best, strict=True)), THEME.bright)
    gear = [thing.name for thing in view.things(view.me) if thing.item.kind in ("weapon", "armor")]
    pane.paragraph(", ".join(gear), THEME.dim)


class Naming(Screen):
    overlay = typing = takes_text = True

    def __init__(self, app: App, seed: int, background: Background, offered: str, mode: Mode, kit: str | None) -> None:
        super().__init__(app)
        self._seed, self._background, self._offered = seed, background, offered
        self._typed, self._mode, self._kit = "", mode, kit

    def draw(self, pane: Pane) -> None:
        inside = pane.part(0, 4, pane.width, pane.height - 4).centred(60, 11).box("Your name")
        inside.y = 1
        name = [(self._typed, THEME.bright), ("_", THEME.accent), (self._offered * (not self._typed), THEME.dim)]
        inside.spans(name, words=self._typed or self._offered)
        inside.y += 1
        inside.heading(f"Mode: {self._mode}", f"seed {self._seed}")
        inside.paragraph(_MODES[self._mode], THEME.dim)
        inside.hints(inside.height - 1, [("Type", "a name"), ("Tab", "mode"), ("Enter", "begin"), ("Esc", "back")])

    def press(self, key: str) -> None:
        if key == "esc":
            self.close()
        elif key in ("tab", "down", "right"):
            self._mode = MODES[(MODES.index(self._mode) + 1) % len(MODES)]
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "enter":
            name = self.app.saves.free_name(check_name(self._typed.strip() or self._offered))
            game = runs.new_run(self.app.content, self._seed, self._background.id, name, None, self._mode, self._kit)
            self.app.replace_all(screen := PlayScreen(self.app, game))
            if self._background.custom:
                open_sheet(screen.session)
        elif len(key) == 1 and key.isprintable() and len(self._typed) < MAX_NAME:
            self._typed += key
