"""Business other than the enemy: a side's objectives, and wounded friends."""

from collections.abc import Iterator

from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.walking import in_the_way
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Aid, Command, Plant, Take
from wildlands.sim.components import Actor, Entity, Fuse, Goal, Kit
from wildlands.sim.systems import gear, objectives
from wildlands.sim.world import World


def destination(world: World, actor: Entity, archetype: Archetype) -> Point | None:
    if archetype.tending and (hurt := patients(world, actor)):
        return world.where(hurt[0])
    side = world.get(actor, Actor).side
    for _, goal in world.each(Goal):
        # Ground that one side must hold, the other must take.
        theirs = (goal.side == side or goal.kind == "hold") and objectives.progress(world, goal) == "open"
        if theirs and (places := _places(world, actor, goal)):
            return min(places, key=lambda point: distance(world.where(actor), point))
    return None


def can_wait(world: World, actor: Entity) -> bool:
    """Time is on the side of whoever stands between an enemy and their objective."""
    side = world.get(actor, Actor).side
    return any(goal.side != side and goal.kind != "hold" for _, goal in world.each(Goal))


def _places(world: World, actor: Entity, goal: Goal) -> list[Point]:
    taken = in_the_way(world, actor)
    free = [point for point in goal.zone if point not in taken] or goal.zone
    match goal.kind:
        case "escape" | "hold":
            return free
        case "steal":
            if objectives.carries(world, actor, goal):
                return free
            # Where the prize lies is part of the briefing. Who has picked it up is not.
            holders = (holder for holder, _ in world.each(Kit) if objectives.carries(world, holder, goal))
            return [world.where(holder) for holder in holders if gear.can_be_searched(world, holder)]
        case "sabotage":
            lit = [world.where(entity) for entity, _ in world.each(Fuse)]
            whole = [p for p in goal.zone if world.terrain.tile(p).solid and all(distance(p, fuse) > 1 for fuse in lit)]
            return whole if weapon_upkeep.slots(world, actor, "charge") else []
        case "rescue" | "escort":
            bound = [world.where(subject) for subject in goal.subjects if world.get(subject, Actor).state == "bound"]
            return free if actor in goal.subjects else bound


def patients(world: World, actor: Entity) -> list[Entity]:
    """Friends near enough to be heard calling, the nearest first."""
    here, side = world.where(actor), world.get(actor, Actor).side
    friends = (
        e for e, other in world.each(Actor) if other.side == side and other.state in ("up", "down") and e != actor
    )
    near = [(distance(here, world.where(friend)), friend) for friend in friends if world.rules.needs_aid(world, friend)]
    return [friend for apart, friend in sorted(near) if apart <= world.tuning.shout]


def chores(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """What can be done toward an errand from where they stand."""
    here = world.where(actor)
    if archetype.tending:
        yield from map(Aid, patients(world, actor))
    for _, goal in world.each(Goal):
        if goal.side != world.get(actor, Actor).side:
            continue
        for source in gear.within_reach(world, actor) if goal.item else ():
            yield from (Take(source, n) for n, item in enumerate(world.get(source, Kit).items) if item.id == goal.item)
        if goal.kind == "sabotage" and any(distance(here, point) <= 1 for point in _places(world, actor, goal)):
            yield from map(Plant, weapon_upkeep.slots(world, actor, "charge"))
