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
    Dragging,
    Entity,
    Errand,
    Hidden,
    Identity,
    Label,
    Leading,
    Morale,
    Peeking,
    Position,
    Setting,
    StandingOrder,
    UnderFire,
    WindUp,
)
from wildlands.sim.elements import clouds, fire
from wildlands.sim.ruleset import Ruleset
from wildlands.sim.systems import alarm, detection, dying, gear, grapples, lighting, morale, objectives
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

# What belongs to a character's time on one map, and stays behind when they leave it.
_LOCAL = (
    Position,
    ActionPoints,
    Awareness,
    Morale,
    AiMemory,
    WindUp,
    Dragging,
    Errand,
    Hidden,
    Peeking,
    UnderFire,
    Label,
    Leading,
    StandingOrder,
)
_KEPT_IN_MIND = 24  # the nearest enemies, as a battle begins. The AI weighs only a few


def new_world(content: Content, rules: Ruleset, terrain: Terrain, setting: Setting, seed: int) -> World:
    """An empty world, with the systems that run at the end of each round."""
    world = World(content, rules, terrain, setting, seed)
    world.schedule(
        dying.count_down,
        *rules.systems,
        lighting.burn_down,
        alarm.refresh,
        morale.recover,
        objectives.keep_score,
    )
    return world


def stir_the_elements(world: World) -> None:
    """On a new map, lights the tiles that are drawn alight, and lets out the first clouds. Only STEN has either."""
    if world.rules.fieldcraft:
        fire.kindle(world)
        clouds.vent(world, all_at_once=True)
        clouds.block_sight(world)


def character(content: Content, rules: Ruleset, role: Role, dice: Dice | None = None) -> list[Component]:
    """The components of a new character, who is not yet on any map."""
    ai = role.ai or _ai_that_suits(content, rules.style(content, role))
    return [
        Identity(role.name, role.glyph, role.color, role.description, role.says, role.proper, role.id),
        Actor(role.side, ai, stance=role.stance),
        *rules.equip(content, role, dice),
    ]


def deploy(world: World, components: list[Component], point: Point) -> Entity:
    """Puts a character on the map, calm and knowing of no enemy."""
    return world.spawn([*components, Position(point), ActionPoints(), Awareness(), Morale(), AiMemory(point)])


def rouse(world: World, entity: Entity, how: Start) -> None:
    """Puts someone in the state of mind that they start in. The alert know where their enemies stand."""
    actor = world.get(entity, Actor)
    if how == "asleep" and not actor.controlled:
        world.get(entity, Awareness).alertness = "asleep"
        actor.stance = "prone"
    if how in ("alert", "watching"):
        for enemy in _enemies_known_at_first(world, entity):
            detection.brief(world, entity, enemy)
    if how == "watching":
        points = world.rules.allowance(world, entity).points
        world.attach(entity, ActionPoints(points, watch=DIRECTIONS[actor.facing]))


def _enemies_known_at_first(world: World, entity: Entity) -> list[Entity]:
    enemies = world.enemies_of(entity)
    if len(enemies) <= _KEPT_IN_MIND or world.get(entity, Actor).controlled:
        return enemies
    here = world.where(entity)
    nearest_first = sorted(enemies, key=lambda enemy: distance(here, world.where(enemy)))
    return nearest_first[:_KEPT_IN_MIND]


def withdraw(world: World, entity: Entity) -> list[Component]:
    """Takes a character off the map, to be deployed on another."""
    detection.forget(world, entity)
    gear.leave_mount(world, entity)
    grapples.let_go(world, entity)
    return [component for component in world.remove(entity) if not isinstance(component, _LOCAL)]


def _ai_that_suits(content: Content, style: str) -> str:
    archetypes = [archetype for archetype in content[Archetype].values() if archetype.acts]
    # A mod's archetype comes later in the table, and so takes a style over from a shipped one.
    for archetype in reversed(archetypes):
        if style in archetype.suits:
            return archetype.id
    return archetypes[0].id
