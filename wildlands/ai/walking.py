"""Following a path, a step at a time."""

from collections.abc import Iterator

from wildlands.ai import tie_breaks
from wildlands.content.kinds.drawing import MAX_SIDE
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, distance, neighbours, offset
from wildlands.sim.commands import Command, Step, TakeStance
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Morale
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import movement
from wildlands.sim.world import World


def follow(world: World, actor: Entity) -> Iterator[Command]:
    """The next move along the actor's path. If it is refused for anything but time, the path is given up."""
    path, here = world.get(actor, AiMemory).path, world.where(actor)
    if path and path[0] == here:
        del path[0]
    if not path:
        return
    if distance(here, path[0]) == 1 and can_get_away(world, actor, path[0]):
        if world.get(actor, Actor).stance != "standing" and not _can_creep(world, actor, len(path)):
            yield TakeStance("standing")
        yield Step(offset(here, path[0]))
        if world.get(actor, ActionPoints).points <= world.terrain.tile(path[0]).slow:
            return
    path.clear()


def can_get_away(world: World, actor: Entity, goal: Point) -> bool:
    """Whether a step is worth trying, with an enemy at arm's length. Those who cannot hurt them try at worse odds."""
    holders = movement.holders(world, actor, world.where(actor), goal)
    chances = (world.rules.contest(world, "break_away", actor, holder) for holder in holders)
    least = (0.5, 0.1, 0.1, 0.0)[max(0, min(3, world.get(actor, AiMemory).idle))]
    return all(chance >= least for chance in chances) or world.get(actor, Morale).broken


def _can_creep(world: World, actor: Entity, steps: int) -> bool:
    """Whether the rest of the way is short enough to stay low, and still have half a turn left."""
    try:
        cost = steps * world.rules.price(world, actor, "step").points
    except Refused:
        return False
    return world.clock.fighting and cost <= max(
        2, world.get(actor, ActionPoints).points - world.tuning.round_points // 2
    )


def head_for(world: World, actor: Entity, goal: Point) -> None:
    """Sets a path to the goal, or to the tile beside it if the goal is solid."""
    reach = Reach(world.terrain.costs(1), world.where(actor), blocked=in_the_way(world, actor))
    ends = [end for end in (goal, *neighbours(goal)) if reach.cost(end) is not None]
    nearest = goal if goal in ends else min(ends, key=lambda end: reach.cost(end) or 0, default=None)
    world.get(actor, AiMemory).path = tie_breaks.path(world, reach, nearest) if nearest else []


def in_the_way(world: World, actor: Entity, within: int = MAX_SIDE) -> list[Point]:
    """Where the actor knows that someone is standing."""
    others = (e for e in world.near(world.where(actor), within) if e != actor and not world.hostile(actor, e))
    seen = (contact.point for contact in world.get(actor, Awareness).contacts.values() if contact.seen)
    return [*map(world.where, others), *seen]
