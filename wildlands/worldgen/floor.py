"""One finished floor of a generated place."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wildlands.content.kinds.generated.garrisons import Duty
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.rooms import AreaKind, Room
from wildlands.core.grid.points import Point, distance, offset
from wildlands.worldgen.blueprint import NOWHERE, Blueprint

_REACH_OF_A_PIECE = 4  # tiles from its middle

GateKind = Literal["open", "door", "locked", "barred", "hidden"]
SideRoom = Literal["vault", "risk", "secret"]
AreaRole = Literal["start", "goal", "key"] | SideRoom


@dataclass(eq=False)
class Area:
    """A room, a yard, a stretch of passage or the land outside: one node of the graph that the plan is laid on."""

    kind: AreaKind
    cells: list[Point]
    role: AreaRole | None = None
    room: Room | None = None  # its purpose

    @property
    def centre(self) -> Point:
        """Its cell that is nearest to the middle of them all."""
        xs, ys = zip(*self.cells, strict=True)
        middle_x = (min(xs) + max(xs)) / 2
        middle_y = (min(ys) + max(ys)) / 2
        return min(self.cells, key=lambda cell: abs(cell[0] - middle_x) + abs(cell[1] - middle_y))


class Gate(NamedTuple):
    """An opening that the plan made between two areas."""

    at: Point
    kind: GateKind
    near: Point  # the tile before it, on the side that is come to first
    far: Point  # the tile beyond it, from which a barred door opens
    key: str | None = None  # the gear that opens a locked one


class Guard(NamedTuple):
    """One of the garrison, and their orders."""

    template: str
    at: Point
    duty: Duty
    facing: int  # an index into `DIRECTIONS`
    route: tuple[Point, ...]  # for `AiMemory.patrol`. A route of one point keeps a sentry from strolling
    asleep: bool
    rank: int = 0  # added to their template's
    issue: tuple[str, ...] = ()  # gear, on top of their template's


@dataclass
class Floor:
    """All that is needed to build the world of one floor. The blueprint's people are those of drawn pieces."""

    generator: Generator
    number: int  # from 1
    count: int  # of floors in the place
    blueprint: Blueprint
    objective: Point = NOWHERE  # the prize, the heart's own objective, or the stairs to the next floor
    stairs_on: Point | None = None
    stairs_back: Point | None = None
    areas: list[Area] = field(default_factory=list)
    gates: list[Gate] = field(default_factory=list)
    ways_in: list[Point] = field(default_factory=list)  # the front first
    front_way: Point = NOWHERE  # where each of the two ways to the objective begins
    back_way: Point = NOWHERE
    guards: list[Guard] = field(default_factory=list)
    garrison: str = ""
    things: dict[Point, str] = field(default_factory=dict)  # gear ids, keys among them
    anchors: dict[str, Point] = field(default_factory=dict)
    stories: dict[Point, str] = field(default_factory=dict)  # to tell when the point is first seen
    pieces: list[str] = field(default_factory=list)
    spots: dict[Point, Point] = field(default_factory=dict)  # for each tile drawn outside a heart, where its marks went
    heart_corner: Point | None = None  # where the heart's top left tile lies

    @property
    def bars(self) -> dict[Point, Point]:
        """For each barred door, the direction of the side from which it opens."""
        return {gate.at: offset(gate.at, gate.far) for gate in self.gates if gate.kind == "barred"}

    def staff(self, guards: list[Guard], people: dict[Point, str]) -> None:
        """Replaces everyone on the floor. A story is dropped if it may be about someone who is no longer there."""
        before = {*self.blueprint.people, *(guard.at for guard in self.guards)}
        gone = before - {*people, *(guard.at for guard in guards)}
        self.guards = guards
        self.blueprint.people = people
        for point in list(self.stories):
            if any(distance(point, other) <= _REACH_OF_A_PIECE for other in gone):
                del self.stories[point]

    @property
    def is_last(self) -> bool:
        """Whether this floor holds the place's prize."""
        return self.number == self.count
