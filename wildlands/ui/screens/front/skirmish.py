"""A fight of the player's own making: a ruleset, a map and two squads."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from wildlands.arena import convert_scenario, origins
from wildlands.arena.stage import Stage
from wildlands.content.kinds.conversion import Squad
from wildlands.content.problems import InputError
from wildlands.game import runs
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.map import atlas
from wildlands.ui.screens.front import missions
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class Skirmish(Menu):
    """Left and right change the chosen row, and Enter lists all that it can be."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "Skirmish")
        self._open = cache(lambda path: Stage.open(str(path), app.mods))
        self._stage = cache(self._set_up)
        self._rules = {id: name for id, (name, _) in convert_scenario.rulesets().items()}
        self._maps = {str(path): name for path, name, _ in missions.listed(app)}
        self._picked = {"Rules": "sten", "Map": str(app.content.scenarios.get("squad_4v4") or next(iter(self._maps)))}
        self._field_squads()

    def _options(self, row: str) -> dict[str, str]:
        if row in ("Rules", "Map"):
            return self._rules if row == "Rules" else self._maps
        squads = sorted(self.app.content[Squad].values(), key=lambda squad: squad.rules != self._picked["Rules"])
        native = any(squad.rules == self._picked["Rules"] for squad in squads)
        return {
            squad.id: squad.name for squad in (squads if native else sorted(squads, key=lambda s: s.rules != "sten"))
        }

    def _field_squads(self) -> None:
        """Those written for these rules, to begin with."""
        first, *others = self._options("You")
        self._picked |= {"You": first, "Enemy": (others or [first])[0]}

    def _pick(self, row: str, value: str) -> None:
        self._picked[row] = value
        if row == "Rules":
            self._field_squads()

    def _set_up(self, rules: str, field: str, *squads: str) -> Stage | str:
        """Or why it cannot be."""
        try:
            return convert_scenario.skirmish(
                self._open(Path(field)), rules, [self.app.content[Squad][id] for id in squads]
            )
        except InputError as error:
            return str(error)

    def entries(self) -> Sequence[Entry]:
        rows = (
            Entry(
                row,
                partial(self._list, row),
                self._options(row)[value][:22].rjust(22),
                detail=partial(self._show, row, value),
            )
            for row, value in self._picked.items()
        )
        return [*rows, Entry("Fight", self._fight, key="f", detail=partial(self._show, "Map", self._picked["Map"]))]

    def _list(self, row: str) -> None:
        def entry(value: str, name: str) -> Entry:
            return Entry(name, partial(self._pick, row, value), detail=partial(self._show, row, value))

        menu = Menu(self.app, row, [entry(*option) for option in self._options(row).items()])
        menu.chosen = list(self._options(row)).index(self._picked[row])
        self.app.open(menu)

    def _show(self, row: str, value: str, pane: Pane) -> None:
        stage = self._stage(*(self._picked | {row: value}).values())
        pane.heading(self._options(row)[value])
        if isinstance(stage, str):
            pane.paragraph(stage, THEME.danger)
        elif row == "Rules":
            pane.paragraph(convert_scenario.rulesets()[value][1])
        elif row == "Map":
            _draw_field(stage, pane)
        else:
            _draw_squad(stage, self.app.content[Squad][value], stage.staging.sides[row == "Enemy"], pane)

    def _fight(self) -> None:
        if not isinstance(stage := self._stage(*self._picked.values()), str):
            rules, field, *squads = self._picked.values()
            origin = FightOrigin(runs.fresh_seed(), field, rules, squads=tuple(squads))
            self.app.replace_all(PlayScreen(self.app, origins.begin(origin, stage)))

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "change"), ("Enter", "list"), ("f", "fight"), ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        entry.act()

    def press(self, key: str) -> None:
        step = {"left": -1, "h": -1, "right": 1, "l": 1}.get(key)
        if step and self.chosen < len(self._picked):
            row = list(self._picked)[self.chosen]
            values = list(self._options(row))
            self._pick(row, values[(values.index(self._picked[row]) + step) % len(values)])
        else:
            super().press(key)


def _draw_field(stage: Stage, pane: Pane) -> None:
    """A big map is drawn by every second tile, or every third."""
    colors = atlas.side_colors(stage.staging.sides)
    cells = atlas.draw_place(stage.content, stage.blueprint, 1, {}).rgb
    step = max(-(-cells.shape[1] // pane.width), -(-cells.shape[0] // pane.room))
    shown = cells[::step, ::step]
    inside = pane.part(0, pane.y, *shown.shape[::-1])
    inside.cells[:] = shown
    for (x, y), role in stage.cast.items():
        inside.paint(x // step, y // step, role.glyph, colors[role.side])


def _draw_squad(stage: Stage, squad: Squad, side: str, pane: Pane) -> None:
    pane.paragraph(squad.description, THEME.dim)
    pane.y += 1
    view = View(stage.game(0))
    for entity, role in enumerate(stage.cast.values(), 1):
        if role.side == side:
            pane.pair(role.name, view.status(entity).weapon, label_fg=THEME.text)
