"""Taking back a step, a change of stance, or points that were spent.

Only what told the player nothing can be taken back. So undoing is never a way to scout, or to roll again.
`Undo` is a command like any other, and a recording holds it. A save holds none of this: opening one makes all final.
"""

from typing import NamedTuple

import msgspec

from wildlands.campaign.events import Learned
from wildlands.campaign.journey import Journey
from wildlands.campaign.orders import Pick, Raise
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Mask, Point
from wildlands.game.view import knowledge
from wildlands.sim.commands import Command, Step, TakeStance
from wildlands.sim.components import Awareness, Component, Dragging, Entity, Mine, Position, Script, Spotted
from wildlands.sim.events import Clambered, Event, Moved, StatusEnded, TookStance
from wildlands.sim.ruleset import Refused
from wildlands.sim.terrain import Kinds
from wildlands.sim.world import World

MOVEMENT = (Step, TakeStance)
SPENDING = (Raise, Pick)
_UNEVENTFUL = (Moved, Clambered, TookStance, StatusEnded, Learned)
_CHANGED_BY_A_PASSER_BY = (Awareness, Mine, Script)

_NOTHING = "There is nothing to take back."
_AT_PEACE = "Only a step in a fight can be taken back. Here you can walk back for nothing."
# One message serves for dice and for new ground, so that it does not tell of a roll by someone who is hidden.
_FINAL = "That stands: it brought new ground into view, or something may have come of it."

Packed = dict[type[Component], bytes]


class Undo(Command, frozen=True):
    """Takes back the player's last command."""

    stored_as = "Undo"


class _Traces(NamedTuple):
    """What a command must leave as it found it, if it is to be taken back."""

    turn: tuple[int, int, bool]
    contacts: dict[Entity, Point]
    spotted: int
    campaign: bytes


class _Moment(NamedTuple):
    """How things stood just before a command. It holds only the little that such a command can change."""

    command: Command
    world: World
    traces: _Traces
    chart: Kinds
    dice: dict[str, bytes]
    movers: dict[Entity, Packed]  # all of their components
    bystanders: list[tuple[Entity, type[Component], bytes]]


class History:
    """The player's latest commands, as far back as they can be undone."""

    def __init__(self) -> None:
        self._moments: list[_Moment] = []
        self._pending: _Moment | None = None
        self._why_not = _NOTHING
        # These two are what the party has had in view since anything else happened. Seeing it again is no news.
        self._ground_seen: Mask | None = None
        self._people_seen: set[Entity] = set()

    @property
    def has_spending(self) -> bool:
        """Whether the next thing to be undone is a choice on the character sheet."""
        return bool(self._moments) and isinstance(self._moments[-1].command, SPENDING)

    def forget(self) -> None:
        """Makes all that has been done final."""
        self._moments.clear()
        self._pending = None
        self._why_not = _NOTHING
        self._ground_seen = None
        self._people_seen = set()

    def before(self, command: Command, world: World, journey: Journey | None, known: set[Entity]) -> None:
        """Notes how things stand, if the command is of a kind that can be undone. `known` is who is in view."""
        is_a_move = isinstance(command, MOVEMENT)
        if not (isinstance(command, SPENDING) or (is_a_move and world.clock.fighting)):
            self.forget()
            self._why_not = _AT_PEACE if is_a_move else _NOTHING
            return
        ground = knowledge.ground_in_plain_sight(world)
        self._ground_seen = ground if self._ground_seen is None else ground | self._ground_seen
        self._people_seen |= known
        self._pending = _moment(command, world, journey)

    def note(self, happened: list[Event]) -> None:
        """Hears all that comes of the command, whether the player sees it or not."""
        if self._pending and not all(isinstance(event, _UNEVENTFUL) for event in happened):
            self._make_final()

    def after(self, world: World, journey: Journey | None, known: set[Entity]) -> None:
        """Keeps what `before` noted, unless the command has rolled dice or revealed something."""
        moment = self._pending
        if moment is None:
            return
        is_unchanged = world is moment.world and _traces(world, journey) == moment.traces
        if is_unchanged and not _has_rolled(world, moment.dice) and not self._has_revealed(moment, known):
            self._moments.append(moment)
            self._pending = None
        else:
            self._make_final()

    def _has_revealed(self, moment: _Moment, known: set[Entity]) -> bool:
        world = moment.world
        if not known <= self._people_seen or (world.chart != moment.chart).any():
            return True
        assert self._ground_seen is not None
        return bool((knowledge.ground_in_plain_sight(world) & ~self._ground_seen).any())

    def _make_final(self) -> None:
        self._moments.clear()
        self._pending = None
        self._why_not = _FINAL

    def require_something(self) -> None:
        """Raises `Refused` if nothing can be undone."""
        if not self._moments:
            raise Refused(self._why_not)

    def take_back(self) -> Command:
        """Puts the world back as it was before the last command, and returns that command."""
        moment = self._moments.pop()
        world = moment.world
        for entity, packed in moment.movers.items():
            for component in world.components(entity):
                if type(component) not in packed:
                    world.detach(entity, type(component))
            for kind, raw in packed.items():
                _put_back(world, entity, kind, raw)
        for entity, kind, raw in moment.bystanders:
            _put_back(world, entity, kind, raw)
        for stream in world.streams.keys() - moment.dice.keys():
            del world.streams[stream]
        return moment.command


def _moment(command: Command, world: World, journey: Journey | None) -> _Moment:
    pack = msgspec.msgpack.encode
    movers = {
        entity: {type(part): pack(part) for part in world.components(entity)} for entity in _movers(command, world)
    }
    bystanders: list[tuple[Entity, type[Component], bytes]] = []
    for kind in _CHANGED_BY_A_PASSER_BY:
        bystanders += [(entity, kind, pack(part)) for entity, part in world.each(kind)]
    dice = {name: stream.state for name, stream in world.streams.items()}
    return _Moment(command, world, _traces(world, journey), world.chart.copy(), dice, movers, bystanders)


def _movers(command: Command, world: World) -> list[Entity]:
    """Returns everyone whom the command may change. A step may change places with a friend, or drag a body."""
    if isinstance(command, SPENDING):
        return knowledge.party(world)
    me = knowledge.leader(world)
    dragging = world.find(me, Dragging)
    near = world.near(world.where(me), radius=2)  # A vault crosses two tiles.
    return [*near, dragging.body] if dragging else near


def _traces(world: World, journey: Journey | None) -> _Traces:
    clock = world.clock
    contacts = {enemy: contact.point for enemy, contact in knowledge.contacts(world).items()}
    campaign = b""
    if journey:
        campaign = msgspec.msgpack.encode((journey.campaign.draws, journey.campaign.location))
    return _Traces((clock.round, clock.turn, clock.fighting), contacts, len(world.each(Spotted)), campaign)


def _has_rolled(world: World, states: dict[str, bytes]) -> bool:
    """A stream may have been opened for a sure thing, which draws nothing from it."""
    for name, stream in world.streams.items():
        before = states.get(name) or Dice(world.seed, name).state
        if stream.state != before:
            return True
    return False


def _put_back(world: World, entity: Entity, kind: type[Component], raw: bytes) -> None:
    present = world.find(entity, kind)
    if present is not None and msgspec.msgpack.encode(present) == raw:
        return
    component = msgspec.msgpack.decode(raw, type=kind)
    if isinstance(component, Position):
        world.move(entity, component.point)
    else:
        world.attach(entity, component)
