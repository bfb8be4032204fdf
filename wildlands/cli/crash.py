"""The report that an internal error leaves behind."""

import platform
import shlex
import traceback
from datetime import datetime

from wildlands import __version__
from wildlands.content.problems import InputError
from wildlands.game.saves import recording
from wildlands.ui.app import App


def report(app: App, error: Exception) -> str:
    """Writes it beside the saves, and returns what to tell the player: all of it, if it cannot be written."""
    path = app.saves.path / "crashes" / f"{datetime.now():%Y-%m-%d-%H%M%S}.txt"
    recorded = app.game.recording if app.game else None
    lines = [f"Wildlands {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    if recorded:
        replay = ["wildlands", "replay", str(path.with_suffix(".recording")), "--verify"]
        lines += [f"Seed: {recorded.origin.seed}", f"Begun as: {recorded.origin}", f"Commands: {len(recorded.steps)}"]
        lines += [f"To repeat them: {shlex.join([*replay, *(f'--data={mod}' for mod in app.mods)])}"]
        lines += ["The last were:", *(f"  {step}" for step in recorded.steps[-10:])]
    lines += [
        "Screens: {}, at {}x{}".format([type(screen).__name__ for screen in app.screens], *app.markup.size),
        f"Last keys: {list(app.events)}",
        "",
        *traceback.format_exception(error),
    ]
    sorry = f"Wildlands has met an internal error ({type(error).__name__}). Your last save is untouched."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            "\n".join(line.rstrip("\n") for line in lines) + "\n", encoding="utf-8", errors="backslashreplace"
        )
        if recorded:
            recording.write(recorded, path.with_suffix(".recording"))
    except (OSError, InputError):
        return "\n".join([sorry, *lines])
    return f"{sorry}\nA report that reproduces it is in '{path}'."
