"""The menu of scenarios, for a fight outside the campaign."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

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


def listed(app: App) -> Iterator[tuple[Path, str, str]]:
    """With names and briefings. Those in a folder called `missions` come first, and those in `balance` not at all."""
    paths = [path for path in app.content.scenarios.values() if path.parent.name != "balance"]
    for path in sorted(paths, key=lambda path: path.parent.name != "missions"):
        table = Document.read(path).table
        name, briefing = (printable(" ".join(str(table.get(key, "")).split())) for key in ("name", "description"))
        rules = printable(str(table.get("rules", "")))
        yield path, name or path.stem, f"Rules: {rules}. " * (rules not in ("", "sten")) + app.keymap.reword(briefing)


def missions_menu(app: App) -> Menu:
    entries = [Entry(name, partial(start, app, path), detail=blurb(name, text)) for path, name, text in listed(app)]
    return Menu(app, "Missions", entries)


def start(app: App, path: Path) -> None:
    try:
        stage = Stage.open(str(path), app.mods)
    except InputError as error:
        app.open(notice_page(app, "This scenario has mistakes", str(error)))
    else:
        app.replace_all(PlayScreen(app, origins.begin(FightOrigin(runs.fresh_seed(), str(path)), stage)))
