"""The `play` command, which opens the title screen, a save, a new run or a scenario."""

import gc
import sys
from argparse import Namespace

from wildlands.arena import origins
from wildlands.cli.display import presenter_for, report_and_get_status, settings_for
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

# Each of these skips the title screen. The first two go with no other.
_STARTING_FLAGS = ("load", "scenario", "background", "opening", "at", "stage", "level", "kit")


def run(options: Namespace) -> int:
    """Plays until the player quits. Everything that can be refused is tried before the terminal is taken over."""
    folder = SaveFolder(options.saves, any_mods=options.without_mods)
    name = None if options.name is None else check_name(options.name)
    settings = settings_for(options, folder)
    if options.daily:
        options.seed = runs.daily_seed()
    content, game = _open_game(options, folder, name)
    gc.freeze()  # the data lasts as long as the program, and looking through it for garbage would drop frames
    app = None
    try:
        with presenter_for(options) as presenter:
            home = None if options.scenario else TitleScreen
            app = App(content, folder, presenter, home=home, mods=options.data, settings=settings)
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
    return report_and_get_status(app)


def _show(app: App, options: Namespace) -> None:
    if options.ui == "text":
        from wildlands.ui.text import loop

        with loop.lines_of(sys.stdin) as lines:
            loop.converse(app, lines, sys.stdout)
    else:
        app.run()


def _open_game(options: Namespace, folder: SaveFolder, name: str | None) -> tuple[Content, Game | None]:
    """Returns the data, and the game that the flags ask for. There is no game if play begins at the title."""
    starting_flags = [flag for flag in _STARTING_FLAGS if getattr(options, flag)]
    _refuse_conflicts(options, starting_flags)
    seed = runs.fresh_seed() if options.seed is None else options.seed
    if options.scenario is not None:
        origin = FightOrigin(seed, options.scenario, rules=options.rules, settings=tuple(options.set))
        stage = origins.stage_of(origin, options.data)
        warn(stage.warnings)
        return stage.content, origins.begin(origin, stage)
    content = data.content(options.data)
    if options.load is not None:
        return content, _load_run(options, content, folder)
    if starting_flags:
        return content, _begin_run(options, content, folder, name, seed)
    return content, None


def _refuse_conflicts(options: Namespace, starting_flags: list[str]) -> None:
    if len(starting_flags) > 1 and starting_flags[0] in ("load", "scenario"):
        raise InputError(f"--{starting_flags[0]} cannot be used with --{starting_flags[1]}.")
    if options.opening and (options.at or options.stage):
        flag = "at" if options.at else "stage"
        raise InputError(f"--opening cannot be used with --{flag}, since each says where the run begins.")
    if (options.rules or options.set) and options.scenario is None:
        flag = "rules" if options.rules else "set"
        raise InputError(f"--{flag} needs --scenario. A run is changed only by a mod.")


def _load_run(options: Namespace, content: Content, folder: SaveFolder) -> Game:
    try:
        if options.previous:
            return folder.load_previous(content, options.load)
        return folder.load(content, options.load)
    except Spoiled as error:
        raise InputError(f"{error} It is left as it is. Add --previous to go on from the save before it.") from None


def _begin_run(options: Namespace, content: Content, folder: SaveFolder, name: str | None, seed: int) -> Game:
    free_name = folder.free_name(name or runs.default_name(content, seed))
    kit_entries = ",".join(options.kit).split(",")
    opening = options.opening
    if not (opening or options.at or options.stage):
        opening = runs.draw_opening(content, seed, options.background)
    origin = RunOrigin(
        seed=seed,
        name=free_name,
        background=options.background,
        at=options.at,
        mode=options.mode,
        stages=tuple(options.stage),
        level=options.level or 1,
        gear=tuple(entry for entry in kit_entries if entry.strip()),
        opening=opening,
    )
    game = runs.begin(content, origin)
    if name and free_name != name:
        game.note(Line(f"There is already a run called {name}, so this one is {free_name}.", "notice"))
    return game
