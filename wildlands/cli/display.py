"""What `play`, `edit` and `replay` share: where to show the screens, and with which settings."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext

from wildlands.cli.output import can_print_unicode
from wildlands.content.problems import InputError, printable, suggest
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui import settings
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter, Presenter
from wildlands.ui.settings import Settings
from wildlands.ui.widgets.theme import THEMES


def settings_for(options: Namespace, folder: SaveFolder) -> Settings:
    """Returns the stored settings as the flags override them. A flag holds for this launch alone."""
    if options.theme not in (None, *THEMES):
        raise InputError(f"There is no theme '{printable(options.theme)}'. {suggest(options.theme, THEMES)}")
    overrides: dict[str, object] = {}
    if options.theme:
        overrides["theme"] = options.theme
    if options.colors:
        overrides["colors"] = options.colors
    if options.ascii or (options.ui == "terminal" and not can_print_unicode()):
        overrides["ascii"] = True
    if options.no_animation or options.ui == "text":
        overrides["animation"] = False
    return settings.read(folder.settings).model_copy(update=overrides)


def presenter_for(options: Namespace) -> AbstractContextManager[Presenter]:
    """Returns the presenter that `--ui` asks for. The others are not imported, which keeps the launch quick."""
    if options.ui == "text":
        from wildlands.ui.text.loop import SIZE

        # Text mode draws each screen in memory, and reads it out as lines.
        return nullcontext(MemoryPresenter(size=SIZE))
    if options.ui == "window":
        from wildlands.ui.presenters.window import WindowPresenter

        return WindowPresenter(options.zoom, options.map_zoom)
    from wildlands.ui.presenters.terminal import TerminalPresenter

    return TerminalPresenter()


def report_and_get_status(app: App) -> int:
    """Prints the app's last message, and returns the exit status. Call it once the terminal is handed back."""
    if app.farewell:
        print(app.farewell, file=sys.stderr if app.lost_work else sys.stdout)
    return 1 if app.lost_work else 0
