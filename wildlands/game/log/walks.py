"""A walk that the party has seen, told with what it gained the walker."""

from wildlands.core.grammar import counted, listed
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.game.log.lines import Line, Series, sentence
from wildlands.game.log.wording import Wording
from wildlands.game.recap import Beat
from wildlands.sim.components import Entity
from wildlands.sim.world import World

_CLEARLY = 2  # tiles nearer or further, for a walk to count as an advance or a retreat

Deed = tuple[str, str]  # a verb, and the words that follow it


class Walks:
    """Puts into words the walks that the recap holds."""

    def __init__(self, world: World, party: list[Entity]) -> None:
        self._world = world
        self._party = party
        self._words = Wording(world, None, party)

    def in_full(self, beat: Beat) -> str:
        """Returns a sentence with the walk's length and direction. It is empty if the beat has no walk."""
        if not beat.path or beat.walker is None or beat.walker not in self._world:
            return ""
        start, end = beat.path[0], beat.path[-1]
        deeds = [("come", "into view")] if beat.came_into_view else []
        if start != end:
            deeds.append(("move", f"{counted(distance(start, end), 'tile')} {COMPASS[octant(start, end)]}"))
        deeds += self._outcome(beat.walker, beat)
        return self._told(beat.walker, deeds or [("move", "about")])

    def in_brief(self, beat: Beat) -> Line | None:
        """Returns the log's line for an enemy's walk. The map has its trail, so the line has only what came of it."""
        walker = beat.walker
        if not beat.path or walker is None or walker not in self._world or not self._is_enemy(walker):
            return None
        start, end = beat.path[0], beat.path[-1]
        deeds = self._outcome(walker, beat)
        # A reaction to each step would cut a walk into many lines, and says by itself that they were moving.
        if not deeds and start != end and not beat.shots:
            deeds = [("move", COMPASS[octant(start, end)]) if beat.is_alert else ("walk", "on")]
        if beat.came_into_view and not beat.is_spotted:
            deeds.insert(0, ("come", "into view"))
        if not deeds:
            return None
        together = listed([f"{verb} {rest}" for verb, rest in deeds])
        series = Series("", self._words.name(walker), f" {together}.")
        return Line(self._told(walker, deeds), minor=True, series=series, is_a_walk=True)

    def _is_enemy(self, walker: Entity) -> bool:
        return self._world.hostile(self._party[0], walker)

    def _told(self, walker: Entity, deeds: list[Deed]) -> str:
        words = self._words
        return sentence(words.name(walker), listed([f"{words.verb(walker, verb)} {rest}" for verb, rest in deeds]))

    def _outcome(self, walker: Entity, beat: Beat) -> list[Deed]:
        """Someone who does not know of the party has no designs on it, wherever their walk takes them."""
        if beat.left_view:
            return [("go", "out of sight")]
        start, end = beat.path[0], beat.path[-1]
        ours = {member: beat.places[member] for member in self._party if member in beat.places}
        if start == end or not (ours and beat.is_alert and self._is_enemy(walker)):
            return []
        return self._gains(ours, start, end)

    def _gains(self, ours: dict[Entity, Point], start: Point, end: Point) -> list[Deed]:
        """Says how a walk changed things between the walker and the party, as they stood then."""
        terrain = self._world.terrain
        nearest = min(ours, key=lambda member: distance(end, ours[member]))
        there = ours[nearest]
        if distance(end, there) == 1:
            return [("come", f"up to {self._words.name(nearest)}")]
        gains = []
        closer_by = distance(start, there) - distance(end, there)
        if closer_by >= _CLEARLY:
            gains.append(("close", "in"))
        elif closer_by <= -_CLEARLY:
            gains.append(("fall", "back"))
        if terrain.cover(end, there) > terrain.cover(start, there):
            gains.append(("take", "cover"))
        flanked = [
            self._words.name(member)
            for member, point in ours.items()
            if terrain.cover(point, start) and not terrain.cover(point, end) and terrain.sight.sees(end, point)
        ]
        if flanked:
            gains.append(("flank", listed(flanked)))
        return gains
