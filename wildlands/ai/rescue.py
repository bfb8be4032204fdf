"""Pulling a fallen friend out of harm's way."""

from collections.abc import Iterator
from itertools import pairwise

from wildlands.ai.walking import can_get_away, occupied_tiles, wary_costs
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, distance, offset
from wildlands.sim.commands import Command, Drag, LetGo, Step
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Dragging, Dying, Entity, Morale
from wildlands.sim.world import World

_LONGEST_HAUL = 4  # steps
_SPARE_ROUNDS = 2  # that the dying must have left, to be moved before they are bound up


def fallen_friend(world: World, actor: Entity) -> Entity | None:
    """Whom the actor is dragging, or else a friend who lies alive beside them. This is asked often, and is quick."""
    hold = world.find(actor, Dragging)
    if hold:
        return hold.body
    here = world.where(actor)
    side = world.get(actor, Actor).side
    for entity, position, other in world.crowd.around(here, 1):
        if other.state == "down" and other.side == side and distance(here, position.point) <= 1:
            return entity
    return None


def candidate_commands(world: World, actor: Entity, archetype: Archetype, friend: Entity) -> Iterator[Command]:
    """Yields taking hold, the haul, and letting go. Nobody starts a haul that they cannot end this turn."""
    is_dragging = world.find(actor, Dragging) is not None
    if not archetype.surrenders or (world.get(actor, Morale).broken and not is_dragging):
        return  # Beasts, machines and the broken leave their fallen.
    here = world.where(actor)
    there = world.where(friend)
    perils = _Perils(world, actor, archetype, friend)
    haul = _haul(world, actor, perils) if perils.reach(there) else []
    if not haul or not can_get_away(world, actor, haul[0]):
        yield LetGo()
        return
    if not is_dragging and not _can_afford(world, actor, haul):
        return
    world.get(actor, AiMemory).planned = ()  # Any plan for the fight will be stale afterwards.
    if is_dragging:
        yield Step(offset(here, haul[0]))
    else:
        yield Drag(friend)


class _Perils:
    """What the actor knows could hurt the friend. Only a medic, who must kneel beside them, also minds gunfire."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, friend: Entity) -> None:
        self._world = world
        self._hazards = hazards.known_to(world, actor)
        self._guns: list[Point] = []
        dying = world.find(friend, Dying)
        if archetype.tending and dying and dying.rounds >= _SPARE_ROUNDS:
            self._guns = [contact.point for contact in world.get(actor, Awareness).contacts.values() if contact.exact]

    def reach(self, point: Point) -> bool:
        """Whether any of them reaches a tile."""
        if self._hazards.at(point):
            return True
        return any(self._world.terrain.sight.sees(gun, point) for gun in self._guns)


def _haul(world: World, actor: Entity, perils: _Perils) -> list[Point]:
    """The shortest walk that leaves both of them safe. The friend ends on the last tile but one."""
    here = world.where(actor)
    reach = Reach(wary_costs(world, actor), here, _LONGEST_HAUL, occupied_tiles(world, actor), world.terrain.ways)
    for end in reach.nearest_first():
        if end == here or perils.reach(end):
            continue
        walk = [here, *reach.path_to(end)]
        is_plain = all(map(world.terrain.is_open, walk)) and all(distance(*step) == 1 for step in pairwise(walk))
        if is_plain and not perils.reach(walk[-2]):
            return walk[1:]
    return []


def _can_afford(world: World, actor: Entity, haul: list[Point]) -> bool:
    tuning = world.content.tuning(StealthTuning)
    step = world.rules.price(world, actor, "step").points + tuning.drag_step_ap
    cost = tuning.drag_ap + sum(step + world.terrain.tile(point).slow for point in haul)
    return not world.clock.fighting or cost <= world.get(actor, ActionPoints).points
