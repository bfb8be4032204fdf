"""A turn in a fight: ready a weapon, take up a place, then spend what is left as well as it can be spent."""

from collections.abc import Iterator

from wildlands.ai import abilities, known_enemies, objectives
from wildlands.ai.combat import openers, positioning, spending, stalking, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import follow_path
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point
from wildlands.sim.commands import Command
from wildlands.sim.components import AiMemory, Entity, Grip
from wildlands.sim.world import World

_ONE_TURNS_WALK = 14  # tiles, at most


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Yields commands, the most wanted first. The actor must know of at least one enemy."""
    memory = world.get(actor, AiMemory)
    known = known_enemies.known_to(world, actor)
    situation = _situation(world, actor, known)
    must_plan = memory.planned != situation

    if must_plan or not memory.path:
        yield from weapon_upkeep.get_ready(world, actor)
        yield from objectives.candidate_commands(world, actor, archetype)
    if must_plan:
        is_new_round = not memory.planned or memory.planned[0] != world.clock.round
        if is_new_round:
            yield from weapon_upkeep.change_weapon(world, actor, known[0])
            yield from abilities.before_moving(world, actor, known)
            yield from openers.candidate_commands(world, actor, archetype, known)
            memory.idle += 1
        memory.planned = situation
        memory.path = _choose_path(world, actor, archetype, known)

    if memory.path:
        gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known)
        if gunmen:
            yield from stalking.footwork(world, actor, gunmen)
    yield from follow_path(world, actor)
    yield from spending.candidate_commands(world, actor, archetype, known)


def _situation(world: World, actor: Entity, known: list[KnownEnemy]) -> tuple[int, ...]:
    """A plan is kept until this changes: a round has passed, a hazard has appeared, or an enemy has come or gone."""
    dangers = hazards.known_to(world, actor)
    fresh_enemies = sorted(enemy.entity for enemy in known if enemy.fresh)
    return world.clock.round, len(dangers.hazards), *fresh_enemies


def _choose_path(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> list[Point]:
    if world.find(actor, Grip):
        return []
    gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known)
    if gunmen and abilities.can_reach(world, actor, known[0]):
        gunmen = []  # there is no need to creep up
    is_free_to_stalk = gunmen and archetype.leash is None and not objectives.destination(world, actor, archetype)
    # Only the choice of position weighs hazards.
    if is_free_to_stalk and not hazards.known_to(world, actor).is_near(world.where(actor), _ONE_TURNS_WALK):
        path = stalking.best_path(world, actor, archetype, known[0], gunmen)
        if path is not None:
            return path
    return positioning.best_path(world, actor, archetype, known)
