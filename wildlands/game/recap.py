"""What the party has just seen others do, kept for the trails on the map and for the replay.

It is noted as it happens, and only as far as it was seen. So nothing that is drawn from it can give anything away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wildlands.core.grid.points import Point
from wildlands.game.log.lines import Line
from wildlands.sim import events
from wildlands.sim.components import Awareness, Entity, Fuse, Spotted
from wildlands.sim.events import Event
from wildlands.sim.world import World

_MOST_BEATS = 200  # A fallen party can only watch, for any number of turns.
# What may happen along the way, and still leave it one walk.
_IN_PASSING = (
    events.Moved,
    events.Clambered,
    events.WorkedDoor,
    events.TookStance,
    events.Noticed,
    events.Heard,
    events.FoundMine,
    events.Stirred,
    events.Shouted,
)


class Witnessed(NamedTuple):
    """What the party saw of one command, and whom it had in view just before and just after."""

    events: list[Event]
    lines: list[Line]
    before: set[Entity]
    after: set[Entity]
    party: list[Entity]
    landings: Sequence[Event] = ()  # the deeds of the unseen that landed on ground in view, or marked it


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
    is_spotted: bool = False  # and the lines say so
    left_view: bool = False
    is_alert: bool = False  # the walker
    shots: list[Shot] = field(default_factory=list)
    area: list[Point] = field(default_factory=list)  # of an ability, a throw or a blast, seen or not
    wound_up: str | None = None  # the ability that marked the area, if it has yet to land
    things: list[Entity] = field(default_factory=list)  # the bodies, heaps and devices that were known by then
    fuses: list[Point] = field(default_factory=list)  # They are gone once they go off.
    harm: list[Harm] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Recap:
    """The beats of the player's last command, and those of the last time that the others were seen to act."""

    def __init__(self) -> None:
        self.own: list[Beat] = []
        self.theirs: list[Beat] = []
        self.is_answered = True  # the player has given a command since `theirs`
        self._others_are_acting = False
        self.walk: Beat | None = None  # someone else's, that may yet go on

    def begin_command(self) -> None:
        """Is told that what follows comes of a command of the player's."""
        self.own = []
        self.walk = None
        self.is_answered = True
        self._others_are_acting = False

    def begin_others(self) -> None:
        """Is told that what follows is somebody else's doing."""
        self._others_are_acting = True

    def resume(self, walk: Beat) -> None:
        """Takes up a walk that was going on when the game was saved."""
        self.theirs = [walk]
        self.walk = walk
        self.is_answered = False

    def end_walk(self) -> list[Beat]:
        """Returns the walk that was going on, if there was one. Any further step begins another."""
        ended = [self.walk] if self.walk else []
        self.walk = None
        return ended

    def add(self, world: World, seen: Witnessed) -> list[Beat]:
        """Notes what was seen of one command, and returns the walks that it ends. At peace, only violence is noted."""
        beat = Beat(world.clock.round, places={})
        for event in seen.landings:
            _note_area(event, beat)
        for event in seen.events:
            _note(world, seen, event, beat)
        is_violent = beat.shots or beat.harm
        if not (is_violent or (world.clock.fighting and (beat.path or seen.lines))):
            return []
        beat.lines = list(seen.lines)
        _note_scene(world, seen, beat)
        if _lands_as_a_turn_begins(seen):
            self.begin_others()
        if self._others_are_acting and self.is_answered:
            self.theirs = []
            self.is_answered = False
        beats = self.theirs if self._others_are_acting else self.own
        is_in_passing = not seen.landings and all(isinstance(event, _IN_PASSING) for event in seen.events)
        ended = []
        if self.walk and (beat.walker == self.walk.walker or (beat.walker is None and is_in_passing)):
            _carry_on(beats.pop(), beat)
        else:
            ended += self.end_walk()
        beats.append(beat)
        del beats[:-_MOST_BEATS]
        self.walk = beat if self._others_are_acting and beat.walker is not None else None
        if not is_in_passing:
            ended += self.end_walk()
        return ended


def _lands_as_a_turn_begins(seen: Witnessed) -> bool:
    """A wind-up or a fuse lands within the command that ends the turn before, which may be the player's."""
    kinds = {type(event) for event in seen.events}
    is_a_fuse = events.WentOff in kinds and not kinds & {events.Threw, events.Moved, events.AttackedTile}
    is_an_ability = any(isinstance(each, events.UsedAbility) and each.actor not in seen.party for each in seen.events)
    return is_a_fuse or is_an_ability or bool(seen.landings)


def _carry_on(walked: Beat, beat: Beat) -> None:
    """Makes a beat the whole of the walk so far."""
    if beat.walker is None:
        beat.walker = walked.walker
        beat.left_view = walked.left_view
    is_unbroken = beat.path[:1] == walked.path[-1:]
    beat.path = [*walked.path, *(beat.path[1:] if is_unbroken else beat.path)]
    beat.actor = walked.actor or beat.actor
    beat.came_into_view = walked.came_into_view
    beat.is_spotted |= walked.is_spotted
    beat.is_alert |= walked.is_alert
    beat.lines = [*walked.lines, *beat.lines]


def _note_scene(world: World, seen: Witnessed, beat: Beat) -> None:
    # Whoever falls in a beat is still shown in it, to be seen taking the blow.
    beat.places = {person: world.where(person) for person in sorted(seen.after) if world.is_up(person)}
    beat.places.update((harm.victim, harm.point) for harm in beat.harm)
    beat.things = [thing for thing, _ in world.each(Spotted)]
    beat.fuses = [world.where(bomb) for bomb, _ in world.each(Fuse) if bomb in beat.things]


def _note_area(event: Event, beat: Beat) -> None:
    match event:
        case events.WoundUp(ability=ability, tiles=tiles):
            beat.area += tiles
            beat.wound_up = ability
        case events.UsedAbility(tiles=tiles) | events.WentOff(area=tiles):
            beat.area += tiles
        case events.Threw(point=point):
            beat.area.append(point)


def _note(world: World, seen: Witnessed, event: Event, beat: Beat) -> None:
    _note_area(event, beat)
    if not isinstance(event, events.ActorEvent) or event.actor not in world:
        return
    if beat.actor is None and event.actor in seen.after:
        beat.actor = event.actor
    match event:
        case events.Moved(actor) if beat.walker in (None, actor):
            _note_step(world, seen, event, beat)
        case events.Noticed(actor, other) if actor in seen.party and other == beat.walker:
            beat.is_spotted = True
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
        beat.is_alert = not beat.left_view and world.get(step.actor, Awareness).alertness == "alert"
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
