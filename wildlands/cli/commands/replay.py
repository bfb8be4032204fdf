"""The `replay` command, which shows a recording or checks it."""

import sys
from argparse import Namespace
from functools import partial

from wildlands.arena.playback import Playback
from wildlands.cli.display import presenter_for, settings_for
from wildlands.cli.output import print_json
from wildlands.game.saves import recording
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.screens.front.replaying import Replaying


def run(options: Namespace) -> int:
    """Steps through the recording on screen, or prints it. The status is 1 if it no longer goes as recorded."""
    rewind = partial(Playback, recording.read(options.file), options.data)
    playback = rewind()
    wants_text = options.verify or options.json or options.log
    has_display = options.ui == "window" or sys.stdout.isatty()
    if has_display and not wants_text:
        folder = SaveFolder()
        settings = settings_for(options, folder)
        with presenter_for(options) as presenter:
            app = App(playback.content, folder, presenter, settings=settings)
            app.open(Replaying(app, rewind))
            app.run()
        return 0
    while not playback.is_over:
        playback.step()
    _print_outcome(options, playback)
    return 1 if playback.trouble else 0


def _print_outcome(options: Namespace, playback: Playback) -> None:
    if options.json:
        print_json({"ok": not playback.trouble, "commands": playback.done, "trouble": playback.trouble})
        return
    if options.log or not options.verify:
        for line in playback.lines:
            print(line.text)
    print(playback.trouble or f"All {playback.done} commands go as they were recorded.")
