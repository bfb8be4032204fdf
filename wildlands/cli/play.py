"""`play`, `edit`, `replay` and `saves`."""

import gc
import sys
import tempfile
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from wildlands.arena import origins
from wildlands.cli.output import print_json, warn
from wildlands.content.catalog import Content
from wildlands.content.locations import DATA
from wildlands.content.problems import InputError, printable, suggest
from wildlands.content.sources import find_mod
from wildlands.game import data, recording, runs, savefile
from wildlands.game.game import Game
from wildlands.game.lines import Line
from wildlands.game.recording import FightOrigin, RunOrigin
from wildlands.game.saves import SaveFolder, Spoiled, check_name
from wildlands.ui import settings
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter, Presenter
from wildlands.ui.reloading import Reloader
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.screens.title import TitleScreen
from wildlands.ui.settings import Settings
from wildlands.ui.theme import THEMES


def play(options: Namespace) -> int:
    """Everything that can be refused is tried before the terminal is taken over."""
    folder = SaveFolder(options.saves, any_mods=options.without_mods)
    name = None if options.name is None else check_name(options.name)
    chosen = _settings(options, folder)
    options.seed = runs.daily_seed() if options.daily else options.seed
    content, game = _open(options, folder, name)
    gc.freeze()  # the data lasts as long as the program, and looking through it for garbage would drop frames
    app = None
    try:
        with _presenter(options) as presenter:
            app = App(content, folder, presenter, None if options.scenario else TitleScreen, options.data, chosen)
            app.game = game
            app.open(PlayScreen(app, game) if game else TitleScreen(app, options.seed, name, options.mode))
            app.look_for_changes = Reloader(app)
            _run(app, options)
    except Exception as error:  # the terminal has been handed back, and a game in this state is not saved
        if app is None:
            raise
        from wildlands.cli import crash

        print(crash.report(app, error), file=sys.stderr)
        return 1
    if app.farewell:
        print(app.farewell)
    return 0


def _settings(options: Namespace, folder: SaveFolder) -> Settings:
    """Flags hold for this launch alone."""
    if options.theme not in (None, *THEMES):
        raise InputError(f"There is no theme '{printable(options.theme)}'. {suggest(options.theme, THEMES)}")
    no_unicode = options.ui == "terminal" and not (sys.stdout.encoding or "").lower().startswith("utf")
    flags = {"theme": options.theme, "colors": options.colors, "ascii": options.ascii or no_unicode}
    given = {key: value for key, value in flags.items() if value}
    still = {"animation": False} if options.no_animation or options.ui == "text" else {}
    return settings.read(folder.settings).model_copy(update=given | still)


def _run(app: App, options: Namespace) -> None:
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


def edit(options: Namespace) -> int:
    from wildlands.arena.draft import Draft
    from wildlands.ui.screens.editing import Editor

    draft, mods = Draft(options.file, options.map), list(options.data)
    content, here = data.loader([mod for mod in mods if not _holds(mod, draft.path)]).content(), draft.path
    if draft.map_id and not any(_holds(source, here) for source in (DATA, *mods)):
        mods.append(here)
    chosen = _settings(options, SaveFolder()).model_copy(update={"tips": False})
    with tempfile.TemporaryDirectory() as saves, _presenter(options) as presenter:
        app = App(content, SaveFolder(Path(saves)), presenter, None, mods, chosen)
        app.open(Editor(app, draft))
        app.trying, app.look_for_changes = True, Reloader(app)
        app.run()
    print(app.farewell, end="\n" * bool(app.farewell))
    return 0


def _holds(source: Path, file: Path) -> bool:
    return file.resolve().is_relative_to(find_mod(source).resolve())


def replay(options: Namespace) -> int:
    from wildlands.arena.playback import Playback
    from wildlands.ui.screens.replaying import Replaying

    rewind = partial(Playback, recording.read(options.file), options.data)
    playback = rewind()
    if not (options.verify or options.json or options.log) and (options.ui == "window" or sys.stdout.isatty()):
        chosen = _settings(options, folder := SaveFolder())
        with _presenter(options) as presenter:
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


def _presenter(options: Namespace) -> AbstractContextManager[Presenter]:
    if options.ui == "text":
        from wildlands.ui.text.loop import SIZE

        return nullcontext(MemoryPresenter(size=SIZE))
    if options.ui == "window":
        from wildlands.ui.presenters.window import WindowPresenter

        return WindowPresenter(options.zoom)
    from wildlands.ui.presenters.terminal import TerminalPresenter

    return TerminalPresenter()


def saves(options: Namespace) -> int:
    folder, content = SaveFolder(options.saves), data.content(options.data)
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
