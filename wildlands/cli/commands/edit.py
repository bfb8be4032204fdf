"""`edit`."""

import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from wildlands.arena.draft import Draft
from wildlands.cli.display import presenter_for, settings_for
from wildlands.content.loading.sources import find_mod
from wildlands.content.locations import DATA
from wildlands.game import data
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.reloading import Reloader
from wildlands.ui.screens.editor.editing import Editor


def run(options: Namespace) -> int:

    draft, mods = Draft(options.file, options.map), list(options.data)
    content, here = data.loader([mod for mod in mods if not _holds(mod, draft.path)]).content(), draft.path
    if draft.map_id and not any(_holds(source, here) for source in (DATA, *mods)):
        mods.append(here)
    chosen = settings_for(options, SaveFolder()).model_copy(update={"tips": False})
    with tempfile.TemporaryDirectory() as saves, presenter_for(options) as presenter:
        app = App(content, SaveFolder(Path(saves)), presenter, None, mods, chosen)
        Editor(app, draft).open()
        app.trying, app.look_for_changes = True, Reloader(app)
        app.run()
    if app.farewell:
        print(app.farewell, file=sys.stderr if app.lost_work else sys.stdout)
    return int(app.lost_work)


def _holds(source: Path, file: Path) -> bool:
    return file.resolve().is_relative_to(find_mod(source).resolve())
