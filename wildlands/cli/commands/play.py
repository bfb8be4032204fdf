"""`play`."""

import gc
import sys
from argparse import Namespace

from wildlands.arena import origins
from wildlands.cli.display import presenter_for, settings_for
from wildlands.cli.output import warn
from wildlands.content.catalog import Content
from wildlands.content.problems import InputError
from wildlands.game import data, runs
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves.folder import SaveFolder, Spoiled, check_name
from wildlands.game.saves.recording import FightOrigin, RunOrigin
from wildlands.ui.app import App
from wildlands.ui.reloading import Reloader
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen


def run(options: Namespace) -> int:
    """Everything that can be refused is tried before the terminal is taken over."""
    folder = SaveFolder(options.saves, any_mods=options.without_mods)
    name = None if options.name is None else check_name(options.name)
    chosen = settings_for(options, folder)
    options.seed = runs.daily_seed() if options.daily else options.seed
    content, game = _open(options, folder, name)
    gc.freeze()  # the data lasts as long as the program, and looking through it for garbage would drop frames
    app = None
    try:
        with presenter_for(options) as presenter:
            app = App(content, folder, presenter, None if options.scenario else TitleScreen, options.data, chosen)
            app.game = game
            app.open(PlayScreen(app, game) if game else TitleScreen(app, options.seed, name, options.mode))
            app.look_for_changes = Reloader(app)
            _show(app, options)
    except Exception as error:  # the terminal has been handed back, and a game in this state is not saved
        if app is None:
            raise
        from wildlands.cli import crash

        print(crash.report(app, error), file=sys.stderr)
        return 1
    if app.farewell:
        print(app.farewell, file=sys.stderr if app.lost_work else sys.stdout)
    return int(app.lost_work)


def _show(app: App, options: Namespace) -> None:
    if options.ui == "text":
        from wildlands.ui.text import loop

        with loop.lines_of(sys.stdin) as lines:
            loop.converse(app, lines, sys.stdout)
    else:
        app.run()


def _open(options: Namespace, folder: SaveFolder, name: str | None) -> tuple[Content, Game | None]:
    given = [
        flag for flag in ("load", "scenario", "background", "at", "stage", "level", "kit") if getattr(options, flag)
    ]
    if len(given) > 1 and given[0] in ("load", "scenario"):
        raise InputError(f"--{given[0]} cannot be used with --{given[1]}.")
    if (options.rules or options.set) and options.scenario is None:
        raise InputError(f"--{'rules' if options.rules else 'set'} needs --scenario. A run is changed only by a mod.")
    seed = runs.fresh_seed() if options.seed is None else options.seed
    if options.scenario is not None:
        origin = FightOrigin(seed, options.scenario, options.rules, tuple(options.set))
        stage = origins.stage_of(origin, options.data)
        warn(stage.warnings)
        return stage.content, origins.begin(origin, stage)
    content = data.content(options.data)
    if options.load is not None:
        try:
            return content, (folder.load_previous if options.previous else folder.load)(content, options.load)
        except Spoiled as error:
            raise InputError(f"{error} It is left as it is. Add --previous to go on from the save before it.") from None
    if not given:
        return content, None
    free = folder.free_name(name or runs.default_name(content, seed))
    gear = tuple(word for words in options.kit for word in words.split(",") if word.strip())
    ahead = tuple(options.stage), options.level or 1, gear
    game = runs.begin(content, RunOrigin(seed, free, options.background, options.at, options.mode, None, *ahead))
    if name and free != name:
        game.note(Line(f"There is already a run called {name}, so this one is {free}.", "notice"))
    return content, game
