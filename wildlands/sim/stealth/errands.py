"""Sends a calm guard to see to something. `ai/peace/errands.py` walks them there."""

from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Errand, ErrandKind, Follower
from wildlands.sim.world import World


def send(world: World, guard: Entity, kind: ErrandKind, point: Point, rounds: int) -> None:
    """The guard turns to the point and drops any walk that they were on. They give up after so many rounds."""
    world.attach(guard, Errand(kind, point, world.clock.round + rounds))
    world.get(guard, Actor).facing = octant(world.where(guard), point)
    world.get(guard, AiMemory).path.clear()


def is_free(world: World, person: Entity) -> bool:
    """Whether someone is awake, has no enemy on their mind, and takes no orders from the player."""
    actor = world.get(person, Actor)
    awareness = world.get(person, Awareness)
    if actor.controlled or world.find(person, Follower) or not world.content[Archetype][actor.ai].acts:
        return False
    return awareness.alertness != "asleep" and not awareness.contacts


def send_a_witness(world: World, kind: ErrandKind, fault: Point, remedy: Point, sides: list[str]) -> None:
    """The nearest idle guard who can see what is amiss at `fault` goes to put it right at `remedy`."""
    for person, errand in world.each(Errand):
        if errand.kind == kind and errand.point == remedy and world.is_up(person):
            return
    tuning = world.content.tuning(StealthTuning)
    witnesses = []
    for person in world.near(fault, tuning.fault_view, sides):
        there = world.where(person)
        has_hands = world.content[Archetype][world.get(person, Actor).ai].surrenders
        is_idle = is_free(world, person) and not world.find(person, Errand)
        if has_hands and is_idle and world.terrain.sight.field(there, tuning.fault_view)[fault[1], fault[0]]:
            witnesses.append((distance(there, fault), person))
    if witnesses:
        _, nearest = min(witnesses)
        send(world, nearest, kind, remedy, tuning.errand_rounds)


def finish(world: World, kind: ErrandKind, point: Point) -> None:
    """The matter has been seen to, so whoever was sent is free again."""
    for person, errand in world.each(Errand):
        if errand.kind == kind and errand.point == point:
            world.detach(person, Errand)


def lapse(world: World) -> None:
    """Once a round: an errand is forgotten if its time is up, or if there is an enemy to think of."""
    for person, errand in world.each(Errand):
        if world.clock.round > errand.until or not world.is_up(person) or world.get(person, Awareness).contacts:
            world.detach(person, Errand)
