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
    return [entity for entity, actor in world.each(Actor) if actor.side == goal.side and actor.state == "up"]


def carries(world: World, holder: Entity, goal: Goal) -> bool:
    kit = world.find(holder, Kit)
    return kit is not None and any(item.id == goal.item for item in kit.items)


def progress(world: World, goal: Goal) -> Progress:
    inside = [member for member in members(world, goal) if world.where(member) in goal.zone]
    match goal.kind:
        case "escape":
            met = bool(inside) and inside == members(world, goal)
        case "hold":
            met = goal.rounds <= 0
        case "steal":
            met = any(carries(world, member, goal) for member in inside)
        case "sabotage":
            met = not any(world.terrain.tile(point).solid for point in goal.zone)
        case "rescue" | "escort":
            if any(world.get(subject, Actor).state not in ("up", "bound") for subject in goal.subjects):
                return "failed"
            met = all(subject in inside for subject in goal.subjects)
    return "failed" if goal.overrun >= LOST_AFTER else "met" if met else "open"


def keep_score(world: World) -> None:
    """Once a round: ground counts as held while no enemy stands on it. The broken hold nothing."""
    for _, goal in world.each(Goal):
        if goal.kind == "hold" and goal.rounds > 0:
            steady = (e for e, nerve in world.each(Morale) if world.is_up(e) and not nerve.broken)
            there = {world.get(e, Actor).side for e in steady if world.where(e) in goal.zone}
            goal.rounds -= there == {goal.side}
            goal.overrun = goal.overrun + 1 if there and goal.side not in there else 0


def free_captives(world: World, rescuer: Entity) -> None:
    """Coming to the next tile is enough to cut someone loose."""
    for _, goal in world.each(Goal):
        for subject in goal.subjects if goal.side == world.get(rescuer, Actor).side else ():
            captive, there = world.get(subject, Actor), world.where(subject)
            if captive.state == "bound" and distance(there, world.where(rescuer)) <= 1 and not world.standing_at(there):
                captive.state = "up"
                world.emit(Freed(subject))
                detection.exchange_looks(world, subject)
