"""What each of the party has been told to do by themselves, and how good a shot must be for them to react."""

from collections.abc import Sequence

from wildlands.core.grid.points import Point, octant, offset
from wildlands.sim.commands import Instruct, SetThreshold
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Entity, StandingOrder, Threshold
from wildlands.sim.events import Attacked, Event, Moved
from wildlands.sim.party import members, together
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm
from wildlands.sim.world import UNCHARTED, World


def threshold(world: World, person: Entity) -> float:
    """The least chance to hit on which someone spends held AP."""
    if chosen := world.find(person, Threshold):
        return chosen.percent / 100
    return world.tuning.party_reaction if members.belongs(world, person) else world.tuning.least_reaction


def set_threshold(world: World, actor: Entity, command: SetThreshold) -> Act:
    """Sets the threshold of any one of the party. They are then no longer holding their fire."""
    members.require(world, command.person)
    if world.rules.fieldcraft is None:
        raise Refused("These rules have no reaction fire.")
    if not 1 <= command.percent <= 100:
        raise Refused("A threshold is a chance to hit, from 1% to 100%.")

    def run() -> None:
        world.attach(command.person, Threshold(command.percent))
        world.get(command.person, ActionPoints).holds_fire = False

    return Act(Price(), run)


def instruct(world: World, actor: Entity, command: Instruct) -> Act:
    """Gives one of the party a standing order. If the player commands them, the party then moves as one."""
    person = command.person
    members.require(world, person)
    if person == actor:
        raise Refused("This turn is theirs, and you are playing it.")
    is_commanded = world.get(person, Actor).controlled
    if is_commanded and command.kind == "target":
        raise Refused("You choose their targets yourself, on their turn.")
    if is_commanded:
        together.require_quiet(world)
    order = _order_for(world, command)

    def run() -> None:
        if order:
            world.attach(person, order)
        else:
            world.detach(person, StandingOrder)
        memory = world.get(person, AiMemory)
        memory.path = []
        memory.planned = ()
        memory.orders = None
        if command.target is not None:
            _point_out(world, person, command.target)
        if is_commanded:
            together.take_the_lead(world, actor)

    return Act(Price(), run)


def _order_for(world: World, command: Instruct) -> StandingOrder | None:
    if command.kind is None:
        return None
    if command.kind == "follow":
        return StandingOrder("follow")
    if command.kind == "target":
        if not any(enemy == command.target and contact.seen for enemy, contact in members.contacts(world)):
            raise Refused("Choose an enemy who is in view.")
        return StandingOrder("target", target=command.target)
    post = command.post or world.where(command.person)
    _require_room(world, command.person, post)
    if command.toward == post:
        raise Refused("Choose a direction to watch.")
    return StandingOrder(command.kind, post, command.toward)


def _require_room(world: World, person: Entity, post: Point) -> None:
    """Goes by the party's chart, so that a refusal tells nothing of ground that has not been seen."""
    x, y = post
    if post == world.where(person):
        return
    if not world.terrain.holds(post) or world.chart[y, x] == UNCHARTED:
        raise Refused("You have not seen that ground.")
    tile = world.terrain.palette.tiles[world.chart[y, x]]
    if tile.solid or not tile.passable:
        raise Refused("Nobody can stand there.")
    if any(order.post == post and other != person and world.is_up(other) for other, order in world.each(StandingOrder)):
        raise Refused("Someone else is posted there.")


def _point_out(world: World, person: Entity, target: Entity) -> None:
    sighting = {enemy: contact for enemy, contact in members.contacts(world) if enemy == target and contact.seen}
    alarm.tell(world, person, sighting)


def in_force(world: World, person: Entity) -> StandingOrder | None:
    """The order that someone is acting on. Orders lapse while there is nobody left standing who could change them."""
    order = world.find(person, StandingOrder)
    if order is None or not members.belongs(world, person) or not members.commanded(world):
        return None
    if world.get(person, Actor).controlled and not together.is_led(world, person):
        return None
    return order


def is_posted(world: World, person: Entity) -> bool:
    """Whether someone has been told to keep to one tile, and so is not going with the rest."""
    order = world.find(person, StandingOrder)
    return order is not None and order.post is not None


def lies_low(world: World, person: Entity) -> bool:
    """Whether someone is under orders to stay hidden, and so does not react."""
    order = in_force(world, person)
    return order is not None and order.kind == "hide"


def face_the_approach(world: World, person: Entity, order: StandingOrder) -> None:
    """Turns someone who is at their post toward what they were told to watch."""
    if order.toward and order.post == world.where(person):
        world.get(person, Actor).facing = octant(world.where(person), order.toward)


def spring_ambushes(world: World) -> None:
    """Those who lie in wait begin a fight already watching, with the AP that they have saved up while waiting."""
    for person, order in world.each(StandingOrder):
        if order.toward and world.is_up(person) and order.post == world.where(person):
            budget = world.get(person, ActionPoints)
            budget.watch = offset(world.where(person), order.toward)
            budget.points = min(budget.points, world.rules.allowance(world, person).points)


def respond_to(world: World, happened: Sequence[Event]) -> None:
    """Ends the orders that have been overtaken: the target is out, or the player has taken that person in hand."""
    for person, order in world.each(StandingOrder):
        if order.target is not None:
            is_over = not (world.is_up(order.target) and world.hostile(person, order.target))
        else:
            is_played = world.get(person, Actor).controlled and not together.is_led(world, person)
            is_over = is_played and any(
                isinstance(event, Moved | Attacked) and event.actor == person for event in happened
            )
        if is_over:
            world.detach(person, StandingOrder)
        else:
            face_the_approach(world, person, order)
