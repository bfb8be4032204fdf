"""The keys of a scenario's file."""

from collections.abc import Iterator
from string import ascii_uppercase, digits
from typing import Annotated, Any, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    ONE_OR_MORE,
    ChanceSpan,
    Daylight,
    Fields,
    Name,
    Positive,
    Span,
    Symbol,
    Text,
    one_of,
    ref,
)
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import Fixture, Tile, TileId, default_legend, warn_undrawn, warn_unreachable
from wildlands.content.kinds.scenario import event_checks
from wildlands.content.kinds.scenario.events import Action, ScriptedEvent, Words
from wildlands.content.kinds.scenario.objectives import Objective
from wildlands.content.problems import Flaw
from wildlands.core.grid.points import COMPASS

MAX_ACTORS = 500
_RULES_WITH_HEIGHT = ("sten", "sten-classic")

Policy = Literal["ai", "idle", "turret", "rush"]
"""How the first actor's side fights.

- ai: It plays as well as the game can.
- idle: It ends every turn, and holds its AP.
- turret: It stays where it is, and fires at any fair chance.
- rush: It walks straight at the objective or the enemy, and attacks when it can.
"""

_KEYS_OF_THE_CAMPAIGN = ("when", "stays")


class Expectation(Fields):
    """A claim about how often a side wins. `wildlands sim` exits with 1 if it fails."""

    side: Name
    """The side that the claim is about."""
    wins: ChanceSpan
    """The share of runs that it should win, as `[least, most]`."""
    policy: Policy = "ai"
    """The play that the claim is about. `sim` judges it only when run with this `--policy`."""


class ScenarioWind(Fields):
    """The wind, which drives fire and clouds."""

    to: Annotated[str, one_of("a point of the compass", COMPASS)]
    """The way that it blows.

    - north: Up the map.
    - north-east: Up and to the right.
    - east: To the right.
    - south-east: Down and to the right.
    - south: Down the map.
    - south-west: Down and to the left.
    - west: To the left.
    - north-west: Up and to the left.
    """
    strong: bool = False
    """It is more than a breeze. Fire runs faster before it, and cannot spread against it."""


class Scenario(Fields):
    """One fight, in one file. These keys stand at the top of the file, outside any table.

    The file may also define entries of its own, of any kind but `map`.
    """

    name: Name
    """What it is called on screen. A file that gives none is called by its own name."""
    description: Text = ""
    """What the player is told before it begins. It should give the goal, and leave the way to `hints`."""
    hints: Annotated[tuple[Words, ...], ONE_OR_MORE] = ()
    """Advice that the player may ask for, one piece at a time. Put the gentlest first."""
    par: Positive | None = None
    """A win in this round or an earlier one earns a medal. Unit: rounds."""
    unseen: bool = False
    """A win without being seen earns a medal."""
    listed: bool = True
    """It is shown under Missions. One that is not still runs by its name."""
    rules: Annotated[str, ref("ruleset")] = "sten"
    """The ruleset that it is played under. Its actors have the fields of that ruleset's templates."""
    rounds: Positive = 30
    """After this long, the fight is a draw. Unit: rounds."""
    aware: bool = True
    """The sides start alert, and know where the others stand. The AI keeps the nearest 24 enemies in mind."""
    for_player: bool = False
    """The first side is the player's even if the AI plays it: they look all round, use signs and never break."""
    time: Daylight = "day"
    """How light it is."""
    rain: bool = False
    """It is raining, which hides people and muffles sound."""
    wind: ScenarioWind | None = None
    """The wind. With none, the air is still."""
    scatter: Span | None = None
    """Each run draws the sides' starting places by lot, `[least, most]` apart. Unit: tiles."""
    map: str
    """The drawing, one symbol to a tile. A capital is an actor, and a digit is a waypoint. The edge is a wall."""
    legend: dict[Symbol, TileId] = Field(default_factory=dict)
    """The tile that each symbol stands for. It adds to the tiles' own `symbol`s, and wins over them."""
    actor: Annotated[dict[str, dict[str, Any]], Field(min_length=1, exclude=True)]
    """One `[actor.X]` table for each capital on the map. A capital that is drawn several times makes several actors.
    The table has the fields of a template, and needs a `side`. With `template = "ID"`, it inherits from that one.
    An actor who comes only in a `wave` is not drawn.
    The first actor's side is the player's. Sides ignore letter case.
    """
    things: dict[Symbol, GearId] = Field(default_factory=dict)
    """The gear that lies wherever each symbol is drawn."""
    fixtures: dict[Symbol, Annotated[str, ref("fixture")]] = Field(default_factory=dict)
    """The fixture that stands wherever each symbol is drawn, such as a camera or a terminal."""
    objective: tuple[Objective, ...] = ()
    """What the sides must do. Each is an `[[objective]]` table."""
    event: Annotated[tuple[ScriptedEvent, ...], Field(max_length=100)] = ()
    """What happens in the course of the fight. Each is an `[[event]]` table."""
    expect: tuple[Expectation, ...] = ()
    """Claims about who wins. Each is an `[[expect]]` table."""

    @property
    def plan(self) -> Drawing:
        """Its `map`, read as a drawing."""
        return drawing(self.map)

    @property
    def actions(self) -> list[Action]:
        """All that its events do."""
        return [action for event in self.event for action in event.do]

    @property
    def all_objectives(self) -> list[Objective]:
        """The objectives that it begins with, and those that its events add."""
        return [*self.objective, *(action.objective for action in self.actions if action.objective)]

    def tiles_by_symbol(self, content: Content) -> dict[str, str]:
        """Returns its whole legend: its own, laid over the default one."""
        return default_legend(content) | self.legend

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the objectives, the events, the drawing and the actors' letters. The ruleset validates the actors."""
        symbols = self._symbols(content)
        for index, objective in enumerate(self.objective):
            for flaw in objective.audit_in(self, content):
                yield flaw.under(("objective", index))
            if objective.who in self.actor and not self.plan.find(objective.who or ""):
                yield Flaw(("objective", index, "who"), f"{objective.who} must be drawn on the map from the start.")
        yield from event_checks.audit(self, content)
        yield from self.plan.audit("map", symbols, "Add it to `legend`, or, for a capital, add an [actor] table.")
        in_waves = "".join(action.wave or "" for action in self.actions)
        for letter in self.actor:
            if len(letter) != 1 or letter not in ascii_uppercase:
                yield Flaw(("actor", letter), "an actor is named by one capital letter, like [actor.A].")
            elif letter not in self.map and (letter not in in_waves or letter == next(iter(self.actor))):
                yield Flaw(("actor", letter), f"is not on the map. Draw a {letter} where they start.")
        count = sum(self.map.count(letter) for letter in self.actor)
        if count > MAX_ACTORS:
            yield Flaw(("map",), f"has {count} actors, over the limit of {MAX_ACTORS} actors in a scenario.")

    def _symbols(self, content: Content) -> set[str]:
        symbols = {*self.tiles_by_symbol(content), *self.actor, *self.things, *self.fixtures}
        symbols.update(objective.at for objective in self.all_objectives)
        if any("patrol" in actor for actor in self.actor.values()) or any(action.patrol for action in self.actions):
            symbols.update(digits)
        return symbols

    def _advise_on_ground(self, content: Content) -> Iterator[Flaw]:
        if self.rules in _RULES_WITH_HEIGHT:
            return
        drawn = [content[Tile][id] for symbol, id in self.tiles_by_symbol(content).items() if symbol in self.map]
        if any(tile.raised for tile in drawn):
            yield Flaw(("rules",), f"under {self.rules}, high ground adds no dice and a drop is safe.", warning=True)
        if any(tile.deep for tile in drawn):
            yield Flaw(("rules",), f"under {self.rules}, deep water only slows a swimmer.", warning=True)

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of ground that is cut off, keys that do nothing, and objectives that cannot be met."""
        first_letter = next(iter(self.actor))
        start = self.plan.find(first_letter)[0]
        yield from warn_unreachable(self.plan, "map", self.tiles_by_symbol(content), content, start)
        yield from warn_undrawn(self.plan, "things", self.things)
        yield from self._advise_on_ground(content)
        yield from warn_undrawn(self.plan, "fixtures", self.fixtures)
        for symbol, id in self.fixtures.items():
            if not content[Fixture][id].works_by_itself:
                message = f"'{id}' has only talks, and a scenario has none. Give it `security` or a trigger."
                yield Flaw(("fixtures", symbol), message, warning=True)
        yield from self._warn_of_idle_elements(content)
        for letter, actor in self.actor.items():
            for key in _KEYS_OF_THE_CAMPAIGN:
                if actor.get(key):
                    message = "does nothing in a scenario, where an `[[event]]` says who comes later. Remove it."
                    yield Flaw(("actor", letter, key), message, warning=True)
        yield from self._advise_on_winning(content)

    def _advise_on_winning(self, content: Content) -> Iterator[Flaw]:
        for index, objective in enumerate(self.objective):
            for flaw in objective.advise_in(self, content):
                yield flaw.under(("objective", index))
        for path, table in event_checks.tables(self):
            if isinstance(table, Action) and table.objective:
                yield from (flaw.under((*path, "objective")) for flaw in table.objective.advise_in(self, content))
        if self.par and self.par >= self.rounds:
            message = f"every win would earn it, since the fight ends after round {self.rounds}. Lower it."
            yield Flaw(("par",), message, warning=True)

    def _warn_of_idle_elements(self, content: Content) -> Iterator[Flaw]:
        if self.rules.startswith("sten"):
            return
        if self.wind:
            yield Flaw(("wind",), f"does nothing: {self.rules} has no fire and no clouds. Remove it.", warning=True)
        for symbol, id in self.tiles_by_symbol(content).items():
            tile = content[Tile][id]
            if symbol in self.map and (tile.alight or tile.gives_off):
                message = f"{id} is plain ground here: {self.rules} has no fire and no clouds."
                yield Flaw(("legend", symbol), message, warning=True)
