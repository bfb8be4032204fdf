"""The keys of a scenario's file."""

from collections.abc import Iterator
from string import ascii_uppercase, digits
from typing import Annotated, Any, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ChanceSpan, Daylight, Fields, Name, Positive, Span, Symbol, Text, one_of, ref
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import Fixture, Tile, TileId, default_legend, warn_undrawn, warn_unreachable
from wildlands.content.problems import Flaw, suggest
from wildlands.core.grid.points import COMPASS

MAX_ACTORS = 500
_RULES_WITH_HEIGHT = ("sten", "sten-classic")

GoalKind = Literal["escape", "hold", "rescue", "steal", "sabotage", "escort"]
"""What an objective asks.

- escape: It is met when all of the side who still stand are in the zone.
- hold: It needs `rounds`. It is met when that many rounds have ended with the side in the zone, and no enemy there.
  It fails if only enemies are there, two rounds running. The broken count for neither side.
- rescue: It needs `who`, a captive who is freed by a step next to them. It is met when they are in the zone.
  It fails if they go down.
- steal: It needs `item`. It is met when someone of the side carries that into the zone.
- sabotage: It is met when every tile of the zone is destroyed. Those must be solid tiles of the `legend`.
- escort: It needs `who`. It is met when they are in the zone. It fails if they go down.
"""

_KEY_NEEDED_BY: dict[GoalKind, str] = {"hold": "rounds", "rescue": "who", "escort": "who", "steal": "item"}
_KEYS_OF_THE_CAMPAIGN = ("when", "stays")


class Expectation(Fields):
    """A claim about how often a side wins. `wildlands sim` exits with 1 if it fails."""

    side: Name
    """The side that the claim is about."""
    wins: ChanceSpan
    """The share of runs that it should win, as `[least, most]`."""


class Objective(Fields):
    """Something that a side must do.

    A side wins when it has met all its objectives, or when no enemy is left in the fight. It loses if it fails one.
    """

    kind: GoalKind
    """What must be done."""
    side: Name | None = None
    """Whose objective it is. With none, it is the first actor's side."""
    at: Symbol
    """Every tile that is drawn with this symbol is part of the objective's zone."""
    who: Symbol | None = None
    """The letter of the actor to be rescued or escorted. They must be on the objective's side."""
    item: GearId | None = None
    """What is to be stolen."""
    rounds: Positive | None = None
    """How long the zone must be held. Unit: rounds."""

    def audit_in(self, scenario: "Scenario", content: Content) -> Iterator[Flaw]:
        """Checks that it has the keys of its kind, and that they fit the scenario."""
        if self.at not in scenario.map:
            yield Flaw(("at",), f"'{self.at}' is not on the map. Draw it on each tile that the objective is about.")
        needed = _KEY_NEEDED_BY.get(self.kind)
        for key in ("who", "item", "rounds"):
            is_given = getattr(self, key) is not None
            if key == needed and not is_given:
                yield Flaw((key,), f"is missing. To {self.kind}, add `{key} = ...`.")
            elif key != needed and is_given:
                yield Flaw((key,), f"means nothing to an objective of kind '{self.kind}'. Remove it.")
        if self.who and self.who not in scenario.actor:
            yield Flaw(("who",), f"there is no actor '{self.who}'. {suggest(self.who, scenario.actor)}")
        tile = content[Tile].get(scenario.tiles_by_symbol(content).get(self.at, ""))
        is_solid = tile is not None and tile.solid
        if self.kind == "sabotage" and not is_solid:
            yield Flaw(("at",), f"to sabotage, '{self.at}' must be a solid tile in `legend`.")
        elif self.kind != "sabotage" and is_solid:
            yield Flaw(("at",), f"to {self.kind}, '{self.at}' must be ground that can be stood on.")

    def advise_in(self, scenario: "Scenario", content: Content) -> Iterator[Flaw]:
        """Warns if it can never be met."""
        if self.rounds and self.rounds > scenario.rounds:
            message = f"cannot be met: the fight ends after round {scenario.rounds}. Lower this, or raise `rounds`."
            yield Flaw(("rounds",), message, warning=True)
        if self.kind == "sabotage":
            tile = content[Tile][scenario.tiles_by_symbol(content)[self.at]]
            if tile.toughness is None:
                message = f"cannot be met: nothing can destroy {tile.id}. Give that tile a `strength`."
                yield Flaw(("at",), message, warning=True)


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
    """What the player is told before it begins."""
    rules: Annotated[str, ref("ruleset")] = "sten"
    """The ruleset that it is played under. Its actors have the fields of that ruleset's templates."""
    rounds: Positive = 30
    """After this long, the fight is a draw. Unit: rounds."""
    aware: bool = True
    """The sides start alert, and know where the others stand. The AI keeps the nearest 24 enemies in mind."""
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
    The first actor's side is the player's. Sides ignore letter case.
    """
    things: dict[Symbol, GearId] = Field(default_factory=dict)
    """The gear that lies wherever each symbol is drawn."""
    fixtures: dict[Symbol, Annotated[str, ref("fixture")]] = Field(default_factory=dict)
    """The fixture that stands wherever each symbol is drawn, such as a camera or a terminal."""
    objective: tuple[Objective, ...] = ()
    """What the sides must do. Each is an `[[objective]]` table."""
    expect: tuple[Expectation, ...] = ()
    """Claims about who wins. Each is an `[[expect]]` table."""

    @property
    def plan(self) -> Drawing:
        """Its `map`, read as a drawing."""
        return drawing(self.map)

    def tiles_by_symbol(self, content: Content) -> dict[str, str]:
        """Returns its whole legend: its own, laid over the default one."""
        return default_legend(content) | self.legend

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the objectives, the drawing and the actors' letters. The ruleset validates the actors themselves."""
        symbols = self._symbols(content)
        for index, objective in enumerate(self.objective):
            for flaw in objective.audit_in(self, content):
                yield flaw.under(("objective", index))
        yield from self.plan.audit("map", symbols, "Add it to `legend`, or, for a capital, add an [actor] table.")
        for letter in self.actor:
            if len(letter) != 1 or letter not in ascii_uppercase:
                yield Flaw(("actor", letter), "an actor is named by one capital letter, like [actor.A].")
            elif letter not in self.map:
                yield Flaw(("actor", letter), f"is not on the map. Draw a {letter} where they start.")
        count = sum(self.map.count(letter) for letter in self.actor)
        if count > MAX_ACTORS:
            yield Flaw(("map",), f"has {count} actors, over the limit of {MAX_ACTORS} actors in a scenario.")

    def _symbols(self, content: Content) -> set[str]:
        symbols = {*self.tiles_by_symbol(content), *self.actor, *self.things, *self.fixtures}
        symbols.update(objective.at for objective in self.objective)
        if any("patrol" in actor for actor in self.actor.values()):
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
                    message = "does nothing in a scenario, where everyone is there from the start. Remove it."
                    yield Flaw(("actor", letter, key), message, warning=True)
        for index, objective in enumerate(self.objective):
            for flaw in objective.advise_in(self, content):
                yield flaw.under(("objective", index))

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
