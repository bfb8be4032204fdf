"""Setting a fight up from its origin, and carrying a game over to data that has changed."""

from collections.abc import Sequence
from pathlib import Path

from wildlands.arena import convert_scenario
from wildlands.arena.stage import Stage
from wildlands.content.kinds.conversion import Squad
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves import recording, savefile
from wildlands.game.saves.recording import FightOrigin, Reloaded
from wildlands.sim.snapshot import restore, take_snapshot

_FILES_NAMED = 3  # in a line of the log; any more are only counted


def stage_of(origin: FightOrigin, mods: Sequence[Path]) -> Stage:
    """Loads the origin's scenario, with any squads or other rules that it asks for. Raises `InputError`."""
    stage = Stage.open(origin.scenario, mods, origin.settings)
    if origin.squads:
        squads = [stage.content.find(Squad, id) for id in origin.squads]
        rules = convert_scenario.ruleset_id(origin.rules or "sten")
        return convert_scenario.skirmish(stage, rules, squads)
    if origin.rules:
        return convert_scenario.to_ruleset(stage, origin.rules)
    return stage


def begin(origin: FightOrigin, stage: Stage) -> Game:
    """Starts a fight for the player, and its recording."""
    game = stage.game(origin.seed)
    game.recording = recording.start(stage.content, origin, stage.staging.text)
    game.staging = stage.staging
    return game


def reload_data(game: Game, mods: Sequence[Path], files: list[str]) -> Game:
    """Returns the same game under the data as it now is. A fight whose map or people have changed begins again.

    Raises `InputError`, and then leaves the old game as it was.
    """
    origin = game.recording and game.recording.origin
    if isinstance(origin, FightOrigin):
        stage = stage_of(origin, mods)
        if stage.staging != game.staging:
            restarted = begin(origin, stage)
            notice = f"{_list_files(files)} changed the map or the people, so the fight begins again."
            restarted.note(Line(notice, "notice"))
            return restarted
        world = restore(stage.content, game.world.rules, take_snapshot(game.world))
        reloaded = Game(world, journey=None, most_rounds=game.most_rounds, log=game.log)
        reloaded.recording = game.recording
        reloaded.staging = game.staging
        reloaded.luck = game.luck
    else:
        reloaded = savefile.decode(data.loader(mods).content(), savefile.encode(game))
        reloaded.has_a_save = game.has_a_save
    if reloaded.recording:
        reloaded.recording.steps.append(Reloaded(files))
    reloaded.note(Line(f"Reloaded {_list_files(files)}.", "notice"))
    return reloaded


def _list_files(files: list[str]) -> str:
    named = ", ".join(files[:_FILES_NAMED])
    if len(files) > _FILES_NAMED:
        return f"{named} and {len(files) - _FILES_NAMED} more"
    return named
