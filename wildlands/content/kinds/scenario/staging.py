"""A scenario together with its actors, and the checks that need both."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum
from string import digits
from typing import TypeVar, cast

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Role, Template
from wildlands.content.kinds.scenario.file import Expectation, Objective, Scenario
from wildlands.content.problems import Flaw, is_slip, suggest

HasSide = TypeVar("HasSide", Role, Objective, Expectation)


@dataclass(frozen=True)
class Staging:
    """A scenario with its actors built by the ruleset that it names."""

    scenario: Scenario
    _actors: dict[str, Definition]
    text: str = field(default="", compare=False, repr=False)  # of its file

    @classmethod
    def of(cls, scenario: Scenario, actors: dict[str, Definition], text: str) -> "Staging":
        """Stages a scenario. Sides ignore letter case, so each is spelt throughout as its first actor spells it."""
        roles = cast(dict[str, Role], actors)
        spellings: dict[str, str] = {}
        for letter, role in roles.items():
            as_written = scenario.actor[letter].get("side", role.side)
            spellings.setdefault(role.side.casefold(), as_written.strip())
        objectives = tuple(_respelt(objective, spellings) for objective in scenario.objective)
        claims = tuple(_respelt(claim, spellings) for claim in scenario.expect)
        scenario = scenario.model_copy(update={"objective": objectives, "expect": claims})
        return cls(scenario, {letter: _respelt(role, spellings) for letter, role in roles.items()}, text)

    @property
    def actors(self) -> dict[str, Role]:
        """The actors by their letters, in the order of the file."""
        return cast(dict[str, Role], self._actors)

    @property
    def sides(self) -> list[str]:
        """The sides, in the order of their first actors. The first is the player's."""
        return list(dict.fromkeys(actor.side for actor in self.actors.values()))

    @property
    def has_fixtures(self) -> bool:
        """Whether its ruleset works fixtures. Only those whose actors are STEN's own do."""
        return all(isinstance(actor, Template) for actor in self.actors.values())

    def audit(self) -> Iterator[Flaw]:
        """Yields the errors that show only once the actors are built."""
        yield from self._audit_sides()
        first = next(iter(self.actors.values()))
        if first.autonomous:
            message = "the first actor is the player's, and cannot be a drone. List another first."
            yield Flaw(("actor", first.id), message)
        for letter, actor in self.actors.items():
            missing = [stop for stop in actor.patrol if stop not in digits + letter or stop not in self.scenario.map]
            if missing:
                yield Flaw(("actor", letter, "patrol"), f"'{missing[0]}' is not a waypoint. Draw digits on the map.")

    def _audit_sides(self) -> Iterator[Flaw]:
        for key in ("expect", "objective"):
            for index, table in enumerate(getattr(self.scenario, key)):
                if table.side and table.side not in self.sides:
                    message = f"no actor is on side '{table.side}'. {suggest(table.side, self.sides)}"
                    yield Flaw((key, index, "side"), message)
        for index, goal in enumerate(self.scenario.objective):
            side = goal.side or self.sides[0]
            if goal.who and self.actors[goal.who].side != side:
                yield Flaw(("objective", index, "who"), f"{goal.who} must be on side '{side}', whose objective it is.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Yields the warnings that show only once the actors are built."""
        yield from self._warn_of_misspelt_sides()
        yield from self._warn_of_unbreakable_tiles(content)
        if self.scenario.fixtures and not self.has_fixtures:
            message = f"do nothing under the rules '{self.scenario.rules}'. Remove them, or play it under 'sten'."
            yield Flaw(("fixtures",), message, warning=True)
        for index, goal in enumerate(self.scenario.objective):
            if goal.item and goal.item not in self._gear_at_start():
                message = f"cannot be met: there is no '{goal.item}' here. Put it in `things`, or in someone's `pack`."
                yield Flaw(("objective", index, "item"), message, warning=True)
        least_wins = {claim.side: claim.wins[0] for claim in self.scenario.expect}
        if round(fsum(least_wins.values()), 9) > 1:
            yield Flaw(("expect",), "cannot all hold: the least `wins` add up to more than 1.", warning=True)

    def _warn_of_unbreakable_tiles(self, content: Content) -> Iterator[Flaw]:
        """Only STEN lets anyone attack a tile, so elsewhere a drum is mere scenery, and a barred door is a wall."""
        if self.has_fixtures:
            return
        for symbol, id in self.scenario.legend.items():
            tile = content[Tile][id]
            if (tile.on_death or tile.barred) and self.scenario.plan.find(symbol):
                message = f"nobody can break {id} under the rules '{self.scenario.rules}'. Choose another tile."
                yield Flaw(("legend", symbol), message, warning=True)

    def _warn_of_misspelt_sides(self) -> Iterator[Flaw]:
        seen: list[str] = []
        for letter, actor in self.actors.items():
            side = actor.side
            if side in seen:
                continue
            alike = [other for other in seen if is_slip(side, other)]
            if alike:
                message = f"'{side}' and '{alike[0]}' are two sides, and will fight. If they are one, spell it alike."
                yield Flaw(("actor", letter, "side"), message, warning=True)
            seen.append(side)

    def _gear_at_start(self) -> set[str]:
        """Returns all that lies on the ground or is carried, as the fight begins."""
        gear = set(self.scenario.things.values())
        for actor in self.actors.values():
            if isinstance(actor, Template):
                gear.update(actor.gear_ids())
        return gear


def _respelt(table: HasSide, spellings: dict[str, str]) -> HasSide:
    side = table.side
    if side:
        side = spellings.get(side.strip().casefold(), side)
    return table.model_copy(update={"side": side})
