"""A turn in a fight: ready a weapon, take up a place, then spend what is left as well as it can be spent."""

from collections.abc import Iterator

from wildlands.ai import abilities, known_enemies, objectives
from wildlands.ai.combat import openers, spending, threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position import choosing, stalking
from wildlands.ai.position.choosing import Move
from wildlands.ai.squad import backing, roles
from wildlands.ai.walking import follow_path
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.sim.commands import Command, Take
from wildlands.sim.components import AiMemory, Awareness, Entity, Grip
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_ONE_TURNS_WALK = 14  # tiles, at most


def candidate_commands(
    world: World, actor: Entity, archetype: Archetype, only: Entity | None = None
) -> Iterator[Command]:
    """Yields commands, the most wanted first. The actor must know of an enemy. `only` is one to single out."""
    memory = world.get(actor, AiMemory)
    situation = _situation(world, actor)
    must_plan = memory.planned != situation
    if memory.path and not must_plan and not memory.fires_first and threats.has_gun(world, actor):
        yield from follow_path(world, actor)  # Most commands are steps, so nothing else is weighed between them.

    known = known_enemies.known_to(world, actor, only)
    if memory.orders:
        if must_plan:
            memory.orders = backing.to_the_rescue(world, actor, memory.orders)
        memory.orders = roles.in_the_event(world, actor, memory.orders, known[0])
        archetype = roles.cast_as(world.content, archetype.id, memory.orders.role)
    if must_plan or not memory.path:
        yield from weapon_upkeep.get_ready(world, actor)
        yield from objectives.candidate_commands(world, actor, archetype)
    if must_plan:
        is_new_round = not memory.planned or memory.planned[0] != world.clock.round
        if is_new_round:
            yield from weapon_upkeep.change_weapon(world, actor, known[0])
            yield from abilities.before_moving(world, actor, known)
            yield from openers.candidate_commands(world, actor, archetype, known)
            is_covering = memory.orders is not None and memory.orders.role == "cover"
            memory.idle = 0 if is_covering else memory.idle + 1  # To sit still is what covering fire is for.
        memory.planned = situation
        memory.path, memory.fires_first = _choose_move(world, actor, archetype, known)

    if memory.fires_first:
        yield from spending.parting_shot(world, actor, archetype, known)
        memory.fires_first = False
    gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known) if memory.path else []
    if gunmen:
        yield from stalking.advance(world, actor, gunmen)
    else:
        yield from follow_path(world, actor)
    if memory.orders and memory.orders.role == "loot":
        yield from _rob(world, actor)
    yield from spending.candidate_commands(world, actor, archetype, known)


def _situation(world: World, actor: Entity) -> tuple[int, ...]:
    """A plan is kept until this changes: a round has passed, a hazard has appeared, or an enemy has come or gone."""
    dangers = hazards.known_to(world, actor)
    contacts = world.get(actor, Awareness).contacts
    fresh_enemies = [enemy for enemy, contact in contacts.items() if detection.is_fresh(world, contact)]
    situation = world.clock.round, len(dangers.hazards), *sorted(fresh_enemies)
    if threats.has_gun(world, actor):
        return situation
    # Someone who must walk up to an enemy also thinks again on finding that they have moved.
    places = (number for enemy in sorted(fresh_enemies) for number in contacts[enemy].point)
    return *situation, *places


def _rob(world: World, actor: Entity) -> Iterator[Command]:
    body = roles.body_to_rob(world, actor)
    purse = roles.purse_of(world, body) if body else None
    if body and purse is not None:
        yield Take(body, purse)


def _choose_move(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Move:
    if world.find(actor, Grip):
        return Move([])
    gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known)
    if gunmen and abilities.can_reach(world, actor, known[0]):
        gunmen = []  # there is no need to creep up
    orders = world.get(actor, AiMemory).orders
    is_own_master = orders is None or orders.role in ("free", "storm")
    is_free_to_stalk = (
        gunmen and is_own_master and archetype.leash is None and not objectives.destination(world, actor, archetype)
    )
    # Only the choice of position weighs hazards.
    if is_free_to_stalk and not hazards.known_to(world, actor).is_near(world.where(actor), _ONE_TURNS_WALK):
        path = stalking.best_path(world, actor, archetype, known[0], gunmen)
        if path is not None:
            return Move(path)
    return choosing.best_move(world, actor, archetype, known)
