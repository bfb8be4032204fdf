"""Keeping out of harm's way: putting oneself out, and leaving ground that is about to hurt."""

from collections.abc import Iterator

import numpy as np

from wildlands.ai.walking import follow_path, occupied_tiles
from wildlands.combat.effects import statuses
from wildlands.combat.ground import hazards
from wildlands.combat.ground.hazards import HazardMap
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.statuses import Status
from wildlands.core.grid.masks import grown
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point
from wildlands.sim.commands import Command, UseAbility
from wildlands.sim.components import AiMemory, Entity
from wildlands.sim.elements import fire
from wildlands.sim.world import World

_SEARCH_RADIUS = 14  # how far someone looks for a safe place


def put_self_out(world: World, actor: Entity) -> Iterator[Command]:
    """Yields each ability with which a harmful status can be shaken off. In the flames that would be no use."""
    for active in statuses.of(world, actor):
        status = world.content[Status][active.id]
        if status.helpful or fire.is_burning(world, world.where(actor)):
            continue
        for id in status.abilities:
            ability = world.content[Ability][id]
            if ability.shape == "self" and any(status.id in (effect.cure or ()) for effect in ability.on_use):
                yield UseAbility(id)


def get_clear(world: World, actor: Entity) -> Iterator[Command]:
    """Yields a step toward safety, for someone who has no enemy to think of and is too near a hazard."""
    known = hazards.known_to(world, actor)
    if not known:
        return
    x, y = world.where(actor)
    if known.shunned[y, x]:
        world.get(actor, AiMemory).path = _way_to_safety(world, actor, known)
        yield from follow_path(world, actor)


def _way_to_safety(world: World, actor: Entity, known: HazardMap) -> list[Point]:
    """They make for ground that will not burn and is well clear, or failing that for any that is safe for now."""
    terrain = world.terrain
    blocked = occupied_tiles(world, actor, _SEARCH_RADIUS)
    reach = Reach(known.wary(terrain.costs(1)), world.where(actor), _SEARCH_RADIUS, blocked, terrain.ways)
    will_burn = np.asarray(terrain.palette.column("catches")[terrain.kinds] > 0)
    for unsafe in (grown(known.shunned) | will_burn, known.shunned, known.staying > 0):
        if path := reach.path_to_nearest(~unsafe):
            return path
    return []
