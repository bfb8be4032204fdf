"""Business other than the enemy: a side's objectives, and wounded friends."""

from collections.abc import Iterator

from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.walking import occupied_tiles
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Aid, Command, Plant, Take
from wildlands.sim.components import Actor, Entity, Fuse, Goal, Kit
from wildlands.sim.systems import gear, objectives
from wildlands.sim.world import World


def destination(world: World, actor: Entity, archetype: Archetype) -> Point | None:
    """Returns where a wounded friend or an open objective calls the actor, if any does."""
    if archetype.tending:
        wounded = patients(world, actor)
        if wounded:
            return world.where(wounded[0])

    side = world.get(actor, Actor).side
    for _, goal in world.each(Goal):
        concerns_us = goal.side == side or goal.kind == "hold"  # ground that one side must hold, the other must take
        if not concerns_us or objectives.progress(world, goal) != "open":
            continue
        places = _places_for(world, actor, goal)
        if places:
            return min(places, key=lambda point: distance(world.where(actor), point))
    return None


def can_wait(world: World, actor: Entity) -> bool:
    """Returns whether time is on the actor's side, because the enemy has an objective to come for."""
    side = world.get(actor, Actor).side
    return any(goal.side != side and goal.kind != "hold" for _, goal in world.each(Goal))


def _places_for(world: World, actor: Entity, goal: Goal) -> list[Point]:
    """Returns the places where the actor could take the next step of an objective."""
    match goal.kind:
        case "escape" | "hold":
            return _free_tiles(world, actor, goal)
        case "steal":
            if objectives.carries(world, actor, goal):
                return _free_tiles(world, actor, goal)
            # Where the prize lies is part of the briefing. Who has picked it up is not.
            holders = (holder for holder, _ in world.each(Kit) if objectives.carries(world, holder, goal))
            return [world.where(holder) for holder in holders if gear.can_be_searched(world, holder)]
        case "sabotage":
            return _sabotage_targets(world, actor, goal)
        case "rescue" | "escort":
            if actor in goal.subjects:
                return _free_tiles(world, actor, goal)
            captives = [subject for subject in goal.subjects if world.get(subject, Actor).state == "bound"]
            return [world.where(captive) for captive in captives]


def _free_tiles(world: World, actor: Entity, goal: Goal) -> list[Point]:
    """Returns the tiles of the goal's zone where nobody is known to stand, or all of them if it is full."""
    occupied = occupied_tiles(world, actor)
    free = [point for point in goal.zone if point not in occupied]
    return free or goal.zone


def _sabotage_targets(world: World, actor: Entity, goal: Goal) -> list[Point]:
    """Returns what still stands and has no charge beside it. There is nothing for an actor who has no charge."""
    if not weapon_upkeep.supply_slots(world, actor, "charge"):
        return []
    fuses = [world.where(entity) for entity, _ in world.each(Fuse)]
    standing = [point for point in goal.zone if world.terrain.tile(point).solid]
    return [point for point in standing if all(distance(point, fuse) > 1 for fuse in fuses)]


def patients(world: World, actor: Entity) -> list[Entity]:
    """Returns the friends who need aid and are near enough to be heard calling, the nearest first."""
    here = world.where(actor)
    side = world.get(actor, Actor).side
    wounded = []
    for entity, other in world.each(Actor):
        is_friend = other.side == side and entity != actor
        if is_friend and other.state in ("up", "down") and world.rules.needs_aid(world, entity):
            wounded.append((distance(here, world.where(entity)), entity))
    return [friend for apart, friend in sorted(wounded) if apart <= world.tuning.shout]


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Yields what can be done for a wounded friend or an objective without moving."""
    if archetype.tending:
        for patient in patients(world, actor):
            yield Aid(patient)
    for _, goal in world.each(Goal):
        if goal.side != world.get(actor, Actor).side:
            continue
        if goal.item:
            yield from _take_prize(world, actor, goal)
        if goal.kind == "sabotage":
            yield from _plant_charge(world, actor, goal)


def _take_prize(world: World, actor: Entity, goal: Goal) -> Iterator[Command]:
    for source in gear.within_reach(world, actor):
        for slot, item in enumerate(world.get(source, Kit).items):
            if item.id == goal.item:
                yield Take(source, slot)


def _plant_charge(world: World, actor: Entity, goal: Goal) -> Iterator[Command]:
    here = world.where(actor)
    if any(distance(here, target) <= 1 for target in _sabotage_targets(world, actor, goal)):
        for slot in weapon_upkeep.supply_slots(world, actor, "charge"):
            yield Plant(slot)
