"""What the others were last seen to do: as lines on the map, and in words."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from wildlands.core.grammar import capital, counted, listed
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.game.recap import Beat, Recap, Shot
from wildlands.sim.components import Entity
from wildlands.sim.world import World

_CLEARLY = 2  # tiles nearer or further, for a walk to count as an advance or a retreat


class Damage(NamedTuple):
    """All the damage that one person has just taken."""

    victim: Entity
    point: Point
    amount: int


class Trails:
    """It reads only the recap, which holds nothing that the party did not see."""

    def __init__(self, world: World, recap: Recap, party: list[Entity]) -> None:
        self._world = world
        self._recap = recap
        self._party = party
        self.beats = recap.theirs  # of the others' last turn

    @cached_property
    def _fresh(self) -> list[Beat]:
        """Trails fade when the fight ends, or when a whole round has passed with nothing to replace them."""
        clock = self._world.clock
        are_fresh = clock.fighting and self.beats and clock.round - self.beats[-1].round <= 1
        return self.beats if are_fresh else []

    @property
    def is_news(self) -> bool:
        """Says whether the others have been seen to act since the player's last command."""
        return not self._recap.is_answered

    @property
    def walks(self) -> list[Beat]:
        """The walks of those who are not of the party."""
        return [beat for beat in self._fresh if beat.path and beat.walker not in self._party]

    @property
    def shots(self) -> list[Shot]:
        """The attacks of those who are not of the party, with any that the player's last command drew."""
        beats = [*self._fresh, *self._recap.own]
        return [shot for beat in beats for shot in beat.shots if shot.by not in self._party]

    @property
    def last_attacker_at(self) -> Point | None:
        """Where the latest attack came from, while that is news. The camera tries to keep it in view."""
        shots = self.shots if self.is_news else []
        return shots[-1].start if shots else None

    @cached_property
    def damage(self) -> list[Damage]:
        """What has been taken since just before the player's last command."""
        recap = self._recap
        return self.damage_in(recap.own if recap.is_answered else [*recap.own, *recap.theirs])

    def damage_in(self, beats: list[Beat]) -> list[Damage]:
        """Adds up the damage in these beats, and gives it where each victim was last seen in them."""
        totals = Counter[Entity]()
        places: dict[Entity, Point] = {}
        for beat in beats:
            places |= beat.places
            for harm in beat.harm:
                totals[harm.victim] += harm.amount
        return [Damage(victim, places[victim], amount) for victim, amount in totals.items()]

    def is_present(self, person: Entity) -> bool:
        """Says whether someone in a beat is still on this map, and so can be described."""
        return person in self._world

    def walk_in_words(self, beat: Beat) -> str:
        """Returns a sentence for a beat's walk, with what it gained the walker. It is empty if there was none."""
        if not beat.path or beat.walker is None or beat.walker not in self._world:
            return ""
        start, end = beat.path[0], beat.path[-1]
        deeds = ["comes into view"] if beat.came_into_view else []
        if start != end:
            deeds.append(f"moves {counted(distance(start, end), 'tile')} {COMPASS[octant(start, end)]}")
        if beat.left_view:
            deeds.append("goes out of sight")
        elif start != end and beat.walker not in self._party:
            deeds += self._gains(beat, start, end)
        return f"{capital(self._world.definite_name(beat.walker))} {listed(deeds or ['moves about'])}."

    def _gains(self, beat: Beat, start: Point, end: Point) -> list[str]:
        """Says how a walk changed things between the walker and the party, as they stood then."""
        world = self._world
        terrain = world.terrain
        ours = {member: beat.places[member] for member in self._party if member in beat.places}
        if not ours or beat.walker is None or not world.hostile(self._party[0], beat.walker):
            return []
        nearest = min(ours.values(), key=lambda point: distance(end, point))
        gains = []
        closer_by = distance(start, nearest) - distance(end, nearest)
        if closer_by >= _CLEARLY:
            gains.append("closes in")
        elif closer_by <= -_CLEARLY:
            gains.append("falls back")
        if distance(end, nearest) > 1 and terrain.cover(end, nearest) > terrain.cover(start, nearest):
            gains.append("takes cover")
        for member, point in ours.items():
            if terrain.cover(point, start) and not terrain.cover(point, end) and terrain.sight.sees(end, point):
                gains.append(f"flanks {world.definite_name(member)}")
        return gains
