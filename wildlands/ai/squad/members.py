"""A squad: everyone of a side who is fighting and in earshot, with what they know between them."""

from typing import NamedTuple

from wildlands.content.kinds.people import Archetype, Doctrine
from wildlands.core.grid.points import Point, distance
from wildlands.sim.components import Actor, AiMemory, Awareness, Contact, Entity, Morale, Orders
from wildlands.sim.systems import leadership
from wildlands.sim.world import World

_LEAST_AGGRESSION = 0.5  # anyone with less wants no part in a fight, and takes no orders
_MOST_MEMBERS = 8  # a battle is fought by many squads


class Squad(NamedTuple):
    """A squad as it stands when its plan is made."""

    members: list[Entity]  # the nearest to the quarry first
    leader: Entity
    doctrine: Doctrine
    quarry: Entity  # the enemy whom the plan is about
    contact: Contact  # the best that any of them knows of the quarry
    in_contact: list[Entity]  # the members who see an enemy
    last: Orders | None  # of the round before, if they had any

    @property
    def quarry_stays_put(self) -> bool:
        """Whether the enemy is known to be where the last plan had them."""
        return self.contact.exact and self.last is not None and distance(self.last.target, self.contact.point) <= 1


def takes_orders(world: World, person: Entity) -> bool:
    """Whether someone is in a state to be part of a plan."""
    if not world.get(person, Awareness).contacts or world.get(person, Morale).broken:
        return False
    archetype = world.content[Archetype][world.get(person, Actor).ai]
    return archetype.acts and archetype.aggression >= _LEAST_AGGRESSION and archetype.habit is None


def comrades(world: World, actor: Entity) -> list[Entity]:
    """The friends in earshot who take orders. The AI gives none to anyone whom the player commands."""
    here = world.where(actor)
    controlled = world.get(actor, Actor).controlled
    return [
        friend
        for friend in world.friends_near(actor, world.tuning.shout)
        if world.get(friend, Actor).controlled == controlled and takes_orders(world, friend)
        if distance(here, world.where(friend)) <= world.tuning.shout
    ]


def muster(world: World, actor: Entity, others: list[Entity]) -> Squad:
    """Makes a squad of the actor and the nearest of the others."""
    here = world.where(actor)
    members = [actor, *sorted(others, key=lambda other: distance(here, world.where(other)))[: _MOST_MEMBERS - 1]]
    leader = max(members, key=lambda member: (leadership.authority(world, member), -member))
    quarry, contact = _quarry(world, members, here)
    members.sort(key=lambda member: distance(world.where(member), contact.point))
    in_contact = [
        member for member in members if any(known.seen for known in world.get(member, Awareness).contacts.values())
    ]
    doctrine = leadership.doctrine_of(world, leader)
    return Squad(members, leader, doctrine, quarry, contact, in_contact, _last_orders(world, [leader, *members]))


def _quarry(world: World, members: list[Entity], here: Point) -> tuple[Entity, Contact]:
    """An enemy in view comes before the latest news of any other. Among equals, the nearest is taken."""
    reports = (report for member in members for report in world.get(member, Awareness).contacts.items())

    def precedence(report: tuple[Entity, Contact]) -> tuple[bool, int, bool, int]:
        _, contact = report
        return contact.seen, contact.round, contact.exact, -distance(here, contact.point)

    return max(reports, key=precedence)


def _last_orders(world: World, members: list[Entity]) -> Orders | None:
    for member in members:
        orders = world.get(member, AiMemory).orders
        if orders and orders.round >= world.clock.round - 1:
            return orders
    return None
