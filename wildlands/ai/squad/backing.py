"""Backing a friend up. The wary lie in wait by habit, and must not do so while one of them fights alone."""

from msgspec.structs import replace

from wildlands.core.grid.points import distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Awareness, Entity, Follower, Hero, Orders, UnderFire
from wildlands.sim.systems import detection, leadership
from wildlands.sim.world import World

_TOO_CLOSE = 6  # tiles from an alert enemy, at which a friend needs help before any shot is fired


def anchor(world: World, actor: Entity, orders: Orders) -> Entity:
    """Whom the actor keeps near. For a follower it is the hero, who is not part of their plans."""
    if world.find(actor, Follower):
        return next((hero for hero, _ in world.each(Hero)), orders.leader)
    return orders.leader


def to_the_rescue(world: World, actor: Entity, orders: Orders) -> Orders:
    """Sends someone wary who sees no enemy to the nearest friend who is hard pressed. Other orders stand."""
    if _enemies_in_view(world, actor) or not leadership.doctrine_of(world, actor).wary:
        return orders
    pressed = [world.where(friend) for friend in world.friends_near(actor, SIGHT) if _is_hard_pressed(world, friend)]
    if not pressed:
        return orders
    nearest = min(pressed, key=lambda point: distance(world.where(actor), point))
    return replace(orders, role="follow", goal=nearest)


def _enemies_in_view(world: World, person: Entity) -> list[Entity]:
    return [enemy for enemy, contact in world.get(person, Awareness).contacts.items() if contact.seen]


def _is_hard_pressed(world: World, friend: Entity) -> bool:
    there = world.where(friend)
    alert = [enemy for enemy in _enemies_in_view(world, friend) if detection.is_aware(world, enemy)]
    under_fire = world.find(friend, UnderFire)
    if alert and under_fire and under_fire.covers(there):
        return True
    return any(distance(there, world.where(enemy)) <= _TOO_CLOSE for enemy in alert)
