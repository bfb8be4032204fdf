"""Brings a wave of actors onto the map, and tells people only what the data says that they are told."""

from itertools import cycle

from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import MAX_ACTORS, Action, Staging
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.sim import assembly
from wildlands.sim.components import Actor, AiMemory, Awareness, Contact, Entity, Identity
from wildlands.sim.events import Arrived
from wildlands.sim.systems import alarm, detection
from wildlands.sim.world import World


def bring_wave(world: World, staging: Staging, action: Action) -> None:
    """Puts the wave's actors on its tiles in turn. Only a map that is full turns anyone away."""
    entrances = cycle(staging.scenario.plan.find(action.at or ""))
    newcomers = []
    for letter, entrance in zip(action.wave or "", entrances, strict=False):
        point = _free_tile_near(world, entrance)
        if point and len(world.each(Actor)) < MAX_ACTORS:
            role = _numbered(world, staging.actors[letter], action)
            newcomers.append(_arrive(world, staging, role, point))
    for newcomer in newcomers:
        inform(world, staging, newcomer, action)
        if action.toward:
            # Otherwise they would walk back to the entrance as soon as they had calmed down.
            world.get(newcomer, AiMemory).post = _nearest(world, staging, newcomer, action.toward)
    for newcomer in newcomers:
        detection.exchange_looks(world, newcomer)


def _free_tile_near(world: World, entrance: Point) -> Point | None:
    taken = {world.where(entity) for entity, actor in world.each(Actor) if actor.state in ("up", "bound", "yielded")}

    def is_free(point: Point) -> bool:
        return world.terrain.is_open(point) and point not in taken

    if is_free(entrance):
        return entrance
    return next(filter(is_free, world.terrain.walk_from(entrance).nearest_first()), None)


def _numbered(world: World, role: Role, action: Action) -> Role:
    """Those who share a name are numbered on from the ones who are there already."""
    letters = {letter for letter, other in world.roles.items() if other.name == role.name}
    present = [entity for entity, _ in world.each(Actor) if world.get(entity, Identity).template in letters]
    in_the_wave = [letter for letter in action.wave or "" if letter in letters]
    if not present and len(in_the_wave) == 1:
        return role
    return role.model_copy(update={"name": f"{role.name} {len(present) + 1}", "proper": True})


def _arrive(world: World, staging: Staging, role: Role, point: Point) -> Entity:
    has_a_player = any(actor.controlled for _, actor in world.each(Actor))
    middle = world.terrain.width // 2, world.terrain.height // 2
    entity = take_place(world, staging, role, point, played=has_a_player, facing=middle)
    assembly.rouse(world, entity, role.starts or "unaware")
    world.emit(Arrived(entity))
    return entity


def take_place(world: World, staging: Staging, role: Role, point: Point, *, played: bool, facing: Point) -> Entity:
    """Puts one of a scenario's actors on a tile. They look toward `facing`, unless they have a facing of their own."""
    entity = assembly.deploy(world, assembly.character(world.content, world.rules, role), point)
    actor = world.get(entity, Actor)
    actor.controlled = played and role.side == staging.sides[0] and not role.autonomous
    actor.facing = COMPASS.index(role.facing) if role.facing else octant(point, facing)
    plan = staging.scenario.plan
    # Their own letter stands for where they start, and someone who comes in a wave need not be drawn.
    world.get(entity, AiMemory).patrol = [next(iter(plan.find(stop)), point) for stop in role.patrol]
    return entity


def inform(world: World, staging: Staging, entity: Entity, action: Action) -> None:
    """Gives someone what the action `knows`, and sends them `toward` its place."""
    if action.toward:
        alarm.investigate(world, entity, _nearest(world, staging, entity, action.toward))
    if action.knows == "positions":
        assembly.rouse(world, entity, "alert")
    elif action.knows == "reports":
        alarm.tell(world, entity, _reports(world, entity))


def _nearest(world: World, staging: Staging, entity: Entity, symbol: str) -> Point:
    here = world.where(entity)
    return min(staging.scenario.plan.find(symbol), key=lambda point: distance(here, point))


def _reports(world: World, entity: Entity) -> dict[Entity, Contact]:
    """Returns the best news that any standing friend has of each enemy: the latest, and then the more exact."""
    reports: dict[Entity, Contact] = {}
    for friend in world.friends_of(entity):
        for enemy, contact in world.get(friend, Awareness).contacts.items():
            best = reports.get(enemy)
            if best is None or (contact.round, contact.exact, contact.seen) > (best.round, best.exact, best.seen):
                reports[enemy] = contact
    return reports
