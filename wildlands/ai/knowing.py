"""What an actor knows of their enemies and of the dangers around them."""

from typing import NamedTuple

from wildlands.content.gear import Supply
from wildlands.grid.points import Point, distance
from wildlands.sim.components import Contact, Entity, Fuse, Mind
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_MOST_FOES = 4  # only the nearest are weighed, so a battle costs each fighter no more than a skirmish


class Foe(NamedTuple):
    entity: Entity
    contact: Contact
    fresh: bool  # known well enough to plan around


def foes(world: World, actor: Entity) -> list[Foe]:
    """Those in view first, then the fresh, then the nearest."""
    here, contacts = world.where(actor), world.get(actor, Mind).contacts

    def nearest_first(*, seen: bool) -> list[Entity]:
        aparts = {entity: distance(here, contact.point) for entity, contact in contacts.items() if contact.seen == seen}
        return sorted(aparts, key=aparts.__getitem__)

    known, stale = (
        [Foe(entity, contacts[entity], True) for entity in nearest_first(seen=True)[:_MOST_FOES]],
        list[Foe](),
    )
    for entity in nearest_first(seen=False) if len(known) < min(_MOST_FOES, len(contacts)) else ():
        fresh = detection.is_fresh(world, contacts[entity])
        (known if fresh else stale).append(Foe(entity, contacts[entity], fresh))
        if len(known) == _MOST_FOES:
            break
    return (known + stale)[:_MOST_FOES]


def burning_fuses(world: World, actor: Entity) -> list[tuple[Point, int]]:
    """Each one that they set or can see, with its radius."""
    here = world.where(actor)
    return [
        (world.where(entity), world.content[Supply][fuse.supply].radius)
        for entity, fuse in world.each(Fuse)
        if fuse.owner == actor or world.terrain.sight.sees(here, world.where(entity))
    ]
