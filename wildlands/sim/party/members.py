"""Who is in the player's party, and which enemies it knows of."""

from collections.abc import Iterator

from wildlands.sim.components import Actor, Awareness, Contact, Entity, Follower
from wildlands.sim.ruleset import Refused
from wildlands.sim.world import World


def belongs(world: World, person: Entity) -> bool:
    """Whether the player commands someone, or they follow the hero."""
    actor = world.find(person, Actor)
    return actor is not None and (actor.controlled or world.find(person, Follower) is not None)


def require(world: World, person: Entity) -> None:
    """Raises `Refused` unless this is one of the party, and in a state to listen."""
    if not belongs(world, person):
        raise Refused("They are not one of your people.")
    if not world.is_up(person):
        raise Refused("They are in no state to take orders.")


def commanded(world: World) -> list[Entity]:
    """Those who are up, and whose turns are the player's to play."""
    return [entity for entity, actor in world.each(Actor) if actor.controlled and actor.state == "up"]


def contacts(world: World) -> Iterator[tuple[Entity, Contact]]:
    """Yields what each of the party knows of each enemy. An enemy may come more than once."""
    for entity, awareness in world.each(Awareness):
        if awareness.contacts and belongs(world, entity):
            yield from awareness.contacts.items()
