"""The `edit` command, which opens the map editor."""

import tempfile
from argparse import Namespace
from pathlib import Path

from wildlands.arena.draft import Draft
from wildlands.cli.display import presenter_for, report_and_get_status, settings_for
from wildlands.content.loading.files import find_mod
from wildlands.content.locations import DATA
from wildlands.game import data
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.reloading import Reloader
from wildlands.ui.screens.editor.editing import Editor


def run(options: Namespace) -> int:
    """Edits the file until the user quits. Trial games are saved in a temporary folder, away from real runs."""
    draft = Draft(options.file, options.map)
    mods = list(options.data)
    # The file may be half finished, so the editor must be able to open without it.
    other_mods = [mod for mod in mods if not _holds(mod, draft.path)]
    content = data.loader(other_mods).content()
    if draft.map_id and not any(_holds(source, draft.path) for source in (DATA, *mods)):
        mods.append(draft.path)
    settings = settings_for(options, SaveFolder()).model_copy(update={"tips": False})
    with tempfile.TemporaryDirectory() as saves, presenter_for(options) as presenter:
        app = App(content, SaveFolder(Path(saves)), presenter, mods=mods, settings=settings)
        Editor(app, draft).open()
        app.trying = True
        app.look_for_changes = Reloader(app)
        app.run()
    return report_and_get_status(app)


def _holds(source: Path, file: Path) -> bool:
    return file.resolve().is_relative_to(find_mod(source).resolve())
