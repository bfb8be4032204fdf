"""What an actor knows of their enemies."""

from typing import NamedTuple

from wildlands.core.grid.points import distance
from wildlands.sim.components import Awareness, Contact, Entity
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_MOST_ENEMIES = 4  # only the nearest are weighed, so a battle costs each fighter no more than a skirmish


class KnownEnemy(NamedTuple):
    """An enemy as one actor knows them. The contact says where they were last noticed, which may be out of date."""

    entity: Entity
    contact: Contact
    fresh: bool  # known well enough to plan around


def known_to(world: World, actor: Entity, only: Entity | None = None) -> list[KnownEnemy]:
    """Returns the few enemies who matter most: those in view, then the fresh, then the rest, each nearest first.

    Someone who has singled one out with `only` heeds no other.
    """
    here = world.where(actor)
    contacts = world.get(actor, Awareness).contacts
    if only is not None:
        contacts = {only: contacts[only]}
    ranks = {entity: (not contact.seen, distance(here, contact.point)) for entity, contact in contacts.items()}
    fresh = []
    stale = []
    for entity in sorted(ranks, key=ranks.__getitem__):
        contact = contacts[entity]
        if contact.seen or detection.is_fresh(world, contact):
            fresh.append(KnownEnemy(entity, contact, fresh=True))
            if len(fresh) == _MOST_ENEMIES:
                return fresh
        else:
            stale.append(KnownEnemy(entity, contact, fresh=False))
    return (fresh + stale)[:_MOST_ENEMIES]
