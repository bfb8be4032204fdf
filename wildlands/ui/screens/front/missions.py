"""The menu of scenarios, for a fight outside the campaign."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins
from wildlands.arena.stage import Stage
from wildlands.content.loading.documents import Document
from wildlands.content.problems import InputError, printable
from wildlands.game import medals, runs
from wildlands.game.saves import mission_records
from wildlands.game.saves.mission_records import MissionRecord
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import App
from wildlands.ui.keys import ACTIONS
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import notice_page
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.screens.wording import hint_in_words
from wildlands.ui.widgets.medals import EARNED, NOT_EARNED, draw_medals
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_ONE_OF_THE_SQUAD = "@"  # Words would leave no room for the missions' names.


class Mission(NamedTuple):
    """A scenario, as a menu shows it."""

    id: str
    path: Path
    name: str
    briefing: str
    hints: list[str]
    medals: list[medals.Medal]
    listed: bool
    squad: int  # how many the player begins with, or 0 if the file does not plainly say


def list_missions(app: App) -> Iterator[Mission]:
    """Yields the scenarios that have maps worth playing on: first those of `missions` folders, none of `balance`."""
    paths = {id: path for id, path in app.content.scenarios.items() if path.parent.name != "balance"}
    for id, path in sorted(paths.items(), key=lambda entry: entry[1].parent.name != "missions"):
        table = Document.read(path).table
        name = _one_line(table.get("name", "")) or path.stem
        briefing = app.keymap.reword(_one_line(table.get("description", "")))
        rules = printable(str(table.get("rules", "")))
        if rules not in ("", "sten"):
            briefing = f"Rules: {rules}. {briefing}"
        written = table.get("hints", ())
        hints = written if isinstance(written, list | tuple) else [written]
        par = table.get("par")
        yield Mission(
            id=id,
            path=path,
            name=name,
            briefing=briefing,
            hints=[app.keymap.reword(_one_line(hint)) for hint in hints],
            medals=medals.offered(par if isinstance(par, int) else None, unseen=table.get("unseen") is True),
            listed=table.get("listed") is not False,
            squad=_squad_size(table),
        )


def _squad_size(table: Mapping[str, object]) -> int:
    """Counts those of the first side who are drawn on the map and take orders. The file has not been checked yet."""
    actors = table.get("actor")
    drawing = table.get("map")
    if not (isinstance(actors, Mapping) and isinstance(drawing, str)):
        return 0
    roles = {letter: role for letter, role in actors.items() if isinstance(role, Mapping) and "side" in role}
    if not roles or len(roles) < len(actors):
        return 0
    players_side = next(iter(roles.values()))["side"]
    objectives = table.get("objective")
    goals = [goal for goal in objectives if isinstance(goal, Mapping)] if isinstance(objectives, list | tuple) else []
    captives = [goal.get("who") for goal in goals if goal.get("kind") == "rescue"]
    ours = [letter for letter, role in roles.items() if role["side"] == players_side and not role.get("autonomous")]
    return sum(drawing.count(letter) for letter in ours if letter not in captives)


def _squad_in_words(size: int) -> str:
    if size > 1:
        return f"squad of {size}"
    return "alone" if size else ""


def _one_line(value: object) -> str:
    """The file has not been checked yet, so the value may be anything."""
    return printable(" ".join(str(value).split()))


class Missions(Menu):
    """The list of missions with their medals, and beside it the selected one's briefing."""

    def __init__(self, app: App) -> None:
        self._missions = [mission for mission in list_missions(app) if mission.listed]
        self._hints_asked = Counter[str]()  # by mission
        super().__init__(app, "Missions", [self._entry(app, mission) for mission in self._missions])

    def _entry(self, app: App, mission: Mission) -> Entry:
        record = mission_records.read(app.saves.mission_record(mission.id))
        entry = Entry(mission.name, partial(_start, app, mission.path), detail=partial(self._brief, mission, record))
        if record is None:
            return entry._replace(note=_ONE_OF_THE_SQUAD * mission.squad, spoken=_squad_in_words(mission.squad))
        marks = "".join(EARNED if medal.id in record.medals else NOT_EARNED for medal in mission.medals)
        return entry._replace(note=marks, spoken=f"won, with {marks.count(EARNED)} of {len(marks)} medals")

    def _brief(self, mission: Mission, record: MissionRecord | None, pane: Pane) -> None:
        pane.heading(mission.name, _squad_in_words(mission.squad))
        pane.paragraph(mission.briefing)
        pane.y += 1
        if asked := self._hints_asked[mission.id]:
            pane.paragraph(hint_in_words(mission.hints, asked), THEME.accent)
            pane.y += 1
        draw_medals(pane, mission.medals, record.medals if record else ())
        if record:
            pane.line(f"Your quickest win was in round {record.rounds}.", THEME.dim)

    def hints(self) -> list[tuple[str, str]]:
        """Adds the key for a hint, which is the same as in the fight."""
        return [*super().hints(), (self.app.keymap.own(ACTIONS["hint"]), "hint")]

    def press(self, key: str) -> None:
        """Shows the selected mission's next hint, or else acts as any menu does."""
        if self._missions and self.app.keymap.meant(key) == ACTIONS["hint"]:
            self._hints_asked[self._missions[self.chosen].id] += 1
        else:
            super().press(key)


def _start(app: App, path: Path) -> None:
    try:
        stage = Stage.open(str(path), app.mods)
    except InputError as error:
        app.open(notice_page(app, "This scenario has mistakes", str(error)))
        return
    origin = FightOrigin(runs.fresh_seed(), str(path))
    app.replace_all(PlayScreen(app, origins.begin(origin, stage)))
