"""Objectives: escape, hold, rescue, steal, sabotage and escort."""

from typing import Literal

from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Entity, Goal, Kit, Morale
from wildlands.sim.events import Freed
from wildlands.sim.systems import detection
from wildlands.sim.world import World

LOST_AFTER = 2  # rounds overrun: the first is the warning

Progress = Literal["open", "met", "failed"]


def members(world: World, goal: Goal) -> list[Entity]:
    """Everyone who is up, of the side whose objective it is."""
    return [entity for entity, actor in world.each(Actor) if actor.side == goal.side and actor.state == "up"]


def carries(world: World, holder: Entity, goal: Goal) -> bool:
    """Whether someone has what is to be stolen."""
    kit = world.find(holder, Kit)
    return kit is not None and any(item.id == goal.item for item in kit.items)


def progress(world: World, goal: Goal) -> Progress:
    """Whether an objective is met, has failed, or is still open."""
    if goal.overrun >= LOST_AFTER:
        return "failed"
    if goal.kind in ("rescue", "escort"):
        states = {world.get(subject, Actor).state for subject in goal.subjects}
        if not states <= {"up", "bound"}:
            return "failed"
    return "met" if _is_met(world, goal) else "open"


def _is_met(world: World, goal: Goal) -> bool:
    everyone = members(world, goal)
    inside = [member for member in everyone if world.where(member) in goal.zone]
    match goal.kind:
        case "escape":
            return bool(inside) and inside == everyone
        case "hold":
            return goal.rounds <= 0
        case "steal":
            return any(carries(world, member, goal) for member in inside)
        case "sabotage":
            return not any(world.terrain.tile(point).solid for point in goal.zone)
        case "rescue" | "escort":
            return all(subject in inside for subject in goal.subjects)


def keep_score(world: World) -> None:
    """Once a round: ground counts as held while no enemy stands on it. The broken hold nothing."""
    for _, goal in world.each(Goal):
        if goal.kind != "hold" or goal.rounds <= 0:
            continue
        unbroken = [entity for entity, morale in world.each(Morale) if world.is_up(entity) and not morale.broken]
        sides_there = {world.get(entity, Actor).side for entity in unbroken if world.where(entity) in goal.zone}
        if sides_there == {goal.side}:
            goal.rounds -= 1
        is_overrun = bool(sides_there) and goal.side not in sides_there
        goal.overrun = goal.overrun + 1 if is_overrun else 0


def free_captives(world: World, rescuer: Entity) -> None:
    """Coming to the next tile is enough to cut someone loose."""
    for _, goal in world.each(Goal):
        if goal.side != world.get(rescuer, Actor).side:
            continue
        for subject in goal.subjects:
            captive = world.get(subject, Actor)
            there = world.where(subject)
            if captive.state == "bound" and distance(there, world.where(rescuer)) <= 1 and not world.standing_at(there):
                captive.state = "up"
                world.emit(Freed(subject))
                detection.exchange_looks(world, subject)
