"""Goes through a recording a command at a time, and notices where it stops being true."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wildlands.arena import origins
from wildlands.content.catalog import Content
from wildlands.content.problems import InputError, printable
from wildlands.core.grid.points import Point
from wildlands.game import data, runs
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.log.narration import Narrator
from wildlands.game.saves import recording
from wildlands.game.saves.recording import Recording, Reloaded, RunOrigin
from wildlands.sim import acts
from wildlands.sim.components import Actor, Identity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import rounds
from wildlands.sim.terrain import Kinds
from wildlands.sim.world import World


class Piece(NamedTuple):
    point: Point
    glyph: str
    name: str
    side: str
    state: str
    health: str


class Playback:
    def __init__(self, recorded: Recording, mods: Sequence[Path]) -> None:
        self.recorded, self.done = recorded, 0
        self.trouble: str | None = None  # why it could not be followed further
        self.lines: list[Line] = []
        self._game: Game | None = None
        if advice := recording.missing_mods(recorded.mods, content := data.loader(mods).content()):
            raise InputError(f"The recording {advice}.")
        if isinstance(origin := recorded.origin, RunOrigin):
            self._game = runs.begin(content, origin)
        else:
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder) / (Path(origin.scenario).stem[:60] + ".toml")).write_text(
                    recorded.scenario, "utf-8"
                )
                stage = origins.stage_of(replace(origin, scenario=str(file)), mods)
            self._game = stage.game(origin.seed) if origin.played else None
        self._own = self._game.world if self._game else stage.world(origin.seed)
        self._catch_up(0)

    @property
    def _world(self) -> World:
        return self._game.world if self._game else self._own

    @property
    def content(self) -> Content:
        return self._world.content

    @property
    def is_over(self) -> bool:
        return bool(self.trouble) or self.done >= len(self.recorded.steps)

    def _catch_up(self, told: int) -> None:
        if game := self._game:
            game.settle()
            self.lines += list(game.log)[max(0, len(game.log) - (game.told - told)) :]
        else:
            self.lines += Narrator(self._own).tell(self._own.drain())

    def step(self) -> None:
        """One command, and all that others do before the next."""
        if self.is_over:
            return
        given, game = self.recorded.steps[self.done], self._game
        if isinstance(given, Reloaded):
            files = printable(", ".join(given.files))
            self.trouble = (
                f"After command {self.done} the data was changed ({files}), and it cannot be followed further."
            )
        elif given.check != recording.check_value(self._world):
            self._part_ways("the world is not as it was recorded")
        else:
            try:
                command, told = recording.command_of(given), game.told if game else 0
                if game:
                    game.submit(command)
                else:
                    self._own.events += acts.perform(self._own, command)
            except (Refused, KeyError, IndexError) as refusal:
                self._part_ways(f"{printable(given.name)} is refused ({refusal})")
                return
            self.done += 1
            self._catch_up(told)
            if self.is_over and self.recorded.last_check not in (None, recording.check_value(self._world)):
                self._part_ways("it ends otherwise than it did")

    def _part_ways(self, how: str) -> None:
        changed = self.content.digest != self.recorded.digest
        self.trouble = f"After command {self.done}, {how}." + " The data has changed since it was made." * changed

    # What a spectator sees: everything.

    @property
    def title(self) -> str:
        return f"{self._world.setting.name}, round {self._world.clock.round}"

    @property
    def ground(self) -> Kinds:
        return self._world.terrain.kinds

    @property
    def focus(self) -> Point:
        return self._world.where(current) if (current := rounds.current(self._world)) else (0, 0)

    def pieces(self) -> list[Piece]:
        world, found = self._world, []
        for entity, actor in world.each(Actor):
            who, health = world.get(entity, Identity), world.rules.status(world, entity).health
            found.append(
                Piece(
                    world.where(entity), who.glyph, who.name, actor.side, actor.state, f"{health.value}/{health.most}"
                )
            )
        return [piece for piece in found if piece.state != "gone"]
