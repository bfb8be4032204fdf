"""The report that an internal error leaves behind."""

import platform
import shlex
import traceback
from datetime import datetime
from pathlib import Path

from wildlands import __version__
from wildlands.content.problems import InputError
from wildlands.game.saves import recording
from wildlands.ui.app import App

_STEPS_LISTED = 10


def report(app: App, error: Exception) -> str:
    """Writes a report beside the saves, and returns what to tell the player.

    If the report cannot be written, the player is shown all of it.
    """
    path = app.saves.path / "crashes" / f"{datetime.now():%Y-%m-%d-%H%M%S}.txt"
    recording_path = path.with_suffix(".recording")
    recorded = app.game.recording if app.game else None

    lines = [f"Wildlands {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    if recorded:
        lines += _describe_recording(app, recorded, recording_path)
    lines += _describe_interface(app)
    lines += ["", *traceback.format_exception(error)]
    text = "".join(line.rstrip("\n") + "\n" for line in lines)

    apology = f"Wildlands has met an internal error ({type(error).__name__}). Your last save is untouched."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace")
        if recorded:
            recording.write(recorded, recording_path)
    except (OSError, InputError):
        return "\n".join([apology, *lines])
    return f"{apology}\nA report that reproduces it is in '{path}'."


def _describe_recording(app: App, recorded: recording.Recording, path: Path) -> list[str]:
    replay_command = ["wildlands", "replay", str(path), "--verify"]
    replay_command += [f"--data={mod}" for mod in app.mods]
    return [
        f"Seed: {recorded.origin.seed}",
        f"Begun as: {recorded.origin}",
        f"Commands: {len(recorded.steps)}",
        f"To repeat them: {shlex.join(replay_command)}",
        "The last were:",
        *(f"  {step}" for step in recorded.steps[-_STEPS_LISTED:]),
    ]


def _describe_interface(app: App) -> list[str]:
    screens = [type(screen).__name__ for screen in app.screens]
    width, height = app.markup.size
    return [f"Screens: {screens}, at {width}x{height}", f"Last keys: {list(app.events)}"]
