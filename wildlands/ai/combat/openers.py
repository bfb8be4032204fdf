"""What is done at the start of a turn, before moving: light, smoke, mines and charges, or a sprint."""

from collections.abc import Iterator

from wildlands.ai import abilities, objectives
from wildlands.ai.combat import breaking, choices, screening
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position import stalking
from wildlands.ai.squad.roles import BEARINGS
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point, distance, line
from wildlands.sim import kit as kits
from wildlands.sim.commands import Command, Plant, Throw
from wildlands.sim.components import ActionPoints, AiMemory, Cloud, Entity, Flare, Kit
from wildlands.sim.elements import clouds
from wildlands.sim.systems import action_points
from wildlands.sim.world import World

_SMOKE_DISTANCE = 4  # tiles off, that smoke is thrown
_NEARLY_THERE = 2  # tiles from a destination, within which smoke is not worth throwing
_STALEMATE_TURNS = 3  # without a fair attack


def candidate_commands(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    """Yields whichever of these suit the moment. On most turns none does."""
    yield from _use_supplies(world, actor, archetype, known)
    yield from breaking.opening_shot(world, actor, known)
    if archetype.sprints and _should_sprint(world, actor, archetype, known):
        yield from choices.specials(world, actor, "to go further")


def _use_supplies(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    kit = world.find(actor, Kit)
    here = world.where(actor)
    there = known[0].contact.point
    if kit is None or here == there:
        return
    apart = distance(here, there)
    for slot, supply in kits.supplies(world.content, kit, "grenade", "mine", "charge"):
        toward_enemy = line(here, there)
        if _makes_a_screen(world, supply):
            yield from _throw_smoke(world, actor, archetype, known, slot, supply)
        elif any(enemy.contact.seen for enemy in known):
            continue
        elif any(effect.light for effect in supply.effects) and world.setting.time == "night":
            yield from _throw_flare(world, slot, supply, there, toward_enemy)
        elif supply.use == "mine":
            yield Plant(slot)
        elif supply.use == "charge":
            just_beyond_a_wall = world.terrain.tile(toward_enemy[0]).solid and apart <= 2 * supply.radius + 2
            if just_beyond_a_wall and not objectives.destination(world, actor, archetype):
                yield Plant(slot)


def _throw_smoke(
    world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy], slot: int, smoke: Supply
) -> Iterator[Command]:
    """A stalker works out where smoke helps most. Anyone else with ground to cross puts it a little way ahead."""
    if throw := screening.best_throw(world, actor, archetype, known, slot, smoke):
        yield throw
    if _is_about_already(world, smoke) or not any(enemy.contact.seen for enemy in known):
        return
    here = world.where(actor)
    there = known[0].contact.point
    has_room = distance(here, there) > _SMOKE_DISTANCE + smoke.radius
    if has_room and _must_cross(world, actor, archetype, known):
        yield Throw(slot, line(here, there)[:_SMOKE_DISTANCE][-1])


def _makes_a_screen(world: World, supply: Supply) -> bool:
    """Returns whether it makes a harmless cloud that blocks sight."""
    kinds = [clouds.made_by(world.content, effect) for effect in supply.effects if effect.cloud]
    return any(kind.opaque and not (kind.on_step or kind.on_turn) for kind in kinds)


def _is_about_already(world: World, smoke: Supply) -> bool:
    about = {cloud.kind for _, cloud in world.each(Cloud)}
    return any(clouds.made_by(world.content, effect).id in about for effect in smoke.effects if effect.cloud)


def _throw_flare(world: World, slot: int, flare: Supply, target: Point, toward: list[Point]) -> Iterator[Command]:
    """Yields throws from the longest to the shortest, leaving out those that would light up the thrower."""
    already_lit = any(distance(world.where(entity), target) <= lit.radius for entity, lit in world.each(Flare))
    if not already_lit:
        for point in reversed(toward[flare.radius + 1 :]):
            yield Throw(slot, point)


def _must_cross(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> bool:
    """Returns whether the actor has ground to cross in the enemy's view."""
    destination = objectives.destination(world, actor, archetype)
    if destination and archetype.purpose >= 1 and distance(world.where(actor), destination) > _NEARLY_THERE:
        return True
    if world.get(actor, AiMemory).idle >= _STALEMATE_TURNS:
        return True
    return stalking.is_stranded(world, actor, archetype, known)


def _should_sprint(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> bool:
    orders = world.get(actor, AiMemory).orders
    if orders and BEARINGS[orders.role].is_patient:
        return False
    nearest = known[0]
    apart = distance(world.where(actor), nearest.contact.point)
    target = nearest.entity if nearest.fresh else actor  # someone like themselves stands in for an unknown enemy
    threat = world.rules.threat(world, actor, target, "standing")
    steps_before_attack = world.get(actor, ActionPoints).points - threat.price.points + threat.steps
    if apart <= steps_before_attack + 1 or abilities.can_reach(world, actor, nearest):
        return False
    if not threat.ranged:
        # Breaking into a sprint draws a shot that footwork would not.
        gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known)
        return not stalking.is_covered(world, actor, gunmen, world.where(actor))
    # A gunman gives up a turn's fire only to cross ground while every enemy in view is pinned.
    in_view = [enemy.entity for enemy in known if enemy.contact.seen]
    if not in_view or apart <= threat.best_range:
        return False
    return all(action_points.docked(world, enemy) for enemy in in_view)
