"""The player's people as a body: how each one stands, and the order of turns as far as the party knows it."""

from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from wildlands.content.kinds.arts import ADVANTAGE
from wildlands.core.grid.points import Point, offset, points_of
from wildlands.game.view.remembered_enemies import charted_terrain
from wildlands.sim.components import (
    ActionPoints,
    Actor,
    Entity,
    Follower,
    Fuse,
    Identity,
    Label,
    StandingOrder,
    State,
    WindUp,
)
from wildlands.sim.party import members, standing_orders, together
from wildlands.sim.rows import Status
from wildlands.sim.systems import action_points, grapples, reactions, rounds
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import UNCHARTED, World

Duty = Literal["follow", "hold", "ambush", "hide", "target"]

_ABSENT = ("dead", "gone", "bound")


class Soldier(NamedTuple):
    """One line of the roster."""

    id: Entity
    name: str
    glyph: str
    state: State
    status: Status
    points: int  # the AP in hand, or those that they would have if the player switched to them
    threshold: int | None  # in percent. It is None under rules that have no reaction fire
    holds_fire: bool
    watching: bool
    is_held: bool  # in a grapple that they are losing
    commanded: bool  # whether the player plays their turns in a fight
    order: Duty | None
    post: Point | None
    target: str  # the name of the enemy whom they were told to attack


class Turn(NamedTuple):
    """One place in the order of turns."""

    id: Entity
    name: str
    letter: str  # of an enemy's label
    whose: Literal["yours", "friend", "enemy"]
    in_view: bool
    is_now: bool
    is_next_round: bool


class Squad:
    """Answers for the party as a whole. `known` holds everyone whom it has in view."""

    def __init__(self, world: World, me: Entity, party: list[Entity], known: set[Entity]) -> None:
        self._world = world
        self._me = me
        self._party = party
        self._known = known
        self.is_as_one = together.is_as_one(world)

    @cached_property
    def roster(self) -> list[Soldier]:
        """Everyone of the party who is alive, free and here, in an order that never changes."""
        present = [person for person in self._party if self._world.get(person, Actor).state not in _ABSENT]
        return [self.member(person) for person in present]

    def member(self, person: Entity) -> Soldier:
        """Describes one of the party."""
        world = self._world
        budget = world.get(person, ActionPoints)
        follower = world.find(person, Follower)
        order = world.find(person, StandingOrder)
        return Soldier(
            id=person,
            name=world.get(person, Identity).name,
            glyph="@" if person == self._me else world.get(person, Identity).glyph.lower(),
            state=world.get(person, Actor).state,
            status=world.rules.status(world, person),
            points=self._points(person),
            threshold=self.threshold(person),
            holds_fire=budget.holds_fire,
            watching=budget.watch is not None,
            is_held=ADVANTAGE[grapples.hold_of(world, person)] < 0,
            commanded=follower is None or follower.commanded,
            order=_duty(order) if order else None,
            post=order.post if order else None,
            target=self._target_of(order),
        )

    def _target_of(self, order: StandingOrder | None) -> str:
        """The story may have taken the target off the map since the last act."""
        if order is None or order.target is None or order.target not in self._world:
            return ""
        return self._world.name_of(order.target)

    def threshold(self, person: Entity) -> int | None:
        """The least chance, in percent, on which someone reacts. It is None if the rules have no reaction fire."""
        if self._world.rules.fieldcraft is None:
            return None
        return round(100 * standing_orders.threshold(self._world, person))

    def _points(self, person: Entity) -> int:
        world = self._world
        if not world.clock.fighting:
            return world.rules.allowance(world, person).points
        has_begun = person == rounds.current(world) or person in world.clock.paused
        if person in self.at_hand and not has_begun:
            return self.points_next_turn(person)
        return world.get(person, ActionPoints).points

    def points_next_turn(self, person: Entity) -> int:
        """The AP that someone's next turn would begin with, as things stand."""
        return action_points.next_turns_points(self._world, person)

    @cached_property
    def turns(self) -> list[Turn]:
        """One whole cycle of turns, from the present one. Bystanders are left out, and so is any unknown enemy."""
        world = self._world
        clock = world.clock
        if not clock.fighting:
            return []
        placed = {enemy for enemy, contact in members.contacts(world) if contact.exact}
        listed = {*self._known, *placed}
        side = world.get(self._me, Actor).side
        turns = []
        for place, person in enumerate(clock.order):
            if person not in listed or not world.is_up(person):
                continue
            actor = world.get(person, Actor)
            if actor.side != side and not world.hostile(self._me, person):
                continue
            turn = Turn(
                id=person,
                name=world.name_of(person),
                letter=_letter(world, person),
                whose=_whose(actor, side),
                in_view=person in self._known,
                # That someone out of sight is moving just now is not known.
                is_now=place == clock.turn and person in self._known,
                is_next_round=place < clock.turn,
            )
            turns.append(turn)
        return sorted(turns, key=lambda turn: turn.is_next_round)

    @cached_property
    def to_come(self) -> list[Turn]:
        """The known turns that are still to come in this round, after the present one."""
        return [turn for turn in self.turns if not turn.is_next_round and not turn.is_now]

    @cached_property
    def at_hand(self) -> list[Entity]:
        """Those whose turns come together with the present one, and so may act in any order. `me` is among them."""
        if rounds.current(self._world) != self._me:
            return []
        run = takewhile(lambda turn: turn.whose == "yours" and not turn.is_next_round, self.turns)
        return [turn.id for turn in run]

    def sets_off(self, person: Entity) -> bool:
        """Whether beginning someone's turn now would set off a fuse of theirs, or land what they have wound up."""
        world = self._world
        if person in world.clock.paused:
            return False
        is_due = any(fuse.owner == person and fuse.rounds <= 1 for _, fuse in world.each(Fuse))
        return is_due or world.find(person, WindUp) is not None

    @cached_property
    def _charted(self) -> Terrain:
        return charted_terrain(self._world)

    def ground_watched(self, post: Point, toward: Point | None) -> list[Point]:
        """The known tiles that someone at a post would see, in the arc toward a point or else all round."""
        seen = points_of(self._charted.sight.field(post) & (self._world.chart != UNCHARTED))
        if toward is None:
            return seen
        direction = offset(post, toward)
        return [point for point in seen if reactions.in_arc(direction, post, point)]


def _letter(world: World, person: Entity) -> str:
    label = world.find(person, Label)
    return label.tag if label else world.get(person, Identity).glyph.upper()


def _whose(actor: Actor, side: str) -> Literal["yours", "friend", "enemy"]:
    if actor.controlled:
        return "yours"
    return "friend" if actor.side == side else "enemy"


def _duty(order: StandingOrder) -> Duty:
    return "ambush" if order.kind == "hold" and order.toward else order.kind
