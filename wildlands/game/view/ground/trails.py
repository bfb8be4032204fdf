"""What the others were last seen to do: as lines on the map, and in words."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from wildlands.core.grid.points import Point
from wildlands.game.log.walks import Walks
from wildlands.game.recap import Beat, Recap, Shot
from wildlands.sim.components import Entity
from wildlands.sim.world import World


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
    def _news(self) -> list[Beat]:
        return self._fresh if self.is_news else []

    @property
    def struck(self) -> list[Point]:
        """The tiles that a throw, a blast or an ability has covered, while that is news. Some may be out of sight."""
        return [point for beat in self._news for point in beat.area]

    @property
    def places(self) -> list[Point]:
        """Where people were hurt, attacked from, and walked to, while that is news. The latest of each come first."""
        beats = self._news[::-1]
        places = [harm.point for beat in beats for harm in beat.harm]
        places += [shot.start for beat in beats for shot in beat.shots if shot.by not in self._party]
        places += [beat.path[-1] for beat in beats if beat.path]
        return places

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
        return Walks(self._world, self._party).in_full(beat)
