"""What the player's side knows of a world."""

from functools import reduce

import numpy as np

from wildlands.core.grid.points import Mask
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Contact, Entity, Follower, Goal, Mine, Position, Spotted
from wildlands.sim.systems import detection, objectives, rounds
from wildlands.sim.world import World


def party(world: World) -> list[Entity]:
    played = [entity for entity, actor in world.each(Actor) if actor.controlled]
    return sorted({*played, *dict(world.each(Follower))})


def leader(world: World) -> Entity:
    """Whom the player is being: whoever of theirs has the turn, or else the first who is up."""
    played = [entity for entity, actor in world.each(Actor) if actor.controlled]
    current = rounds.current(world)
    return current if current and current in played else next(filter(world.is_up, played), played[0])


def _eyes(world: World, everyone: list[Entity]) -> list[Entity]:
    """Those of the party who are up, or all of it if none is: the player still sees how it ends."""
    return [entity for entity in everyone if world.is_up(entity)] or everyone


def field_of_view(world: World) -> Mask:
    return reduce(np.logical_or, (world.terrain.sight.field(world.where(eye)) for eye in _eyes(world, party(world))))


def perceived(world: World, members: list[Entity] | None = None) -> set[Entity]:
    """Everyone whose doings the player can see. An enemy in sight must also have been noticed."""
    members = members or party(world)
    eyes, sight, known = _eyes(world, members), world.terrain.sight, set(members)
    known.update(e for eye in eyes for e, contact in world.get(eye, Awareness).contacts.items() if contact.seen)
    sides = world.setting.enemies.get(world.get(eyes[0], Actor).side, ()) if world.is_up(eyes[0]) else ()
    for point in map(world.where, eyes):
        for entity, at, actor in world.crowd.around(point, SIGHT):
            hidden = actor.state == "gone" or (actor.state == "up" and actor.side in sides)
            if not hidden and sight.sees(point, at.point):
                known.add(entity)
    return known


def contacts(world: World) -> dict[Entity, Contact]:
    """The best that any of the party knows of each enemy: a sight of them now, or else the latest news."""
    known = [pair for member in party(world) for pair in world.get(member, Awareness).contacts.items()]
    return dict(sorted(known, key=lambda pair: (pair[1].seen, pair[1].round, pair[1].exact)))


def is_in_sight(world: World, entity: Entity, members: list[Entity]) -> bool:
    """As `perceived`, for one who is up, and not among these members of the party."""
    there, eyes = world.where(entity), list(filter(world.is_up, members))
    if eyes and world.hostile(eyes[0], entity):
        return any(detection.sees(world, eye, entity) for eye in eyes)
    return any(world.terrain.sight.sees(world.where(eye), there) for eye in eyes or members)


def has_prize(world: World, holder: Entity) -> bool:
    """The briefing says where it lies."""
    return any(goal.item and objectives.carries(world, holder, goal) for _, goal in world.each(Goal))


def remember(world: World) -> None:
    """Charts the tiles in view, and the heaps and bodies on them."""
    visible = field_of_view(world)
    side = world.get(party(world)[0], Actor).side
    np.copyto(world.chart, world.terrain.kinds, where=visible)
    prized = any(goal.item for _, goal in world.each(Goal))
    for entity, position in world.each(Position):
        x, y = position.point
        if not (prized or visible.item(y, x)):
            continue
        mine = world.find(entity, Mine)
        shows = side in mine.known_to if mine else not world.is_up(entity)
        if (visible[y, x] or has_prize(world, entity)) and shows and not world.find(entity, Spotted):
            world.attach(entity, Spotted())
