"""Trying what has been drawn: checking it, playing it and simulating it."""

from collections import Counter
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

_RUNS = 200


class Findings(NamedTuple):
    lines: list[str]
    errors: bool = False


def review(app: App, draft: Draft) -> tuple[Content, Findings]:
    """With the last content that was sound, if the file has mistakes."""
    data.forget()
    problems: list[Problem] = []
    try:
        if draft.map_id or not draft.path.exists():
            app.content = data.loader(app.mods).content()
        else:
            stage = Stage.open(str(draft.path), app.mods)
            app.content, problems = stage.content, stage.warnings
    except DataError as error:
        problems = error.problems
    lines = [f"{Path(problem.file).name}:{problem.line}: {problem.message}" for problem in problems]
    return app.content, Findings(lines, not all(problem.warning for problem in problems))


def play(editor: "Editor") -> None:
    app, draft, content = editor.app, editor.draft, editor.content
    if draft.map_id is None:
        origin = FightOrigin(runs.fresh_seed(), str(draft.path))
        game = origins.begin(origin, origins.stage_of(origin, app.mods))
    else:
        places: list[Site | Town] = [*content[Site].values(), *content[Town].values()]
        if not (place := next((place for place in places if place.map == draft.map_id.casefold()), None)):
            raise InputError("Saved. No site or town uses this map yet, so there is nowhere to play it.")
        game = runs.new_run(content, runs.fresh_seed(), None, "Designer", place.id, "wanderer")
    app.home = lambda _: editor
    app.replace_all(PlayScreen(app, game))


def simulate(editor: "Editor") -> None:
    if editor.draft.map_id:
        raise InputError("Saved. Only a scenario has sides to simulate: press P to play this.")
    editor.app.open(Simulating(editor))


class Simulating(Screen):
    """Fights one after another, and shows the tally as it grows. Afterwards the map shows where people fell."""

    overlay = True

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor, stage = editor, Stage.open(str(editor.draft.path), editor.app.mods)
        self._tally, self._fights = Tally.of(stage, 0), fights(stage, Batch("", (), 0, _RUNS))

    def draw(self, pane: Pane) -> None:
        tally = self._tally
        inside = pane.centred(64, len(tally.wins) + 9).box(f"{tally.runs} of {_RUNS} fights")
        inside.y, colors = 1, atlas.side_colors(tally.wins)
        for side, count in tally.wins.items() if tally.runs else ():
            low, high = map(percent, tally.interval(count))
            inside.bar(
                side[:11],
                count / tally.runs,
                f"{percent(count / tally.runs)} ({low} to {high})".rjust(20),
                colors[side],
                12,
            )
        if tally.runs:
            inside.bar("draws", tally.draws / tally.runs, percent(tally.draws / tally.runs).ljust(20), THEME.dim, 12)
            inside.y += 1
            inside.line(f"{tally.mean_rounds:.1f} rounds, and {tally.fallen / tally.runs:.1f} fallen, to a fight.")
        inside.hints(inside.height - 1, [("Any key", "shows where they fell")])

    def delay(self) -> float | None:
        return 0 if self._tally.runs < _RUNS else None

    def tick(self) -> None:
        self._tally.add(next(self._fights))

    def press(self, key: str) -> None:
        falls = Counter[Point]()
        for (_, point), count in self._tally.falls.items():
            falls[point] += count
        most = max(falls.values(), default=1)
        self._editor.falls = {point: -(-9 * count // most) for point, count in falls.items()}
        self._editor.notice = "Where they fell: 9 is the worst. Esc clears it."
        self.close()
