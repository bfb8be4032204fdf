"""What a squad makes of the ground: where the enemy is looking, where friends have fallen, and the ways round."""

from functools import lru_cache
from itertools import islice, takewhile

import numpy as np

from wildlands.ai.squad.members import Squad
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Mask, Point, add, distance, offset
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity
from wildlands.sim.systems import reactions
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

_WAY_ROUND_RADIUS = 18  # tiles from the enemy, within which a way is looked for
_FRONT_COST = 3  # AP that a flanker would spend, sooner than cross one tile in front of the enemy
_LONGEST_WAY_ROUND = 30  # AP
_SAME_WAY = 2  # tiles between two ways in
_FURTHER_BACK = 5  # tiles, at least, from the first line to the second
_FURTHEST_BACK = 22
_APPROACH_RADIUS = 30


def killing_grounds(world: World, person: Entity) -> list[Point]:
    """Where they know that friends have been shot down."""
    mourned = (friend for friend in world.get(person, Awareness).mourned if friend in world)
    return [world.where(friend) for friend in mourned if world.get(friend, Actor).state in ("down", "dead")]


def front_of(world: World, squad: Squad) -> Point:
    """A tile toward which the quarry is looking. Out of view, they are taken to watch where they last shot someone."""
    there = squad.contact.point
    if squad.contact.seen and (watch := world.get(squad.quarry, ActionPoints).watch):
        return add(there, watch)
    in_their_sight = (point for point in killing_grounds(world, squad.leader) if world.terrain.sight.sees(there, point))
    latest = [point for point in in_their_sight if point != there][-1:]
    return latest[0] if latest else world.where(squad.members[0])


def _in_front(terrain: Terrain, enemy: Point, front: Point) -> Mask:
    """The tiles that an enemy covers: those in the arc that they face, and those from which they have good cover."""
    in_sight = terrain.sight.field(enemy)
    ys, xs = np.array(np.nonzero(in_sight), dtype=np.int32)
    faced = reactions.in_arc_each(offset(enemy, front), enemy, xs, ys)
    shielded = terrain.firing.lines(enemy, xs, ys).origin_cover == GOOD
    in_sight[ys, xs] = faced | shielded
    return in_sight


@lru_cache(maxsize=4)
def way_round(terrain: Terrain, enemy: Point, front: Point) -> Reach:
    """How far each tile is from an enemy, for someone who keeps from in front of them. A whole squad shares it."""
    costs = terrain.costs(1)
    wary = np.where(_in_front(terrain, enemy, front) & (costs > 0), costs + _FRONT_COST, costs)
    return Reach(wary, enemy, _WAY_ROUND_RADIUS, ways=terrain.ways_back if terrain.has_levels else terrain.ways)


def has_way_round(world: World, squad: Squad) -> bool:
    """Whether the last of the squad could come at the quarry by another way than the shortest, and not too far."""
    here = world.where(squad.members[-1])
    there = squad.contact.point
    way = way_round(world.terrain, there, front_of(world, squad))
    cost = way.cost(here)
    if cost is None or cost > _LONGEST_WAY_ROUND:
        return False
    shortest = world.terrain.walk_from(there, _APPROACH_RADIUS)
    return distance(_first_in_sight(world, way, here, there), _first_in_sight(world, shortest, here, there)) > _SAME_WAY


def _first_in_sight(world: World, from_enemy: Reach, here: Point, enemy: Point) -> Point:
    """The tile at which someone who took this way would come into the enemy's sight."""
    return next((point for point in from_enemy.way_back(here) if world.terrain.sight.sees(enemy, point)), enemy)


def second_line(world: World, squad: Squad) -> Point | None:
    """Where the nearest friend stands who is well behind the squad, and out of the quarry's sight."""
    there = squad.contact.point
    here = world.where(squad.leader)
    first_line = distance(world.where(squad.members[0]), there)
    friends = (world.where(friend) for friend in world.friends_near(squad.leader, _FURTHEST_BACK))
    behind = [
        point
        for point in friends
        if distance(point, there) >= first_line + _FURTHER_BACK and not world.terrain.sight.sees(there, point)
    ]
    return min(behind, key=lambda point: distance(here, point), default=None)


def way_in(world: World, here: Point, enemy: Point) -> Point:
    """The tile from which an enemy would be in view all the way here, if they took the shortest way."""
    sight = world.terrain.sight
    if sight.sees(here, enemy):
        return enemy
    way_back = world.terrain.walk_from(enemy, _APPROACH_RADIUS).way_back(here)
    in_view = list(takewhile(lambda point: sight.sees(here, point), islice(way_back, 1, None)))
    return in_view[-1] if in_view else enemy
