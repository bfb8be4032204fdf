"""What the party has just seen others do, kept for the trails on the map and for the replay.

It is noted as it happens, and only as far as it was seen. So nothing that is drawn from it can give anything away.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from wildlands.core.grid.points import Point
from wildlands.game.log.lines import Line
from wildlands.sim import events
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.events import Event
from wildlands.sim.world import World

_MOST_BEATS = 200  # A fallen party can only watch, for any number of turns.


class Witnessed(NamedTuple):
    """What the party saw of one command, and whom it had in view just before and just after."""

    events: list[Event]
    lines: list[Line]
    before: set[Entity]
    after: set[Entity]
    party: list[Entity]


class Shot(NamedTuple):
    """The line of an attack or a throw, from a place that the party knows."""

    by: Entity
    start: Point
    end: Point


class Harm(NamedTuple):
    """Damage to someone, and where they took it."""

    victim: Entity
    point: Point
    amount: int


@dataclass
class Beat:
    """One thing that someone did: a walk, an act, or a walk and what it set off."""

    round: int
    places: dict[Entity, Point]  # of everyone who was up and in view
    actor: Entity | None = None  # if they were in view
    walker: Entity | None = None
    path: list[Point] = field(default_factory=list)  # the tiles of the walk that were seen, from the first
    came_into_view: bool = False
    left_view: bool = False
    shots: list[Shot] = field(default_factory=list)
    area: list[Point] = field(default_factory=list)  # of an ability or a blast, seen or not
    harm: list[Harm] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Recap:
    """The beats of the player's last command, and those of the last time that the others were seen to act."""

    def __init__(self) -> None:
        self.own: list[Beat] = []
        self.theirs: list[Beat] = []
        self.is_answered = True  # the player has given a command since `theirs`
        self._others_are_acting = False

    def begin_command(self) -> None:
        """Is told that what follows comes of a command of the player's."""
        self.own = []
        self.is_answered = True
        self._others_are_acting = False

    def begin_others(self) -> None:
        """Is told that what follows is somebody else's doing."""
        self._others_are_acting = True

    def add(self, world: World, seen: Witnessed) -> None:
        """Notes what was seen of one command. At peace, only violence is worth noting."""
        beat = Beat(world.clock.round, places={})
        for event in seen.events:
            _note(world, seen, event, beat)
        is_violent = beat.shots or beat.harm
        if not (is_violent or (world.clock.fighting and (beat.path or seen.lines))):
            return
        beat.lines = seen.lines
        if self._others_are_acting and self.is_answered:
            self.theirs = []
            self.is_answered = False
        beats = self.theirs if self._others_are_acting else self.own
        if beats and _walks_on(beats[-1], beat):
            walked = beats.pop()
            beat.path = [*walked.path[:-1], *beat.path]
            beat.came_into_view = walked.came_into_view
        # Whoever falls in a beat is still shown in it, to be seen taking the blow.
        beat.places = {person: world.where(person) for person in seen.after if world.is_up(person)}
        beat.places.update((harm.victim, harm.point) for harm in beat.harm)
        beats.append(beat)
        del beats[:-_MOST_BEATS]


def _walks_on(last: Beat, beat: Beat) -> bool:
    was_only_a_walk = not (last.lines or last.harm or last.left_view)
    return was_only_a_walk and beat.walker is not None and beat.walker == last.walker


def _note(world: World, seen: Witnessed, event: Event, beat: Beat) -> None:
    match event:
        case events.WoundUp(tiles=tiles) | events.UsedAbility(tiles=tiles) | events.WentOff(area=tiles):
            beat.area += tiles
    if not isinstance(event, events.ActorEvent) or event.actor not in world:
        return
    if beat.actor is None and event.actor in seen.after:
        beat.actor = event.actor
    match event:
        case events.Moved(actor) if beat.walker in (None, actor):
            _note_step(world, seen, event, beat)
        case events.Hurt(victim, damage=amount) | events.Bled(victim, amount) if amount:
            if point := _place_of(world, seen, victim):
                beat.harm.append(Harm(victim, point, amount))
        case _:
            end = _aim_of(world, seen, event)
            start = _place_of(world, seen, event.actor) if end else None
            if start and end and start != end:
                beat.shots.append(Shot(event.actor, start, end))


def _note_step(world: World, seen: Witnessed, step: events.Moved, beat: Beat) -> None:
    if beat.walker is None:
        beat.walker = step.actor
        beat.came_into_view = step.actor not in seen.before
        beat.left_view = step.actor not in seen.after
        if not beat.came_into_view:
            beat.path.append(step.start)
    if not beat.left_view:
        beat.path.append(step.end)


def _aim_of(world: World, seen: Witnessed, event: Event) -> Point | None:
    match event:
        case events.Attacked(target=target) | events.UsedAbility(target=int(target)):
            return _place_of(world, seen, target)
        case events.Threw(point=point) | events.Sprayed(point=point) | events.AttackedTile(point=point):
            return point
    return None


def _place_of(world: World, seen: Witnessed, person: Entity) -> Point | None:
    """Returns where someone is, if the party can see that, or has them marked on that very tile."""
    if person not in world:
        return None
    point = world.where(person)
    if person in seen.after:
        return point
    contacts = (world.get(member, Awareness).contacts.get(person) for member in seen.party)
    return point if any(contact and contact.exact and contact.point == point for contact in contacts) else None
