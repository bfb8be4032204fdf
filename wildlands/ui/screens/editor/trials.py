"""Trying what has been drawn: checking it, playing it and simulating it."""

from collections import Counter
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wildlands.arena import origins
from wildlands.arena.batch import Batch, fights
from wildlands.arena.draft import Draft
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Site, Town
from wildlands.content.problems import DataError, InputError, Problem
from wildlands.core.grid.points import Point
from wildlands.game import data, runs
from wildlands.game.saves.recording import FightOrigin
from wildlands.sim.rows import percent
from wildlands.ui.app import App, Screen
from wildlands.ui.map import atlas
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

if TYPE_CHECKING:
    from wildlands.ui.screens.editor.editing import Editor

_FIGHTS = 200  # in one simulation
_LABEL_WIDTH = 12  # columns, for the name of a side
_WORST_FALLS = 9  # the digit that marks the tile where most people fell


class Findings(NamedTuple):
    """What checking the file found, as lines to show."""

    lines: list[str]
    has_errors: bool = False  # and not only warnings


def review(app: App, draft: Draft) -> tuple[Content, Findings]:
    """Loads the saved file and checks it. If it has mistakes, the content is the last that was sound."""
    data.forget()
    problems: list[Problem] = []
    try:
        if draft.map_id or not draft.path.exists():
            app.content = data.loader(app.mods).content()
        else:
            stage = Stage.open(str(draft.path), app.mods)
            app.content = stage.content
            problems = stage.warnings
    except DataError as error:
        problems = error.problems
    lines = [f"{Path(problem.file).name}:{problem.line}: {problem.message}" for problem in problems]
    has_errors = any(not problem.warning for problem in problems)
    return app.content, Findings(lines, has_errors)


def play(editor: "Editor") -> None:
    """Starts a game on the saved map. When that game ends, the editor comes back."""
    app, draft = editor.app, editor.draft
    if draft.map_id is None:
        origin = FightOrigin(runs.fresh_seed(), str(draft.path))
        game = origins.begin(origin, origins.stage_of(origin, app.mods))
    else:
        place = _place_with_map(editor.content, draft.map_id)
        game = runs.new_run(editor.content, runs.fresh_seed(), None, "Designer", at=place.id, mode="wanderer")
    app.home = lambda _: editor
    app.replace_all(PlayScreen(app, game))


def _place_with_map(content: Content, map_id: str) -> Site | Town:
    places: list[Site | Town] = [*content[Site].values(), *content[Town].values()]
    for place in places:
        if place.map == map_id.casefold():
            return place
    raise InputError("Saved. No site or town uses this map yet, so there is nowhere to play it.")


def simulate(editor: "Editor") -> None:
    """Has the AI fight the saved scenario many times. Raises `InputError` for a map of the campaign."""
    if editor.draft.map_id:
        raise InputError("Saved. Only a scenario has sides to simulate: press P to play this.")
    editor.app.open(Simulating(editor))


class Simulating(Screen):
    """Fights one after another, and shows the tally as it grows. Afterwards the map shows where people fell."""

    overlay = True

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor = editor
        stage = Stage.open(str(editor.draft.path), editor.app.mods)
        self._tally = Tally.of(stage, 0)
        self._fights = fights(stage, Batch("", (), 0, _FIGHTS))

    def draw(self, pane: Pane) -> None:
        """Draws a bar for each side's share of the fights so far."""
        tally = self._tally
        inside = pane.centred(64, len(tally.wins) + 9).box(f"{tally.runs} of {_FIGHTS} fights")
        inside.y = 1
        if tally.runs:
            _draw_tally(inside, tally)
        inside.hints(inside.height - 1, [("Any key", "shows where they fell")])

    def delay(self) -> float | None:
        """Asks for a tick at once, until every fight is fought."""
        return 0 if self._tally.runs < _FIGHTS else None

    def tick(self) -> None:
        """Fights only one, so that a key can stop the simulation."""
        self._tally.add(next(self._fights))

    def press(self, key: str) -> None:
        """Stops, whatever the key, and marks the editor's map with the falls of all sides."""
        falls = Counter[Point]()
        for (_, point), count in self._tally.falls.items():
            falls[point] += count
        most = max(falls.values(), default=1)
        self._editor.falls = {point: ceil(_WORST_FALLS * count / most) for point, count in falls.items()}
        self._editor.notice = "Where they fell: 9 is the worst. Esc clears it."
        self.close()


def _draw_tally(pane: Pane, tally: Tally) -> None:
    colors = atlas.side_colors(tally.wins)
    for side, wins in tally.wins.items():
        share = wins / tally.runs
        low, high = tally.interval(wins)
        figures = f"{percent(share)} ({percent(low)} to {percent(high)})"
        pane.bar(side[: _LABEL_WIDTH - 1], share, figures.rjust(20), colors[side], indent=_LABEL_WIDTH)
    draws = tally.draws / tally.runs
    pane.bar("draws", draws, percent(draws).ljust(20), THEME.dim, indent=_LABEL_WIDTH)
    pane.y += 1
    pane.line(f"{tally.mean_rounds:.1f} rounds, and {tally.fallen / tally.runs:.1f} fallen, to a fight.")
