"""Setting a fight up from its origin, and carrying a game over to data that has changed."""

import re
from collections.abc import Sequence
from pathlib import Path

from wildlands.arena import convert_scenario
from wildlands.arena.stage import Stage
from wildlands.content.kinds.conversion import Squad
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.loading.documents import Document
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves import recording, savefile
from wildlands.game.saves.recording import FightOrigin, Reloaded
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.worldgen.generate import Place, generate

_GENERATED = re.compile(r"generated:(.+):([0-9]{1,20})")
_FILES_NAMED = 3  # in a line of the log; any more are only counted


def generated_field(generator_id: str, seed: int) -> str:
    """Returns the name under which a skirmish, and its recording, know the first floor of a generated place."""
    return f"generated:{generator_id}:{seed}"


def open_field(name: str, mods: Sequence[Path], settings: Sequence[str] = ()) -> Stage:
    """Loads a scenario by its name or path, or makes a `generated_field`. Raises `InputError`."""
    named = _GENERATED.fullmatch(name)
    if named is None:
        return Stage.open(name, mods, settings)
    from wildlands.arena import generated  # It needs a TOML writer, which would slow every launch.

    content = data.content(mods)
    place = Place(content.find(Generator, named[1]).id, int(named[2]))
    text = generated.scenario_text(content, generate(content, place), place.level, seed=place.seed)
    loader = data.loader(mods)
    content, staging = loader.scenario_of(Document(name, text), settings)
    return Stage(content, staging, loader.problems)


def stage_of(origin: FightOrigin, mods: Sequence[Path]) -> Stage:
    """Loads the origin's scenario, with any squads or other rules that it asks for. Raises `InputError`."""
    stage = open_field(origin.scenario, mods, origin.settings)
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
        world.staging = stage.staging
        reloaded = Game(world, journey=None, most_rounds=game.most_rounds, log=game.log)
        reloaded.recording = game.recording
        reloaded.staging = game.staging
        reloaded.luck = game.luck
        reloaded.was_seen = game.was_seen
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
