"""Tells news of the enemy from what the party knew already, so that each thing is said once, and not by each of it."""

from wildlands.core.grid.points import octant
from wildlands.game.log.lines import Line, Series, sentence
from wildlands.game.log_memory import LogMemory
from wildlands.game.view import knowledge
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.events import Event, Heard, Noticed
from wildlands.sim.party import members
from wildlands.sim.world import World


class Sightings:
    """Sets events against what the party knew of its enemies before them."""

    def __init__(self, world: World, memory: LogMemory) -> None:
        self._world = world
        self._memory = memory

    def only_news(self, happened: list[Event], party: list[Entity], in_view_before: set[Entity]) -> list[Event]:
        """Leaves out each sighting and sound that changes nothing for the party as a whole."""
        news = []
        has_heard = False
        for event in happened:
            if isinstance(event, Heard) and event.actor in party:
                if has_heard or not self._is_marked(event):
                    continue
                has_heard = True
                if self._repeats_the_last_sound(event):
                    continue
            if not (isinstance(event, Noticed) and self._is_old(event, party, in_view_before)):
                news.append(event)
        return news

    def _is_old(self, sighting: Noticed, party: list[Entity], in_view_before: set[Entity]) -> bool:
        if sighting.actor in party:
            return sighting.other in in_view_before
        return sighting.other in party and sighting.actor in self._memory.alert

    def _is_marked(self, sound: Heard) -> bool:
        """A sound leaves no mark on the map if another of the party knows better where that enemy is."""
        contacts = knowledge.contacts(self._world).values()
        return any(contact.point == sound.point and not contact.seen for contact in contacts)

    def _repeats_the_last_sound(self, sound: Heard) -> bool:
        world = self._world
        last = self._memory.last_sound
        self._memory.last_sound = world.clock.round, octant(world.where(sound.actor), sound.point)
        return self._memory.last_sound == last

    def note(self, in_view: set[Entity]) -> None:
        """Remembers how things stand now."""
        world = self._world
        self._memory.placed = sorted({enemy for enemy, contact in members.contacts(world) if contact.exact})
        minds = [(person, world.find(person, Awareness)) for person in in_view] if world.clock.fighting else []
        self._memory.alert = sorted(person for person, mind in minds if mind and mind.alertness == "alert")

    def update(self, party: list[Entity], in_view_before: set[Entity], in_view: set[Entity]) -> list[Line]:
        """Does as `note` does. Returns a line for each enemy out of sight whose place is no longer known."""
        world = self._world
        placed_before = set(self._memory.placed)
        self.note(in_view)
        lost = placed_before.difference(self._memory.placed, in_view_before, in_view)
        if not lost or not any(map(world.is_up, party)):
            return []
        names = [world.definite_name(enemy) for enemy in sorted(lost) if enemy in world]
        opening = "You lose track of"
        return [Line(sentence(opening, name), series=Series(f"{opening} ", name, ".")) for name in names]
