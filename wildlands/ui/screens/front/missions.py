"""The menu of scenarios, for a fight outside the campaign."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins
from wildlands.arena.stage import Stage
from wildlands.content.loading.documents import Document
from wildlands.content.problems import InputError, printable
from wildlands.game import runs
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import App
from wildlands.ui.screens.menu import Entry, Menu, blurb
from wildlands.ui.screens.pages import notice_page
from wildlands.ui.screens.play import PlayScreen


class Mission(NamedTuple):
    """A scenario, as a menu shows it."""

    path: Path
    name: str
    briefing: str


def list_missions(app: App) -> Iterator[Mission]:
    """Yields the scenarios that are meant to be played: first those of `missions` folders, and none of `balance`."""
    paths = [path for path in app.content.scenarios.values() if path.parent.name != "balance"]
    for path in sorted(paths, key=lambda path: path.parent.name != "missions"):
        table = Document.read(path).table
        name = _one_line(table.get("name", "")) or path.stem
        briefing = app.keymap.reword(_one_line(table.get("description", "")))
        rules = printable(str(table.get("rules", "")))
        if rules not in ("", "sten"):
            briefing = f"Rules: {rules}. {briefing}"
        yield Mission(path, name, briefing)


def _one_line(value: object) -> str:
    """The file has not been checked yet, so the value may be anything."""
    return printable(" ".join(str(value).split()))


def missions_menu(app: App) -> Menu:
    """Returns the list of scenarios, with each one's briefing beside it."""
    entries = [
        Entry(mission.name, partial(_start, app, mission.path), detail=blurb(mission.name, mission.briefing))
        for mission in list_missions(app)
    ]
    return Menu(app, "Missions", entries)


def _start(app: App, path: Path) -> None:
    try:
        stage = Stage.open(str(path), app.mods)
    except InputError as error:
        app.open(notice_page(app, "This scenario has mistakes", str(error)))
        return
    origin = FightOrigin(runs.fresh_seed(), str(path))
    app.replace_all(PlayScreen(app, origins.begin(origin, stage)))
