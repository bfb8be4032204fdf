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
    """Everyone on a map, sorted into square blocks. It holds until someone comes or goes, and is told of moves."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.everyone = list(people)
        self._in: dict[Point, dict[Entity, Person]] = defaultdict(dict)
        self._around: dict[Point, list[Person]] = {}
        self._one_of_each_side: list[Actor] = []
        for person in self.everyone:
            self._in[_block(person[1].point)][person[0]] = person

    def moved(self, entity: Entity, start: Point, end: Point) -> None:
        """Notes that an entity has moved."""
        if _block(start) == _block(end):
            return
        person = self._in[_block(start)].pop(entity, None)
        if person:
            self._in[_block(end)][entity] = person
            self._around.clear()

    def around(self, point: Point, radius: int) -> list[Person]:
        """All within the radius and some beyond, in id order."""
        if radius > _BLOCK:
            return self.everyone
        block = _block(point)
        if block not in self._around:
            nearby = (block, *neighbours(block))
            self._around[block] = sorted(person for each in nearby for person in self._in[each].values())
        return self._around[block]

    def sides_standing(self, of: int) -> set[str]:
        """The sides that have someone up, out of `of` sides in all.

        This is asked after every act. One member of each side is kept, and while they are up nobody else is asked.
        """
        sides = {actor.side for actor in self._one_of_each_side if actor.state == "up"}
        if len(sides) >= of:
            return sides
        standing = {actor.side: actor for _, _, actor in self.everyone if actor.state == "up"}
        self._one_of_each_side = list(standing.values())
        return set(standing)
