"""Who leads, by what doctrine, and how they give out a plan. The plans themselves are made in `ai/squad/`."""

from wildlands.content.kinds.people import Archetype, Doctrine
from wildlands.content.kinds.sides import Faction
from wildlands.core.grid.points import distance
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Call
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity
from wildlands.sim.events import Called
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm
from wildlands.sim.world import World


@cached_per_entity
def doctrine_of(world: World, person: Entity) -> Doctrine:
    """That of their way of fighting, or else of their faction, or else the usual one."""
    actor = world.get(person, Actor)
    faction = world.content[Faction].get(actor.side)
    own = world.content[Archetype][actor.ai].doctrine
    return world.content[Doctrine][own or (faction and faction.doctrine) or world.tuning.doctrine]


def authority(world: World, person: Entity) -> int:
    """How fit someone is to lead. In any group, whoever has the most gives the orders."""
    fieldcraft = world.rules.fieldcraft
    return fieldcraft.authority(world, person) if fieldcraft else 0


def is_leader(world: World, person: Entity) -> bool:
    """Whether they are more than the first among equals, and so would be missed."""
    return authority(world, person) >= world.tuning.leader_from


def is_giving_orders(world: World, person: Entity) -> bool:
    """Whether they are a leader, and the squad that they are in looks to them."""
    orders = world.get(person, AiMemory).orders
    return orders is not None and orders.leader == person and is_leader(world, person)


def call(world: World, actor: Entity, command: Call) -> Act:
    """Has a leader give out a plan. It takes no time, but unless it is done by signs it can be heard."""
    speaker = command.speaker
    if not world.is_up(speaker) or distance(world.where(actor), world.where(speaker)) > world.tuning.shout:
        raise Refused("The leader is out of earshot.")
    doctrine = doctrine_of(world, speaker)
    ways = doctrine.calls.get(command.plan)
    if not ways:
        raise Refused("They have no call for that.")

    def run() -> None:
        world.emit(Called(speaker, doctrine.id, command.plan, world.dice("chatter").d(len(ways)) - 1))
        if doctrine.voice != "signs":
            alarm.make_noise(world, speaker, world.tuning.shout_noise)
        if command.plan == "reserve":
            _rouse_reserve(world, speaker)

    return Act(Price(), run)


def _rouse_reserve(world: World, speaker: Entity) -> None:
    """Friends who know of no enemy come to the speaker. They are told no more until they get there."""
    for friend in world.friends_near(speaker, 2 * world.tuning.shout):
        if not world.get(friend, Awareness).contacts:
            alarm.investigate(world, friend, world.where(speaker))
