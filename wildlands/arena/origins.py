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


def stage_of(origin: FightOrigin, mods: Sequence[Path]) -> Stage:
    stage = Stage.open(origin.scenario, mods, origin.settings)
    if origin.squads:
        squads = [stage.content.find(Squad, id) for id in origin.squads]
        return convert_scenario.skirmish(stage, convert_scenario.ruleset_id(origin.rules or "sten"), squads)
    return convert_scenario.to_ruleset(stage, origin.rules) if origin.rules else stage


def begin(origin: FightOrigin, stage: Stage) -> Game:
    game = stage.game(origin.seed)
    game.recording, game.staging = recording.start(stage.content, origin, stage.staging.text), stage.staging
    return game


def under_new_data(game: Game, mods: Sequence[Path], files: list[str]) -> Game:
    """The same game under the data as it now is. A fight whose map or people have changed begins again.

    Raises `InputError`, and leaves the old game as it was.
    """
    origin = game.recording and game.recording.origin
    if isinstance(origin, FightOrigin):
        stage = stage_of(origin, mods)
        if stage.staging != game.staging:
            again = begin(origin, stage)
            again.note(Line(f"{_listed(files)} changed the map or the people, so the fight begins again.", "notice"))
            return again
        new = Game(
            restore(stage.content, game.world.rules, take_snapshot(game.world)), None, game.most_rounds, game.log
        )
        new.recording, new.staging, new.luck = game.recording, game.staging, game.luck
    else:
        new = savefile.decode(data.loader(mods).content(), savefile.encode(game))
        new.has_a_save = game.has_a_save
    if new.recording:
        new.recording.steps.append(Reloaded(files))
    new.note(Line(f"Reloaded {_listed(files)}.", "notice"))
    return new


def _listed(files: list[str]) -> str:
    return ", ".join(files[:3]) + f" and {len(files) - 3} more" * (len(files) > 3)
