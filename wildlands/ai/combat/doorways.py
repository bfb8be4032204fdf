"""Dealing with an enemy who waits beside a doorway: the door is shot away, and a blast is sent into the gap."""

from collections.abc import Iterator

from wildlands.ai import abilities
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat.effects import resolution
from wildlands.content.effects.abilities import Ability
from wildlands.core.grid.points import Point, add, neighbours
from wildlands.sim.commands import Command, ShootAt, UseAbility
from wildlands.sim.components import Actor, AiMemory, Entity
from wildlands.sim.obstacles import penetration
from wildlands.sim.world import World

_OPPOSITE_SIDES = (((-1, 0), (1, 0)), ((0, -1), (0, 1)))


def candidate_commands(world: World, actor: Entity, enemy: KnownEnemy) -> Iterator[Command]:
    """Yields the next step against an unseen enemy who has stayed put, if the actor has a blast to send."""
    orders = world.get(actor, AiMemory).orders
    if not enemy.contact.exact:
        return
    if orders is None or not orders.still_for or orders.plan == "search":
        return
    doorways = [point for point in neighbours(enemy.contact.point) if _is_a_doorway(world, point)]
    for doorway in doorways:
        for blast in _blasts(world, actor):
            if world.near(doorway, blast.radius + 1, [world.get(actor, Actor).side]):
                continue
            if not world.terrain.tile(doorway).opens_to:
                yield UseAbility(blast.id, doorway)
            elif penetration.in_sight(world, world.where(actor), doorway):
                yield ShootAt(doorway)


def _is_a_doorway(world: World, point: Point) -> bool:
    """Returns whether it is a door, or a gap of one tile in a wall."""
    terrain = world.terrain
    if not terrain.holds(point):
        return False
    if not terrain.is_open(point):
        return bool(terrain.tile(point).opens_to)
    posts = ([add(point, side) for side in sides] for sides in _OPPOSITE_SIDES)
    return any(all(terrain.holds(post) and terrain.tile(post).opaque for post in pair) for pair in posts)


def _blasts(world: World, actor: Entity) -> Iterator[Ability]:
    """Yields each ready ability that is sent from afar, and hurts those beside the tile where it lands."""
    for power in abilities.ready(world, actor):
        entry = power.entry
        if isinstance(entry, Ability) and entry.shape == "burst" and entry.range and entry.radius:
            is_a_leap = any(effect.leap for effect in entry.on_use)
            if not is_a_leap and resolution.harm_to(world, actor, entry.on_use) > 0:
                yield entry
