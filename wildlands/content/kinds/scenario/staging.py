"""A scenario together with its actors, and the checks that need both."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum
from string import digits
from typing import TypeVar, cast

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Fields
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Role, Start, Template
from wildlands.content.kinds.scenario import event_checks
from wildlands.content.kinds.scenario.events import Action, ScriptedEvent
from wildlands.content.kinds.scenario.file import Scenario
from wildlands.content.kinds.scenario.objectives import Objective
from wildlands.content.problems import Flaw, KeyPath, is_slip, suggest
from wildlands.core.grid.points import DIRECTIONS, Point, add

F = TypeVar("F", bound=Fields)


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
        events = tuple(_respelt_event(event, spellings) for event in scenario.event)
        scenario = scenario.model_copy(update={"objective": objectives, "expect": claims, "event": events})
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
    def defenders(self) -> str:
        """The side that owns the fixtures. It is the second, unless there is only one."""
        return self.sides[:2][-1]

    def start_of(self, role: Role) -> Start:
        """Returns the state of mind that an actor who is drawn on the map begins in."""
        return role.starts or ("alert" if self.scenario.aware else "unaware")

    @cached_property
    def _zones(self) -> dict[str, list[Point]]:
        return {}

    def zone(self, symbol: str) -> list[Point]:
        """Returns the tiles of a symbol, and those where a person or a thing is drawn over it.

        Such a tile is taken to be in the zone if the zone is on at least two of its sides.
        """
        if symbol not in self._zones:
            scenario = self.scenario
            drawn = scenario.plan.find(symbol)
            others = [other for other in (*self.actors, *scenario.things, *scenario.fixtures) if other != symbol]
            occupied = [point for other in others for point in scenario.plan.find(other)]
            self._zones[symbol] = drawn + [point for point in occupied if _sides_within(point, drawn) >= 2]
        return self._zones[symbol]

    @property
    def has_fixtures(self) -> bool:
        """Whether its ruleset works fixtures. Only those whose actors are STEN's own do."""
        return all(isinstance(actor, Template) for actor in self.actors.values())

    def audit(self) -> Iterator[Flaw]:
        """Yields the errors that show only once the actors are built."""
        yield from self._audit_sides()
        for path, table in event_checks.tables(self.scenario):
            if isinstance(table, Action) and table.effects and not self.has_fixtures:
                message = f"the rules '{self.scenario.rules}' have no effects. Remove them, or play it under 'sten'."
                yield Flaw((*path, "effects"), message)
        first = next(iter(self.actors.values()))
        if first.autonomous:
            message = "the first actor is the player's, and cannot be a drone. List another first."
            yield Flaw(("actor", first.id), message)
        for letter, actor in self.actors.items():
            waypoints = {letter, *(digit for digit in digits if digit in self.scenario.map)}
            missing = [stop for stop in actor.patrol if stop not in waypoints]
            if missing:
                yield Flaw(("actor", letter, "patrol"), f"'{missing[0]}' is not a waypoint. Draw digits on the map.")

    def _objectives(self) -> Iterator[tuple[KeyPath, Objective]]:
        """Yields every objective with its place in the file, whether it is there at first or is added later."""
        for index, objective in enumerate(self.scenario.objective):
            yield ("objective", index), objective
        for path, table in event_checks.tables(self.scenario):
            if isinstance(table, Action) and table.objective:
                yield (*path, "objective"), table.objective

    def _audit_sides(self) -> Iterator[Flaw]:
        tables: list[tuple[KeyPath, Fields]] = [*self._objectives(), *event_checks.tables(self.scenario)]
        tables += [(("expect", index), claim) for index, claim in enumerate(self.scenario.expect)]
        for path, table in tables:
            for key, side in _sides_named(table).items():
                if side not in self.sides:
                    yield Flaw((*path, key), f"no actor is on side '{side}'. {suggest(side, self.sides)}")
        for path, goal in self._objectives():
            side = goal.side or self.sides[0]
            if goal.who and self.actors[goal.who].side != side:
                yield Flaw((*path, "who"), f"{goal.who} must be on side '{side}', whose objective it is.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Yields the warnings that show only once the actors are built."""
        yield from self._warn_of_misspelt_sides()
        yield from self._warn_of_unbreakable_tiles(content)
        if self.scenario.fixtures and not self.has_fixtures:
            message = f"do nothing under the rules '{self.scenario.rules}'. Remove them, or play it under 'sten'."
            yield Flaw(("fixtures",), message, warning=True)
        for path, goal in self._objectives():
            if goal.item and goal.item not in self.gear():
                message = f"cannot be met: there is no '{goal.item}' here. Put it in `things`, or in someone's `pack`."
                yield Flaw((*path, "item"), message, warning=True)
        yield from event_checks.advise(self, content)
        yield from self._warn_of_impossible_claims()
        drawn = [role for letter, role in self.actors.items() if letter in self.scenario.map]
        enemy_starts = {self.start_of(role) for role in drawn if role.side != self.sides[0]}
        if self.scenario.unseen and enemy_starts & {"alert", "watching"}:
            message = "an enemy starts alert, and so knows where the player is. Set `aware = false`, or remove this."
            yield Flaw(("unseen",), message, warning=True)

    def _warn_of_impossible_claims(self) -> Iterator[Flaw]:
        for policy in dict.fromkeys(claim.policy for claim in self.scenario.expect):
            least_wins = {claim.side: claim.wins[0] for claim in self.scenario.expect if claim.policy == policy}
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

    def gear(self) -> set[str]:
        """Returns the ids of all that lies on the ground, or that any actor brings."""
        gear = set(self.scenario.things.values())
        for actor in self.actors.values():
            if isinstance(actor, Template):
                gear.update(actor.gear_ids())
        return gear


def _sides_within(point: Point, zone: list[Point]) -> int:
    return len([way for way in DIRECTIONS[::2] if add(point, way) in zone])


def _sides_named(table: Fields) -> dict[str, str]:
    """Returns the sides that a table names, by its keys. `alert` names one only in a cue."""
    values = {key: vars(table).get(key) for key in ("side", "alarm", "alert", "win", "lose")}
    return {key: value for key, value in values.items() if isinstance(value, str)}


def _respelt(table: F, spellings: dict[str, str]) -> F:
    sides = {key: spellings.get(side.strip().casefold(), side) for key, side in _sides_named(table).items()}
    return table.model_copy(update=sides)


def _respelt_event(event: ScriptedEvent, spellings: dict[str, str]) -> ScriptedEvent:
    actions = []
    for action in event.do:
        if action.objective:
            action = action.model_copy(update={"objective": _respelt(action.objective, spellings)})
        actions.append(_respelt(action, spellings))
    return event.model_copy(update={"when": _respelt(event.when, spellings), "do": tuple(actions)})
