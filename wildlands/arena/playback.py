"""Goes through a recording a command at a time, and notices where it stops being true."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wildlands.arena import origins
from wildlands.arena.stage import Stage
from wildlands.content.catalog import Content
from wildlands.content.problems import InputError, printable
from wildlands.core.grid.points import Point
from wildlands.game import data, runs
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.log.narration import Narrator
from wildlands.game.saves import recording
from wildlands.game.saves.recording import FightOrigin, Recording, Reloaded, RunOrigin
from wildlands.sim import acts
from wildlands.sim.components import Actor, Identity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import rounds
from wildlands.sim.terrain import Kinds
from wildlands.sim.world import World

_LONGEST_STEM = 60  # of the temporary file that a recorded scenario is written to


def _recorded_stage(origin: FightOrigin, text: str, mods: Sequence[Path]) -> Stage:
    """Loads a scenario from its text in a recording, since the file that it came from may have changed or gone."""
    with tempfile.TemporaryDirectory() as folder:
        stem = Path(origin.scenario).stem[:_LONGEST_STEM]
        file = Path(folder) / f"{stem}.toml"
        file.write_text(text, "utf-8")
        return origins.stage_of(replace(origin, scenario=str(file)), mods)


class Piece(NamedTuple):
    """One person on the map, as a spectator sees them."""

    point: Point
    glyph: str
    name: str
    side: str
    state: str
    health: str


class Playback:
    """A recording that is being replayed. Call `step` until `is_over`, and then look at `trouble`.

    A recording of a player holds only the player's commands, so a `Game` takes everyone else's turns.
    A recording of a headless fight holds every command, and needs only a world.
    """

    def __init__(self, recorded: Recording, mods: Sequence[Path]) -> None:
        self.recorded = recorded
        self.done = 0  # how many of its commands have been carried out
        self.trouble: str | None = None  # why it could not be followed further
        self.lines: list[Line] = []
        self._game: Game | None = None
        content = data.loader(mods).content()
        if advice := recording.missing_mods(recorded.mods, content):
            raise InputError(f"The recording {advice}.")
        origin = recorded.origin
        if isinstance(origin, RunOrigin):
            self._game = runs.begin(content, origin)
            self._first_world = self._game.world
        elif origin.played:
            self._game = _recorded_stage(origin, recorded.scenario, mods).game(origin.seed)
            self._first_world = self._game.world
        else:
            self._first_world = _recorded_stage(origin, recorded.scenario, mods).world(origin.seed, origin.policy)
        self._catch_up(lines_before=0)

    @property
    def _world(self) -> World:
        # A campaign moves from one world to another.
        return self._game.world if self._game else self._first_world

    @property
    def content(self) -> Content:
        """The data that the recording is replayed under, which may differ from what it was made with."""
        return self._world.content

    @property
    def is_over(self) -> bool:
        """Whether every command is done, or the replay has gone wrong."""
        return bool(self.trouble) or self.done >= len(self.recorded.steps)

    def _catch_up(self, lines_before: int) -> None:
        """Goes on to the next recorded command, and collects the log's new lines."""
        game = self._game
        if game is None:
            self.lines += Narrator(self._world).tell(self._world.drain())
            return
        game.settle()
        new_lines = game.told - lines_before
        first_new = max(0, len(game.log) - new_lines)
        self.lines += list(game.log)[first_new:]

    def step(self) -> None:
        """Carries out one recorded command, and all that others do before the next."""
        if self.is_over:
            return
        step = self.recorded.steps[self.done]
        if isinstance(step, Reloaded):
            files = printable(", ".join(step.files))
            self.trouble = (
                f"After command {self.done} the data was changed ({files}), and it cannot be followed further."
            )
            return
        if step.check != recording.check_value(self._world):
            self._report_mismatch("the world is not as it was recorded")
            return
        lines_before = self._game.told if self._game else 0
        try:
            command = recording.command_of(step)
            if self._game:
                self._game.submit(command)
            else:
                self._world.events += acts.perform(self._world, command)
        except (Refused, KeyError, IndexError) as refusal:
            self._report_mismatch(f"{printable(step.name)} is refused ({refusal})")
            return
        self.done += 1
        self._catch_up(lines_before)
        if self.is_over and self.recorded.last_check not in (None, recording.check_value(self._world)):
            self._report_mismatch("it ends otherwise than it did")

    def _report_mismatch(self, how: str) -> None:
        self.trouble = f"After command {self.done}, {how}."
        if self.content.digest != self.recorded.digest:
            self.trouble += " The data has changed since it was made."

    # What a spectator sees: everything.

    @property
    def title(self) -> str:
        """The name of the place, and the round."""
        return f"{self._world.setting.name}, round {self._world.clock.round}"

    @property
    def ground(self) -> Kinds:
        """Every tile of the map, explored or not."""
        return self._world.terrain.kinds

    @property
    def focus(self) -> Point:
        """The tile to centre the map on, which is that of whoever has the turn."""
        current = rounds.current(self._world)
        return self._world.where(current) if current else (0, 0)

    def pieces(self) -> list[Piece]:
        """Returns everyone who is still on the map, standing or fallen."""
        world = self._world
        pieces = []
        for entity, actor in world.each(Actor):
            if actor.state == "gone":
                continue
            identity = world.get(entity, Identity)
            health = world.rules.status(world, entity).health
            piece = Piece(
                point=world.where(entity),
                glyph=identity.glyph,
                name=identity.name,
                side=actor.side,
                state=actor.state,
                health=f"{health.value}/{health.most}",
            )
            pieces.append(piece)
        return pieces
