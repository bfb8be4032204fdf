"""Following a path, a step at a time."""

from collections.abc import Iterator
from itertools import pairwise

from wildlands.ai import tie_breaks
from wildlands.combat.ground import hazards
from wildlands.combat.ground.hazards import HazardMap
from wildlands.content.kinds.drawing import MAX_SIDE
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Ints, Point, neighbours
from wildlands.core.grid.ways import Ways, direction_of
from wildlands.sim.commands import Command, Step, StrikeAt, TakeStance
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Morale
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import limits, movement
from wildlands.sim.world import World

# The least chance of breaking away that is worth a try, for each number of turns since their last fair attack.
_LEAST_BREAK_AWAY_CHANCE = (0.5, 0.1, 0.1, 0.0)
_SHORT_CREEP = 2  # AP that are never worth standing up for


def follow_path(world: World, actor: Entity, stance: Stance | None = None) -> Iterator[Command]:
    """Yields the next move along the actor's path. If it is refused for anything but time, the path is given up.

    With no `stance` to keep to, they stand up for all but a short way.
    """
    path = world.get(actor, AiMemory).path
    here = world.where(actor)
    if path and path[0] == here:
        del path[0]
    if not path:
        return

    next_tile = path[0]
    at_peace = not world.get(actor, Awareness).contacts
    is_barred = hazards.known_to(world, actor).bars(here, next_tile, at_peace=at_peace)
    toll = world.terrain.moves.toll(here, next_tile)
    if toll is not None and not is_barred and can_get_away(world, actor, next_tile):
        if stance:
            yield TakeStance(stance)
        elif world.get(actor, Actor).stance != "standing" and not _can_creep(world, actor, len(path)):
            yield TakeStance("standing")
        yield Step(direction_of(here, next_tile))
        if world.terrain.tile(next_tile).barred and world.get(actor, Awareness).alertness in ("searching", "alert"):
            yield StrikeAt(next_tile)
        out_of_points = world.get(actor, ActionPoints).points <= world.terrain.tile(next_tile).slow + toll
        if out_of_points:
            return
    path.clear()


def cost_of_path(world: World, actor: Entity) -> int:
    """Returns the AP that the actor's path will take, with getting up first."""
    terrain = world.terrain
    path = world.get(actor, AiMemory).path
    step = limits.step_cost(world, actor)
    moves = pairwise([world.where(actor), *path])
    walk = sum(step + terrain.tile(goal).slow + (terrain.moves.toll(start, goal) or 0) for start, goal in moves)
    return walk + cost_of_getting_up(world, actor)


def cost_of_getting_up(world: World, actor: Entity) -> int:
    """Returns the AP that standing up takes. It is 0 for someone who is standing."""
    if world.get(actor, Actor).stance == "standing":
        return 0
    try:
        return movement.take_stance(world, actor, TakeStance("standing")).price.points
    except Refused:
        return 0


def can_get_away(world: World, actor: Entity, goal: Point) -> bool:
    """Returns whether a step is worth trying, with an enemy at arm's length.

    Someone who has been unable to hurt that enemy tries at worse odds, and someone who is broken tries at any.
    """
    holders = movement.holders(world, actor, world.where(actor), goal)
    chances = (world.rules.contest(world, "break_away", actor, holder) for holder in holders)
    idle_turns = max(0, world.get(actor, AiMemory).idle)
    least_chance = _LEAST_BREAK_AWAY_CHANCE[min(idle_turns, len(_LEAST_BREAK_AWAY_CHANCE) - 1)]
    return all(chance >= least_chance for chance in chances) or world.get(actor, Morale).broken


def _can_creep(world: World, actor: Entity, steps: int) -> bool:
    """Returns whether the rest of the way is short enough to stay low, and still have half a turn left."""
    try:
        cost = steps * world.rules.price(world, actor, "step").points
    except Refused:
        return False
    spare_points = world.get(actor, ActionPoints).points - world.tuning.round_points // 2
    return world.clock.fighting and cost <= max(_SHORT_CREEP, spare_points)


def wary_costs(world: World, actor: Entity) -> Ints:
    """Returns what to choose a path by, so that it goes round the hazards that the actor knows of."""
    return hazards.known_to(world, actor).wary(world.terrain.costs(1))


def wary_walk_from(world: World, known: HazardMap, origin: Point, radius: int | None) -> Reach:
    """Returns the walks from a tile that go round these hazards. With none, the terrain has them ready."""
    terrain = world.terrain
    if not known:
        return terrain.walk_from(origin, radius)
    return Reach(known.wary(terrain.costs(1)), origin, radius, ways=terrain.ways)


def wary_walk_to(world: World, known: HazardMap, goal: Point, radius: int | None) -> Reach:
    """Returns how far every tile is from a goal, by ways that go round these hazards."""
    terrain = world.terrain
    if not known:
        return terrain.walk_to(goal, radius)
    return Reach(known.wary(terrain.costs(1)), goal, radius, ways=terrain.ways_back)


def head_for(world: World, actor: Entity, goal: Point) -> None:
    """Sets the actor's path to the goal, or to the nearest tile beside it if the goal cannot be stood on."""
    costs = wary_costs(world, actor)
    blocked = occupied_tiles(world, actor)
    path: list[Point] = []
    for ways in ways_for(world, actor):
        reach = Reach(costs, world.where(actor), blocked=blocked, ways=ways, goal=goal)
        if end := _nearest_to(reach, goal):
            path = tie_breaks.path(world, reach, end)
            break
    world.get(actor, AiMemory).path = path


def _nearest_to(reach: Reach, goal: Point) -> Point | None:
    if reach.cost(goal) is not None:
        return goal
    beside = [point for point in neighbours(goal) if reach.cost(point) is not None]
    return min(beside, key=lambda point: reach.cost(point) or 0, default=None)


def ways_for(world: World, actor: Entity) -> list[Ways]:
    """Returns the moves to plan with, in the order to try them. The calm vault or drop only if they have to."""
    terrain = world.terrain
    if world.get(actor, Awareness).alertness == "unaware" and terrain.ways.notable.any():
        return [terrain.footways, terrain.ways]
    return [terrain.ways]


def occupied_tiles(world: World, actor: Entity, within: int = MAX_SIDE) -> list[Point]:
    """Returns where the actor knows that someone is standing: all who are not hostile, and the enemies in view."""
    occupied = []
    for other in world.near(world.where(actor), within):
        if other != actor and not world.hostile(actor, other):
            occupied.append(world.where(other))
    for contact in world.get(actor, Awareness).contacts.values():
        if contact.seen:
            occupied.append(contact.point)
    return occupied
