"""`replay`."""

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

    rewind = partial(Playback, recording.read(options.file), options.data)
    playback = rewind()
    if not (options.verify or options.json or options.log) and (options.ui == "window" or sys.stdout.isatty()):
        chosen = settings_for(options, folder := SaveFolder())
        with presenter_for(options) as presenter:
            app = App(playback.content, folder, presenter, settings=chosen)
            app.open(Replaying(app, rewind))
            app.run()
        return 0
    while not playback.is_over:
        playback.step()
    if options.json:
        print_json({"ok": not playback.trouble, "commands": playback.done, "trouble": playback.trouble})
    else:
        lines = [line.text for line in playback.lines] * (options.log or not options.verify)
        print(*lines, playback.trouble or f"All {playback.done} commands go as they were recorded.", sep="\n")
    return int(bool(playback.trouble))
