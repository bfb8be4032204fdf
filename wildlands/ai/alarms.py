"""Running to ring an alarm."""

from collections.abc import Iterator

from wildlands.ai.walking import can_get_away, occupied_tiles
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Point, distance, neighbours
from wildlands.core.grid.ways import direction_of
from wildlands.sim.commands import Command, EndTurn, RingAlarm, Step, TakeStance
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Grip, Wired
from wildlands.sim.stealth import devices, security
from wildlands.sim.world import World


def candidate_commands(world: World, actor: Entity) -> Iterator[Command]:
    """Yields the way to an alarm and the ringing of it, for the one guard who should go. The rest fight."""
    alarm = alarm_to_ring(world, actor)
    if alarm is None:
        return
    here = world.where(actor)
    world.get(actor, AiMemory).planned = ()  # Any plan for the fight will be stale by the time that they are back.
    if distance(here, world.where(alarm)) <= 1:
        yield RingAlarm(alarm)
        yield EndTurn()
    way = _way_to(world, actor, alarm)
    if way and can_get_away(world, actor, way[0]):
        yield TakeStance("standing")
        yield Step(direction_of(here, way[0]))


def alarm_to_ring(world: World, actor: Entity) -> Entity | None:
    """The nearest alarm that is worth running to, if no friend who knows of the enemy is nearer to it."""
    if not _could_run(world, actor):
        return None
    here = world.where(actor)
    side = world.get(actor, Actor).side
    alarms = [
        alarm
        for alarm in devices.of_role(world, "alarm")
        if world.get(alarm, Wired).side == side and world.get(alarm, Wired).state != "found dead"
        if not security.is_ringing(world, alarm)
    ]
    alarm = min(alarms, key=lambda alarm: distance(here, world.where(alarm)), default=None)
    if alarm is None or all(world.get(friend, Awareness).contacts for friend in world.friends_of(actor)):
        return None
    if _is_covered(world, actor, world.where(alarm)):
        return None
    runners = [actor, *(friend for friend in world.friends_of(actor) if _could_run(world, friend))]
    there = world.where(alarm)
    nearest = min(runners, key=lambda runner: (distance(world.where(runner), there), runner))
    return alarm if nearest == actor else None


def _is_covered(world: World, actor: Entity, alarm: Point) -> bool:
    """Whether an enemy in view is nearer to the alarm than the actor is. The way to it would be past them."""
    own_way = distance(world.where(actor), alarm)
    contacts = world.get(actor, Awareness).contacts.values()
    return any(contact.seen and distance(contact.point, alarm) < own_way for contact in contacts)


def _could_run(world: World, person: Entity) -> bool:
    awareness = world.get(person, Awareness)
    has_hands = world.content[Archetype][world.get(person, Actor).ai].surrenders
    return has_hands and awareness.alertness == "alert" and bool(awareness.contacts) and not world.find(person, Grip)


def _way_to(world: World, actor: Entity, alarm: Entity) -> list[Point]:
    furthest = world.content.tuning(StealthTuning).alarm_run
    reach = world.terrain.reach(world.where(actor), furthest, blocked=occupied_tiles(world, actor))
    costs = {point: reach.cost(point) for point in neighbours(world.where(alarm))}
    ends = [(cost, point) for point, cost in costs.items() if cost is not None and cost <= furthest]
    return reach.path_to(min(ends)[1]) if ends else []
