"""Carrying out the player's standing orders, and keeping up while the party moves as one."""

from collections.abc import Iterator

from wildlands.ai import known_enemies, safety
from wildlands.ai.combat import spending, turn, weapon_upkeep
from wildlands.ai.peace import following
from wildlands.ai.walking import follow_path, occupied_tiles, wary_costs
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, add, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Command, Step, TakeStance, Watch
from wildlands.sim.components import AiMemory, Awareness, Entity, Morale, Orders, StandingOrder
from wildlands.sim.party import standing_orders, together
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_CLOSE = 4  # tiles from the leader, for someone who has been told to follow
_BOLT = 8  # tiles that someone who has been found will run, to get out of sight


def is_bound(world: World, actor: Entity) -> bool:
    """Whether the actor goes by what the player has told them. The broken do not."""
    if together.is_led(world, actor):
        return True
    return standing_orders.in_force(world, actor) is not None and not world.get(actor, Morale).broken


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Yields what the actor's order calls for. No order keeps anyone in a fire or a blast."""
    order = standing_orders.in_force(world, actor)
    if order and order.target in world.get(actor, Awareness).contacts and not together.is_led(world, actor):
        world.get(actor, AiMemory).orders = None  # The squad's plan is about someone else.
        yield from turn.candidate_commands(world, actor, archetype, only=order.target)
        return
    yield from safety.get_clear(world, actor)
    if together.is_led(world, actor) or following.holds_fire(world, actor):
        yield from _quietly(world, actor, order)
    elif order and order.kind == "hide":
        yield from _stay_hidden(world, actor, archetype, order)
    elif order and order.post:
        yield from following.go_to(world, actor, order.post, "standing")
        yield from _fight_on_the_spot(world, actor, archetype)
    else:
        yield from _fight_beside_the_leader(world, actor, archetype)


def _quietly(world: World, actor: Entity, order: StandingOrder | None) -> Iterator[Command]:
    if order is None or order.post is None:
        yield from following.candidate_commands(world, actor)
        return
    yield from following.tend(world, actor)
    if world.where(actor) != order.post:
        yield from following.go_to(world, actor, order.post, following.leaders_stance(world))
    elif order.kind == "hide":
        yield TakeStance("prone")
    elif order.toward:
        yield TakeStance("crouched")
        yield Watch(order.toward)


def _fight_on_the_spot(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    known = known_enemies.known_to(world, actor)
    yield from weapon_upkeep.get_ready(world, actor)
    for command in spending.candidate_commands(world, actor, archetype, known):
        if not isinstance(command, Step):
            yield command


def _stay_hidden(world: World, actor: Entity, archetype: Archetype, order: StandingOrder) -> Iterator[Command]:
    """Someone who has been found gets out of sight, and hides there. They fight only if they are cornered."""
    contacts = world.get(actor, Awareness).contacts
    is_found = any(contact.seen and detection.sees(world, enemy, actor) for enemy, contact in contacts.items())
    memory = world.get(actor, AiMemory)
    if not is_found:
        yield from _quietly(world, actor, order)
        return
    memory.path = _way_out_of_sight(world, actor)
    if memory.path:
        order.post = memory.path[-1]
        yield from follow_path(world, actor)
    yield from _fight_on_the_spot(world, actor, archetype)


def _way_out_of_sight(world: World, actor: Entity) -> list[Point]:
    terrain = world.terrain
    unseen = terrain.costs(1) > 0
    for contact in world.get(actor, Awareness).contacts.values():
        unseen &= ~terrain.sight.field(contact.point, SIGHT)
    blocked = occupied_tiles(world, actor, _BOLT)
    return Reach(wary_costs(world, actor), world.where(actor), _BOLT, blocked, terrain.ways).path_to_nearest(unseen)


def _fight_beside_the_leader(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Catches up first. After that, they choose their ground as usual, but from the tiles near the leader."""
    leader = together.leader(world) or actor
    there = world.where(leader)
    if distance(world.where(actor), there) > _CLOSE:
        yield from following.go_to(world, actor, there, "standing")
    enemy = known_enemies.known_to(world, actor)[0].contact.point
    now = world.clock.round
    world.get(actor, AiMemory).orders = Orders(now, "fight", now, 0, leader, enemy, there, role="follow", goal=there)
    for command in turn.candidate_commands(world, actor, archetype):
        strays = isinstance(command, Step) and distance(add(world.where(actor), command.direction), there) > _CLOSE
        if not strays:
            yield command
