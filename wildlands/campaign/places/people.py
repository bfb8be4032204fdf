"""The people on a map, as the campaign sees them: who is a guard, who can talk, and whom the data names."""

from wildlands.campaign.run import Run
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.script import THEM, WATCH
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Morale
from wildlands.sim.world import World


def _archetype(world: World, entity: Entity) -> Archetype:
    return world.content[Archetype][world.get(entity, Actor).ai]


def is_person(world: World, entity: Entity) -> bool:
    """Whether an actor can talk, keep watch and bear witness. Those who would never surrender cannot."""
    return _archetype(world, entity).surrenders


def is_guard(world: World, entity: Entity) -> bool:
    """Whether an actor keeps to a post."""
    return _archetype(world, entity).leash is not None


def guards_on_duty(run: Run) -> list[Entity]:
    """The guards here who are on their feet, and not of the party."""
    world = run.world
    party = run.party
    standing = (entity for entity, _ in world.each(Actor) if world.is_up(entity))
    return [entity for entity in standing if entity not in party and is_guard(world, entity)]


def people_named(run: Run, names: tuple[str, ...], speaker: Entity | None) -> list[Entity]:
    """Those here who answer to any of these names. A name is a template, a faction, `them` or `watch`."""
    if not names:
        return []

    def is_named(entity: Entity, actor: Actor) -> bool:
        if actor.side in names or run.id_of(entity) in names:
            return True
        if THEM in names and entity == speaker:
            return True
        return WATCH in names and entity not in run.party and is_guard(run.world, entity)

    present = ((entity, actor) for entity, actor in run.world.each(Actor) if actor.state not in ("dead", "gone"))
    return [entity for entity, actor in present if entity != run.hero and is_named(entity, actor)]


def calm_down(world: World, person: Entity) -> None:
    """Makes someone forget a fight: whom they saw, how shaken they were, and where they were going."""
    world.attach(person, Awareness())
    world.attach(person, Morale())
    world.get(person, AiMemory).path.clear()
