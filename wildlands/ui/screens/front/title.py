"""The title screen, and the loading of a saved run."""

import re
from functools import partial

from wildlands import __version__
from wildlands.campaign.modes import Mode
from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.content.locations import ASSETS
from wildlands.content.problems import InputError
from wildlands.game import runs
from wildlands.game.saves.folder import Spoiled
from wildlands.ui.app import App, Screen
from wildlands.ui.scenery.pictures import draw_picture
from wildlands.ui.screens.front.missions import Missions
from wildlands.ui.screens.front.new_run import ShortMenu, choose_background
from wildlands.ui.screens.front.options import Options
from wildlands.ui.screens.front.skirmish import Skirmish
from wildlands.ui.screens.menu import Entry, Menu, Prompt, blurb, do_nothing, draw_list, move_selection, number_of_key
from wildlands.ui.screens.pages import notice_page
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.screens.reading import Explaining, Help
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_ABOUT_SEEDS = (
    "The same seed gives the same Oasis. A run shows its seed as you name it, in its journal, and as it ends."
)
_MENU_WIDTH = 44
_MOTTO = "One bullet can end you, and you always know the odds."


class TitleScreen(Screen):
    """The first screen. The seed, the name and the mode are those that a new run is offered."""

    def __init__(self, app: App, seed: int | None = None, name: str | None = None, mode: Mode = "normal") -> None:
        super().__init__(app)
        self._seed = runs.fresh_seed() if seed is None else seed
        self._name = name
        self._mode = mode
        self._logo = (ASSETS / "title.txt").read_text(encoding="utf-8").splitlines()
        self._entries = self._make_entries()
        self._chosen = 0
        app.explainer = Explaining

    def _make_entries(self) -> list[Entry]:
        app = self.app
        saved = app.saves.names()
        entries = []
        if saved:
            entries.append(Entry(f"Continue as {saved[0]}", partial(self._load, saved[0]), key="c"))
        entries += [
            Entry("New run", partial(self._begin, self._seed), key="n"),
            Entry("Today's run", lambda: self._begin(runs.daily_seed()), note="the same for everyone", key="t"),
            Entry("Run from a seed", self._ask_for_a_seed, key="r"),
            Entry("Missions", lambda: app.open(Missions(app)), key="m"),
            Entry("Skirmish", lambda: app.open(Skirmish(app)), key="s"),
        ]
        if len(saved) > 1:
            entries.append(Entry("Other runs", partial(self._list_saves, saved), key="o"))
        if app.saves.records():
            entries.append(Entry("The fallen", self._list_the_fallen, key="f"))
        entries += [
            Entry("Settings", lambda: app.open(Options(app)), key="="),
            Entry("Help, and the manual", lambda: app.open(Help(app)), key="?"),
            Entry("Quit", app.quit, key="q"),
        ]
        return entries

    def draw(self, pane: Pane) -> None:
        """Draws the logo and the menu over a picture of dusk."""
        draw_picture(self.app, pane, self.app.content.tuning(SceneryTuning).title_picture)
        top = max(1, pane.height // 6 - 3)
        self._draw_logo(pane, top)
        motto_y = top + len(self._logo) + 1
        pane.put_centred(motto_y, _MOTTO)
        # The menu keeps to the lower left, which the picture leaves for it.
        height = len(self._entries) + 2
        margin = max(0, pane.height - 24) // 8
        menu = pane.part(2 + 2 * margin, pane.height - height - 1 - margin, _MENU_WIDTH, height).box()
        draw_list(menu, self._entries, self._chosen, self._select)
        pane.paint(pane.width - len(__version__) - 1, pane.height - 1, __version__, THEME.faint)

    def _draw_logo(self, pane: Pane, top: int) -> None:
        left = (pane.width - max(len(row) for row in self._logo)) // 2
        for y, row in enumerate(self._logo):
            color = blend(THEME.bright, THEME.warning, y / len(self._logo))
            for x, glyph in enumerate(row):
                if not glyph.isspace():  # The sky shows through the gaps.
                    pane.paint(left + x, top + y, glyph, color)

    def _select(self, number: int) -> None:
        self._chosen = number

    def press(self, key: str) -> None:
        """Chooses on Enter, or on an entry's key in either case, and otherwise moves the selection."""
        keyed = number_of_key(self._entries, key.lower())
        if keyed is not None:
            self._entries[keyed].act()
        elif key == "enter":
            self._entries[self._chosen].act()
        else:
            self._chosen = move_selection(key, self._chosen, len(self._entries))

    def _begin(self, seed: int) -> None:
        choose_background(self.app, seed, self._name, self._mode)

    def _ask_for_a_seed(self) -> None:
        def accept(typed: str) -> str:
            if not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", typed):
                return "A seed is a whole number, of up to 18 digits."
            self._begin(int(typed))
            return ""

        self.app.open(Prompt(self.app, "Seed", _ABOUT_SEEDS, accept))

    def _list_the_fallen(self) -> None:
        app = self.app
        entries = []
        for record in app.saves.records():
            first_line = record.partition("\n")[0]
            entries.append(Entry(first_line, partial(app.open, notice_page(app, "Record", record))))
        app.open(Menu(app, "The fallen", entries))

    def _list_saves(self, names: list[str]) -> None:
        entries = [Entry(name, partial(self._load, name)) for name in names]
        self.app.open(Menu(self.app, "Continue as", entries))

    def _load(self, name: str, *, previous: bool = False) -> None:
        app = self.app
        load = app.saves.load_previous if previous else app.saves.load
        try:
            app.replace_all(PlayScreen(app, load(app.content, name)))
        except Spoiled as error:
            why = blurb(name, f"{error} The file is left as it is. The save before it would go on under a new name.")
            entries = [
                Entry("Open the one before", partial(self._load, name, previous=True), detail=why),
                Entry("Leave it", do_nothing, detail=why),
            ]
            app.open(ShortMenu(app, "It cannot be opened", entries))
        except InputError as error:
            app.open(notice_page(app, "It cannot be opened", str(error)))
