"""A scenario: one fight, in one file."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated, Any, cast

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.drawing import Drawing, drawing
from wildlands.content.fields import ChanceSpan, Definition, Fields, Name, Positive, Symbol, Text, ref
from wildlands.content.people import Role
from wildlands.content.places import TileId, default_legend, unreachable
from wildlands.content.problems import Flaw, suggest

MAX_ACTORS = 500


class Expectation(Fields):
    side: Name
    wins: ChanceSpan


class Scenario(Fields):
    name: Name
    description: Text = ""
    rules: Annotated[str, ref("ruleset")] = "sten"
    rounds: Positive = 30
    aware: bool = True
    map: str
    legend: dict[Symbol, TileId] = Field(default_factory=dict)
    actor: Annotated[dict[str, dict[str, Any]], Field(min_length=1, exclude=True)]  # the ruleset validates each
    expect: tuple[Expectation, ...] = ()

    @property
    def plan(self) -> Drawing:
        return drawing(self.map)

    def audit(self, content: Content) -> Iterator[Flaw]:
        symbols = {*default_legend(content), *self.legend, *self.actor}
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


@dataclass(frozen=True)
class Staging:
    """A scenario with its actors built by the ruleset that it names."""

    scenario: Scenario
    _actors: dict[str, Definition]

    @property
    def actors(self) -> dict[str, Role]:
        return cast(dict[str, Role], self._actors)

    @property
    def sides(self) -> list[str]:
        """In the order of their first actors. The first is the player's."""
        return list(dict.fromkeys(actor.side for actor in self.actors.values()))

    def audit(self) -> Iterator[Flaw]:
        for index, expectation in enumerate(self.scenario.expect):
            if expectation.side not in self.sides:
                advice = suggest(expectation.side, self.sides)
                yield Flaw(("expect", index, "side"), f"no actor is on side '{expectation.side}'. {advice}")
