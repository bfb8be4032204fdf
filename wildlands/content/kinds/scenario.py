"""A scenario: one fight, in one file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum
from string import ascii_uppercase, digits
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ChanceSpan, Definition, Fields, Name, Positive, Span, Symbol, Text, ref
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import Tile, TileId, default_legend, undrawn, unreachable
from wildlands.content.kinds.people import Role, Template
from wildlands.content.problems import Flaw, is_slip, suggest

MAX_ACTORS = 500
_KEYS_OF_THE_CAMPAIGN = ("when", "stays")

Daylight = Literal["day", "dusk", "night"]
GoalKind = Literal["escape", "hold", "rescue", "steal", "sabotage", "escort"]


class Terms(NamedTuple):
    needs: str  # the key that says whom, what or how long
    met: str
    failed: str = ""


GOALS: dict[GoalKind, Terms] = {
    "escape": Terms("", "All who still stand are in the zone"),
    "hold": Terms(
        "rounds",
        "The side has been in the zone, with no enemy, at the end of so many rounds",
        "Only enemies are there, two rounds running",
    ),
    "rescue": Terms("who", "The captive, freed by stepping next to them, is in the zone", "They go down"),
    "escort": Terms("who", "The one escorted is in the zone", "They go down"),
    "steal": Terms("item", "Someone carries the item into the zone"),
    "sabotage": Terms("", "Every marked tile is destroyed"),
}


class Expectation(Fields):
    side: Name
    wins: ChanceSpan


class Objective(Fields):
    kind: GoalKind
    side: Name | None = None
    at: Symbol
    who: Symbol | None = None
    item: GearId | None = None
    rounds: Positive | None = None

    def flaws(self, scenario: "Scenario") -> Iterator[tuple[str, str]]:
        if self.at not in scenario.map:
            yield "at", f"'{self.at}' is not on the map. Draw it on each tile that the objective is about."
        wanted = GOALS[self.kind].needs
        for key in ("who", "item", "rounds"):
            if key == wanted and getattr(self, key) is None:
                yield key, f"is missing. To {self.kind}, add `{key} = ...`."
            elif key != wanted and getattr(self, key) is not None:
                yield key, f"means nothing to an objective of kind '{self.kind}'. Remove it."
        if self.who and self.who not in scenario.actor:
            yield "who", f"there is no actor '{self.who}'. {suggest(self.who, scenario.actor)}"

    def obstacles(self, scenario: "Scenario", content: Content) -> Iterator[Flaw]:
        """Warns if it can never be met."""
        if self.rounds and self.rounds > scenario.rounds:
            message = f"cannot be met: the fight ends after round {scenario.rounds}. Lower this, or raise `rounds`."
            yield Flaw(("rounds",), message, warning=True)
        if self.kind == "sabotage":
            tile = content[Tile][(default_legend(content) | scenario.legend)[self.at]]
            if tile.toughness is None:
                message = f"cannot be met: nothing can destroy {tile.id}. Give that tile a `strength`."
                yield Flaw(("at",), message, warning=True)


Sided = TypeVar("Sided", Role, Objective, Expectation)


class Scenario(Fields):
    name: Name
    description: Text = ""
    rules: Annotated[str, ref("ruleset")] = "sten"
    rounds: Positive = 30
    aware: bool = True
    time: Daylight = "day"
    rain: bool = False
    scatter: Span | None = None
    map: str
    legend: dict[Symbol, TileId] = Field(default_factory=dict)
    actor: Annotated[dict[str, dict[str, Any]], Field(min_length=1, exclude=True)]  # the ruleset validates each
    things: dict[Symbol, GearId] = Field(default_factory=dict)
    objective: tuple[Objective, ...] = ()
    expect: tuple[Expectation, ...] = ()

    @property
    def plan(self) -> Drawing:
        return drawing(self.map)

    def audit(self, content: Content) -> Iterator[Flaw]:
        symbols = {*default_legend(content), *self.legend, *self.actor, *self.things}
        symbols.update(digits if any("patrol" in actor for actor in self.actor.values()) else "")
        for index, objective in enumerate(self.objective):
            symbols.add(objective.at)
            yield from (Flaw(("objective", index, key), message) for key, message in objective.flaws(self))
            tile = content[Tile].get((default_legend(content) | self.legend).get(objective.at, ""))
            if (objective.kind == "sabotage") != bool(tile and tile.solid):
                what = "a solid tile in `legend`" if objective.kind == "sabotage" else "ground that can be stood on"
                yield Flaw(("objective", index, "at"), f"to {objective.kind}, '{objective.at}' must be {what}.")
        yield from self.plan.audit("map", symbols, "Add it to `legend`, or, for a capital, add an [actor] table.")
        for letter in self.actor:
            if len(letter) != 1 or letter not in ascii_uppercase:
                yield Flaw(("actor", letter), "an actor is named by one capital letter, like [actor.A].")
            elif letter not in self.map:
                yield Flaw(("actor", letter), f"is not on the map. Draw a {letter} where they start.")
        if (count := sum(self.map.count(letter) for letter in self.actor)) > MAX_ACTORS:
            yield Flaw(("map",), f"has {count} actors, over the limit of {MAX_ACTORS} actors in a scenario.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        start = self.plan.find(next(iter(self.actor)))[0]
        yield from unreachable(self.plan, "map", default_legend(content) | self.legend, content, start)
        yield from undrawn(self.plan, "things", self.things)
        for letter, actor in self.actor.items():
            for key in _KEYS_OF_THE_CAMPAIGN:
                if actor.get(key):
                    message = "does nothing in a scenario, where everyone is there from the start. Remove it."
                    yield Flaw(("actor", letter, key), message, warning=True)
        for index, objective in enumerate(self.objective):
            yield from (flaw.under(("objective", index)) for flaw in objective.obstacles(self, content))


@dataclass(frozen=True)
class Staging:
    """A scenario with its actors built by the ruleset that it names."""

    scenario: Scenario
    _actors: dict[str, Definition]
    text: str = field(default="", compare=False, repr=False)  # of its file

    @classmethod
    def of(cls, scenario: Scenario, actors: dict[str, Definition], text: str) -> "Staging":
        """Sides ignore letter case. Each is spelt throughout as its first actor spells it."""
        roles = cast(dict[str, Role], actors)
        spellings: dict[str, str] = {}
        for letter, role in roles.items():
            spellings.setdefault(role.side.casefold(), scenario.actor[letter].get("side", role.side).strip())

        def respelt(table: Sided) -> Sided:
            side = table.side and spellings.get(table.side.strip().casefold(), table.side)
            return table.model_copy(update={"side": side})

        objectives, claims = tuple(map(respelt, scenario.objective)), tuple(map(respelt, scenario.expect))
        scenario = scenario.model_copy(update={"objective": objectives, "expect": claims})
        return cls(scenario, {letter: respelt(role) for letter, role in roles.items()}, text)

    @property
    def actors(self) -> dict[str, Role]:
        return cast(dict[str, Role], self._actors)

    @property
    def sides(self) -> list[str]:
        """In the order of their first actors. The first is the player's."""
        return list(dict.fromkeys(actor.side for actor in self.actors.values()))

    def audit(self) -> Iterator[Flaw]:
        scenario = self.scenario
        claims = [("expect", n, claim.side) for n, claim in enumerate(scenario.expect)]
        for key, index, side in (*claims, *(("objective", n, goal.side) for n, goal in enumerate(scenario.objective))):
            if side and side not in self.sides:
                yield Flaw((key, index, "side"), f"no actor is on side '{side}'. {suggest(side, self.sides)}")
        for index, goal in enumerate(scenario.objective):
            if goal.who and self.actors[goal.who].side != (side := goal.side or self.sides[0]):
                yield Flaw(("objective", index, "who"), f"{goal.who} must be on side '{side}', whose objective it is.")
        if (first := next(iter(self.actors.values()))).autonomous:
            yield Flaw(
                ("actor", first.id), "the first actor is the player's, and cannot be a drone. List another first."
            )
        for letter, actor in self.actors.items():
            if lost := next((stop for stop in actor.patrol if stop not in digits or stop not in scenario.map), None):
                yield Flaw(("actor", letter, "patrol"), f"'{lost}' is not a waypoint. Draw digits on the map.")

    def advise(self) -> Iterator[Flaw]:
        """Warnings that need the actors."""
        yield from self._misspelt_sides()
        for index, goal in enumerate(self.scenario.objective):
            if goal.item and goal.item not in self._gear():
                message = f"cannot be met: there is no '{goal.item}' here. Put it in `things`, or in someone's `pack`."
                yield Flaw(("objective", index, "item"), message, warning=True)
        least = {claim.side: claim.wins[0] for claim in self.scenario.expect}
        if round(fsum(least.values()), 9) > 1:
            yield Flaw(("expect",), "cannot all hold: the least `wins` add up to more than 1.", warning=True)

    def _misspelt_sides(self) -> Iterator[Flaw]:
        seen: list[str] = []
        for letter, actor in self.actors.items():
            if actor.side in seen:
                continue
            if meant := next((side for side in seen if is_slip(actor.side, side)), None):
                message = (
                    f"'{actor.side}' and '{meant}' are two sides, and will fight. If they are one, spell it alike."
                )
                yield Flaw(("actor", letter, "side"), message, warning=True)
            seen.append(actor.side)

    def _gear(self) -> set[str | None]:
        """What lies on the ground or is carried, as the fight begins."""
        gear: set[str | None] = set(self.scenario.things.values())
        for actor in self.actors.values():
            if isinstance(actor, Template):
                gear.update(actor.pack, actor.armor, actor.fittings, (actor.weapon, actor.ammo))
        return gear
