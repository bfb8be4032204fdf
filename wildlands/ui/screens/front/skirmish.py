"""A fight of the player's own making: a ruleset, a map and two squads."""

from collections.abc import Sequence
from functools import cache, partial
from math import ceil

from wildlands.arena import convert_scenario, origins
from wildlands.arena.stage import Stage
from wildlands.content.kinds.conversion import Squad
from wildlands.content.kinds.generated.delves import common_kinds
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

_STEPS = {"left": -1, "h": -1, "right": 1, "l": 1}
_VALUE_WIDTH = 22  # columns


class Skirmish(Menu):
    """A form of four rows. Left and right change the selected row, and Enter lists all that it can be."""

    stays_open = True

    def __init__(self, app: App) -> None:
        super().__init__(app, "Skirmish")
        # Every frame previews a fight, so reading a scenario and converting it are each done once.
        self._open_scenario = cache(lambda path: origins.open_field(path, app.mods))
        self._stage_for = cache(self._set_up)
        self._ruleset_names = {rules: name for rules, (name, _) in convert_scenario.rulesets().items()}
        self._map_names = {str(mission.path): mission.name for mission in missions.list_missions(app)}
        seed = runs.fresh_seed()
        for generator in common_kinds(app.content):
            self._map_names[origins.generated_field(generator.id, seed)] = f"A new {generator.name}"
        first_map = app.content.scenarios.get("squad_4v4") or next(iter(self._map_names))
        self._picked = {"Rules": "sten", "Map": str(first_map)}  # the value of each row, in the order shown
        self._pick_default_squads()

    def _options(self, row: str) -> dict[str, str]:
        """Returns the values that a row can have, each with its name."""
        if row == "Rules":
            return self._ruleset_names
        if row == "Map":
            return self._map_names
        squads = list(self.app.content[Squad].values())
        preferred_rules = self._picked["Rules"]
        if not any(squad.rules == preferred_rules for squad in squads):
            preferred_rules = "sten"
        squads.sort(key=lambda squad: squad.rules != preferred_rules)
        return {squad.id: squad.name for squad in squads}

    def _pick_default_squads(self) -> None:
        first, *others = self._options("You")
        self._picked["You"] = first
        self._picked["Enemy"] = others[0] if others else first

    def _pick(self, row: str, value: str) -> None:
        self._picked[row] = value
        if row == "Rules":
            self._pick_default_squads()

    def _set_up(self, rules: str, map_path: str, *squad_ids: str) -> Stage | str:
        """Returns the fight, or the reason why it cannot be set up."""
        squads = [self.app.content[Squad][squad_id] for squad_id in squad_ids]
        try:
            return convert_scenario.skirmish(self._open_scenario(map_path), rules, squads)
        except InputError as error:
            return str(error)

    def entries(self) -> Sequence[Entry]:
        """Returns each row with its value, and then the entry that starts the fight."""
        entries = []
        for row, value in self._picked.items():
            name = self._options(row)[value][:_VALUE_WIDTH].rjust(_VALUE_WIDTH)
            detail = partial(self._preview, row, value)
            entries.append(Entry(row, partial(self._list_options, row), note=name, detail=detail))
        entries.append(Entry("Fight", self._fight, key="f", detail=partial(self._preview, "Map", self._picked["Map"])))
        return entries

    def _list_options(self, row: str) -> None:
        options = self._options(row)
        entries = [
            Entry(name, partial(self._pick, row, value), detail=partial(self._preview, row, value))
            for value, name in options.items()
        ]
        menu = Menu(self.app, row, entries)
        menu.select(list(options).index(self._picked[row]))
        self.app.open(menu)

    def _preview(self, row: str, value: str, pane: Pane) -> None:
        picked = self._picked | {row: value}
        stage = self._stage_for(*picked.values())
        pane.heading(self._options(row)[value])
        if isinstance(stage, str):
            pane.paragraph(stage, THEME.danger)
        elif row == "Rules":
            _, description = convert_scenario.rulesets()[value]
            pane.paragraph(description)
        elif row == "Map":
            _draw_field(stage, pane)
        else:
            side = stage.staging.sides[1 if row == "Enemy" else 0]
            _draw_squad(stage, self.app.content[Squad][value], side, pane)

    def _fight(self) -> None:
        rules, map_path, *squads = self._picked.values()
        stage = self._stage_for(rules, map_path, *squads)
        if isinstance(stage, str):  # The preview says what is wrong.
            return
        origin = FightOrigin(runs.fresh_seed(), map_path, rules, squads=tuple(squads))
        self.app.replace_all(PlayScreen(self.app, origins.begin(origin, stage)))

    def hints(self) -> list[tuple[str, str]]:
        """Names both ways to change a row."""
        return [("←→", "change"), ("Enter", "list"), ("f", "fight"), ("Esc", "back")]

    def press(self, key: str) -> None:
        """Turns the selected row to its next or previous value on left and right."""
        rows = list(self._picked)
        if key not in _STEPS or self.chosen >= len(rows):
            super().press(key)
            return
        row = rows[self.chosen]
        values = list(self._options(row))
        index = values.index(self._picked[row]) + _STEPS[key]
        self._pick(row, values[index % len(values)])


def _draw_field(stage: Stage, pane: Pane) -> None:
    """A big map is drawn by every second tile, or every third."""
    colors = atlas.side_colors(stage.staging.sides)
    cells = atlas.draw_place(stage.content, stage.blueprint, 1, {}).rgb
    map_height, map_width = cells.shape
    step = max(ceil(map_width / pane.width), ceil(map_height / pane.room))
    shown = cells[::step, ::step]
    height, width = shown.shape
    inside = pane.part(0, pane.y, width, height)
    inside.cells[:] = shown
    for (x, y), role in stage.cast.items():
        inside.paint(x // step, y // step, role.glyph, colors[role.side])


def _draw_squad(stage: Stage, squad: Squad, side: str, pane: Pane) -> None:
    pane.paragraph(squad.description, THEME.dim)
    pane.y += 1
    view = View(stage.game(0))
    # Entities are numbered from 1, in the order of the cast.
    for entity, role in enumerate(stage.cast.values(), 1):
        if role.side == side:
            pane.pair(role.name, view.status(entity).weapon, label_fg=THEME.text)
