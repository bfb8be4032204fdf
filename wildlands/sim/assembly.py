"""Puts a world together: its systems, and the people and things in it."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Archetype, Role, Start
from wildlands.core.dice import Dice
from wildlands.core.grid.points import DIRECTIONS, Point, distance
from wildlands.sim.components import (
    ActionPoints,
    Actor,
    AiMemory,
    Awareness,
    Component,
    Entity,
    Identity,
    Morale,
    Position,
    Setting,
)
from wildlands.sim.ruleset import Ruleset
from wildlands.sim.systems import alarm, detection, dying, gear, grapples, lighting, morale, objectives
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

# What belongs to a character's time on one map, and stays behind when they leave it.
_LOCAL = (Position, ActionPoints, Awareness, Morale, AiMemory)
_KEPT_IN_MIND = 24  # the nearest enemies, as a battle begins. The AI weighs only a few


def new_world(content: Content, rules: Ruleset, terrain: Terrain, setting: Setting, seed: int) -> World:
    world = World(content, rules, terrain, setting, seed)
    world.schedule(dying.fade, *rules.systems, lighting.clear, alarm.refresh, morale.recover, objectives.keep_score)
    return world


def character(content: Content, rules: Ruleset, role: Role, dice: Dice | None = None) -> list[Component]:
    return [
        Identity(role.name, role.glyph, role.color, role.description, role.says, role.proper, role.id),
        Actor(role.side, role.ai or _fitting_ai(content, rules.style(content, role)), stance=role.stance),
        *rules.equip(content, role, dice),
    ]


def deploy(world: World, components: list[Component], point: Point) -> Entity:
    return world.spawn([*components, Position(point), ActionPoints(), Awareness(), Morale(), AiMemory(point)])


def rouse(world: World, entity: Entity, how: Start) -> None:
    """Puts someone in the state of mind that they start in. The alert know where their enemies stand."""
    actor = world.get(entity, Actor)
    if how == "asleep" and not actor.controlled:
        world.get(entity, Awareness).alertness, actor.stance = "asleep", "prone"
    enemies, here = world.enemies_of(entity) if how in ("alert", "watching") else [], world.where(entity)
    if len(enemies) > _KEPT_IN_MIND and not actor.controlled:
        enemies = sorted(enemies, key=lambda enemy: distance(here, world.where(enemy)))[:_KEPT_IN_MIND]
    for enemy in enemies:
        detection.brief(world, entity, enemy)
    if how == "watching":
        world.attach(entity, ActionPoints(world.rules.allowance(world, entity).points, watch=DIRECTIONS[actor.facing]))


def withdraw(world: World, entity: Entity) -> list[Component]:
    """Takes a character off the map, to be deployed on another."""
    detection.forget(world, entity)
    gear.leave_mount(world, entity)
    grapples.let_go(world, entity)
    return [component for component in world.remove(entity) if not isinstance(component, _LOCAL)]


def _fitting_ai(content: Content, style: str) -> str:
    # A mod's archetype comes later in the table, and so takes a style over from a shipped one.
    archetypes = [archetype for archetype in reversed(list(content[Archetype].values())) if archetype.acts]
    return next((archetype for archetype in archetypes if style in archetype.suits), archetypes[-1]).id
