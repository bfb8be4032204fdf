"""The broken: they hide while their friends fight on, and otherwise run or give up."""

from collections.abc import Iterator

import numpy as np

from wildlands.ai import known_enemies, tie_breaks
from wildlands.ai.combat import turn
from wildlands.ai.walking import follow, in_the_way
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Command, Flee, Surrender, TakeStance
from wildlands.sim.components import ActionPoints, AiMemory, Entity, Morale
from wildlands.sim.world import World

_AT_BAY = 5  # with an enemy in view this near, there is no point in running


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    known, intent, here = known_enemies.known_to(world, actor), world.get(actor, AiMemory), world.where(actor)
    alone = all(world.get(friend, Morale).broken for friend in world.friends_of(actor))
    nearest = min((distance(here, foe.contact.point) for foe in known if foe.contact.seen), default=None)
    if alone or archetype.bolts:
        yield Flee()
    if intent.planned != (world.clock.round, -1):
        intent.planned = world.clock.round, -1
        intent.path, hidden = _bolt_hole(world, actor, known)
        if archetype.surrenders and not archetype.bolts and nearest and (nearest <= _AT_BAY or (alone and not hidden)):
            yield Surrender()
    yield from follow(world, actor)
    if known and not archetype.surrenders and nearest == 1:
        yield from turn.spend(world, actor, archetype, known)  # cornered
    yield TakeStance("crouched")


def _bolt_hole(world: World, actor: Entity, known: list[known_enemies.KnownEnemy]) -> tuple[list[Point], bool]:
    """The way to the safest tile in reach, and whether it is out of sight."""
    points = world.get(actor, ActionPoints).points
    reach = Reach(world.terrain.costs(1), world.where(actor), points, in_the_way(world, actor))
    xs, ys, costs = reach.within(points)
    seen, safety = np.zeros(len(xs), dtype=bool), tie_breaks.fractions(world, len(xs)) / 20 - 0.1 * costs
    for foe in known:
        line = world.terrain.firing.lines(foe.contact.point, xs, ys)
        seen |= line.clear > 0
        safety = safety + line.apart + 4.0 * line.tile_cover
    best = int((safety - 1000 * seen).argmax())
    return tie_breaks.path(world, reach, (int(xs[best]), int(ys[best]))), not seen[best]
