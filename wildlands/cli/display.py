"""What `play`, `edit` and `replay` share: where to show the screens, and with which settings."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext

from wildlands.content.problems import InputError, printable, suggest
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui import settings
from wildlands.ui.presenters.presenter import MemoryPresenter, Presenter
from wildlands.ui.settings import Settings
from wildlands.ui.widgets.theme import THEMES


def settings_for(options: Namespace, folder: SaveFolder) -> Settings:
    """Flags hold for this launch alone."""
    if options.theme not in (None, *THEMES):
        raise InputError(f"There is no theme '{printable(options.theme)}'. {suggest(options.theme, THEMES)}")
    no_unicode = options.ui == "terminal" and not (sys.stdout.encoding or "").lower().startswith("utf")
    flags = {"theme": options.theme, "colors": options.colors, "ascii": options.ascii or no_unicode}
    given = {key: value for key, value in flags.items() if value}
    still = {"animation": False} if options.no_animation or options.ui == "text" else {}
    return settings.read(folder.settings).model_copy(update=given | still)


def presenter_for(options: Namespace) -> AbstractContextManager[Presenter]:
    if options.ui == "text":
        from wildlands.ui.text.loop import SIZE

        return nullcontext(MemoryPresenter(size=SIZE))
    if options.ui == "window":
        from wildlands.ui.presenters.window import WindowPresenter

        return WindowPresenter(options.zoom)
    from wildlands.ui.presenters.terminal import TerminalPresenter

    return TerminalPresenter()
