"""`play` and `saves`."""

from argparse import Namespace
from contextlib import AbstractContextManager

from wildlands.arena import recast
from wildlands.arena.stage import Stage
from wildlands.cli.output import print_json, warn
from wildlands.content.catalog import Content
from wildlands.content.problems import InputError, printable
from wildlands.game import data, runs, savefile
from wildlands.game.game import Game
from wildlands.game.lines import Line
from wildlands.game.saves import SaveFolder, check_name
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import Presenter
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.screens.title import TitleScreen


def play(options: Namespace) -> int:
    """Everything that can be refused is tried before the terminal is taken over."""
    folder = SaveFolder(options.saves)
    name = None if options.name is None else check_name(options.name)
    content, game = _open(options, folder, name)
    with _presenter(options) as presenter:
        app = App(content, folder, presenter, home=None if options.scenario else TitleScreen, mods=options.data)
        app.open(PlayScreen(app, game) if game else TitleScreen(app, options.seed, name, options.mode))
        app.run()
    if app.farewell:
        print(app.farewell)
    return 0


def _open(options: Namespace, folder: SaveFolder, name: str | None) -> tuple[Content, Game | None]:
    given = [flag for flag in ("load", "scenario", "background", "at") if getattr(options, flag) is not None]
    if len(given) > 1 and given[0] in ("load", "scenario"):
        raise InputError(f"--{given[0]} cannot be used with --{given[1]}.")
    if options.rules and options.scenario is None:
        raise InputError("--rules needs --scenario. The campaign is always played by STEN.")
    seed = runs.fresh_seed() if options.seed is None else options.seed
    if options.scenario is not None:
        stage = Stage.open(options.scenario, options.data)
        stage = recast.under(stage, options.rules) if options.rules else stage
        warn(stage.warnings)
        return stage.content, stage.game(seed)
    content = data.loader(options.data).content()
    if options.load is not None:
        return content, folder.load(content, options.load)
    if not given:
        return content, None
    free = folder.free_name(name or runs.default_name(content, seed))
    game = runs.new_run(content, seed, options.background, free, options.at, options.mode)
    if name and free != name:
        game.note(Line(f"There is already a run called {name}, so this one is {free}.", "notice"))
    return content, game


def _presenter(options: Namespace) -> AbstractContextManager[Presenter]:
    if options.ui == "window":
        from wildlands.ui.presenters.window import WindowPresenter

        return WindowPresenter(options.zoom)
    from wildlands.ui.presenters.terminal import TerminalPresenter

    return TerminalPresenter()


def saves(options: Namespace) -> int:
    folder, content = SaveFolder(options.saves), data.loader(options.data).content()
    found = []
    for name in sorted(folder.names()):
        try:
            game = folder.verify(content, name)
        except InputError as error:
            found.append({"name": name, "ok": False, "digest": None, "summary": str(error)})
            continue
        assert game.journey
        run = game.journey.campaign
        summary = f"{run.background}, day {run.day}, {game.world.setting.name}"
        found.append({"name": run.name, "ok": True, "digest": savefile.digest(game), "summary": summary})
    if options.json:
        print_json(found)
    else:
        lines = [printable(f"{save['name']}: {save['summary']}") for save in found]
        print(*lines or [f"There are no saves in '{folder.path}'."], sep="\n")
    return 0 if all(save["ok"] for save in found) else 1
