"""The broken: they hide while their friends fight on, and otherwise run or give up."""

from collections.abc import Iterator

import numpy as np

from wildlands.ai import known_enemies, tie_breaks
from wildlands.ai.combat import spending
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import follow_path, occupied_tiles
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Command, Flee, Surrender, TakeStance
from wildlands.sim.components import ActionPoints, AiMemory, Entity, Morale
from wildlands.sim.systems import limits
from wildlands.sim.world import World

_TOO_NEAR_TO_RUN = 5  # tiles, from an enemy in view
_ROUTED = -1  # marks a plan as made while broken: no plan for a fight has a negative number

# A tile's safety is counted in tiles of distance from the enemy.
_STEP_COST = 0.1
_COVER_BONUS = 4.0  # for each level of cover
_IN_SIGHT_PENALTY = 1000  # so that any hidden tile beats any other
_HAZARD_PENALTY = 10_000  # so that they would sooner be seen than burn
_TIE_BREAK_DIVISOR = 20  # keeps the draw smaller than one step


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Yields flight, surrender, a run for shelter and a last stand, each if it suits them, in that order."""
    known = known_enemies.known_to(world, actor)
    memory = world.get(actor, AiMemory)
    here = world.where(actor)
    alone = all(world.get(friend, Morale).broken for friend in world.friends_of(actor))
    distances = [distance(here, enemy.contact.point) for enemy in known if enemy.contact.seen]
    nearest = min(distances, default=None)

    if alone or archetype.bolts:
        yield Flee()
    situation = world.clock.round, _ROUTED
    if memory.planned != situation:
        memory.planned = situation
        memory.path, can_hide = _path_to_safety(world, actor, known)
        if archetype.surrenders and not archetype.bolts and nearest:
            hopeless = nearest <= _TOO_NEAR_TO_RUN or (alone and not can_hide)
            if hopeless:
                yield Surrender()
    yield from follow_path(world, actor)

    cornered = nearest == 1
    if cornered and not archetype.surrenders:
        yield from spending.candidate_commands(world, actor, archetype, known)
    yield TakeStance("crouched")


def _path_to_safety(world: World, actor: Entity, known: list[KnownEnemy]) -> tuple[list[Point], bool]:
    """Returns the way to the safest tile in reach, and whether that tile is out of sight."""
    points = world.get(actor, ActionPoints).points
    here = world.where(actor)
    dangers = hazards.known_to(world, actor)
    step_costs = dangers.walled_by_flames(world.terrain.costs(limits.step_cost(world, actor)), here)
    reach = Reach(step_costs, here, points, occupied_tiles(world, actor), world.terrain.ways)
    xs, ys, costs = reach.within(points)
    in_sight = np.zeros(len(xs), dtype=bool)
    safety = tie_breaks.fractions(world, len(xs)) / _TIE_BREAK_DIVISOR - _STEP_COST * costs
    for enemy in known:
        lines = world.terrain.firing.lines(enemy.contact.point, xs, ys)
        in_sight |= lines.clear > 0
        safety = safety + lines.apart + _COVER_BONUS * lines.tile_cover
    safety[in_sight] -= _IN_SIGHT_PENALTY
    if dangers:
        safety -= _HAZARD_PENALTY * dangers.staying[ys, xs]
    best = int(safety.argmax())
    path = tie_breaks.path(world, reach, (int(xs[best]), int(ys[best])))
    return path, not in_sight[best]
