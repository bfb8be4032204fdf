"""Who is about where. What happens in one corner of a battle then need not ask the rest."""

from collections import defaultdict
from collections.abc import Iterable

from wildlands.core.grid.points import Point, neighbours
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Entity, Position

Person = tuple[Entity, Position, Actor]
_BLOCK = SIGHT + 2  # tiles


def _block(point: Point) -> Point:
    return point[0] // _BLOCK, point[1] // _BLOCK


class Crowd:
    """Good until someone comes or goes. It must be told of every move."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.everyone = list(people)
        self._in: dict[Point, dict[Entity, Person]] = defaultdict(dict)
        self._around: dict[Point, list[Person]] = {}
        self._vouchers: list[Actor] = []
        for person in self.everyone:
            self._in[_block(person[1].point)][person[0]] = person

    def moved(self, entity: Entity, start: Point, end: Point) -> None:
        if _block(start) != _block(end) and (person := self._in[_block(start)].pop(entity, None)):
            self._in[_block(end)][entity] = person
            self._around.clear()

    def around(self, point: Point, radius: int) -> list[Person]:
        """All within the radius and some beyond, in id order."""
        if radius > _BLOCK:
            return self.everyone
        if (block := _block(point)) not in self._around:
            self._around[block] = sorted(one for at in (block, *neighbours(block)) for one in self._in[at].values())
        return self._around[block]

    def sides_standing(self, of: int) -> set[str]:
        """Of so many. It is asked after every act, so one of each side is kept to vouch for it."""
        if len(vouched := {actor.side for actor in self._vouchers if actor.state == "up"}) >= of:
            return vouched
        standing = {actor.side: actor for _, _, actor in self.everyone if actor.state == "up"}
        self._vouchers = list(standing.values())
        return set(standing)
