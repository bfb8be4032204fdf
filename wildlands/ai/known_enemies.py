"""What an actor knows of their enemies and of the dangers around them."""

from typing import NamedTuple

from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.points import Point, distance
from wildlands.sim.components import Awareness, Contact, Entity, Fuse
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_UNSEEN = 10_000  # further than any map is wide
_MOST_FOES = 4  # only the nearest are weighed, so a battle costs each fighter no more than a skirmish


class KnownEnemy(NamedTuple):
    entity: Entity
    contact: Contact
    fresh: bool  # known well enough to plan around


def known_to(world: World, actor: Entity) -> list[KnownEnemy]:
    """Those in view first, then the fresh, then the nearest."""
    here, contacts, known = world.where(actor), world.get(actor, Awareness).contacts, list[KnownEnemy]()
    ranks = {
        entity: distance(here, contact.point) + _UNSEEN * (not contact.seen) for entity, contact in contacts.items()
    }
    stale = []
    for entity in sorted(ranks, key=ranks.__getitem__):
        if (contact := contacts[entity]).seen or detection.is_fresh(world, contact):
            known.append(KnownEnemy(entity, contact, True))
            if len(known) == _MOST_FOES:
                return known
        else:
            stale.append(KnownEnemy(entity, contact, False))
    return (known + stale)[:_MOST_FOES]


def burning_fuses(world: World, actor: Entity) -> list[tuple[Point, int]]:
    """Each one that they set or can see, with its radius."""
    here = world.where(actor)
    return [
        (world.where(entity), world.content[Supply][fuse.supply].radius)
        for entity, fuse in world.each(Fuse)
        if fuse.owner == actor or world.terrain.sight.sees(here, world.where(entity))
    ]
