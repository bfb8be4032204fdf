"""Sharing weight: whoever has strength to spare carries part of another's pack.

Nothing changes hands. A thing stays in its owner's kit, to be used or sold, and only its weight goes elsewhere.
"""

from math import ceil, floor, fsum

from wildlands.campaign.run import Run
from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Body
from wildlands.content.kinds.people import Companion
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Follower, Kit, StandingOrder


def bearers(run: Run) -> list[Entity]:
    """The hero, and the companions who are on their feet and with them. Someone who is escorted carries nothing."""
    world = run.world
    companions = [each for each in run.followers if run.id_of(each) in run.content[Companion]]
    return [run.hero, *(each for each in companions if world.is_up(each) and not _is_left_behind(run, each))]


def _is_left_behind(run: Run, companion: Entity) -> bool:
    """Someone who is placed for an ambush still counts, or laying one would slow the rest just as the fight began."""
    order = run.world.find(companion, StandingOrder)
    return order is not None and order.kind == "hold" and order.toward is None


def _own_room(run: Run, member: Entity) -> float:
    """The kilograms that they could take on, with no help. It is below 0 for someone who has too much."""
    carried, capacity = fatigue.load(run.world, member)
    return capacity - run.world.get(member, Body).helped_with - carried


def room(run: Run) -> float:
    """The kilograms that the hero could pick up before anyone was slowed."""
    hero, *others = bearers(run)
    return _own_room(run, hero) + sum(floor(_own_room(run, member)) for member in others)


def share(run: Run) -> None:
    """Shares the weight out afresh. In a fight it stays as it was when the fight began."""
    world = run.world
    if world.clock.fighting or not (world.each(Follower) or world.get(run.hero, Body).helped_with):
        return
    rooms = {member: _own_room(run, member) for member in bearers(run)}
    to_spare = sum(floor(kilograms) for kilograms in rooms.values() if kilograms > 0)
    for member in run.party:
        excess = -rooms.get(member, 0.0)
        helped_with = min(to_spare, ceil(min(excess, _loose_weight(run, member)))) if excess > 0 else 0
        world.get(member, Body).helped_with = helped_with
        to_spare -= helped_with


def _loose_weight(run: Run, member: Entity) -> float:
    """Nobody else can carry what someone wears or wields."""
    items = run.world.get(member, Kit).items
    return fsum(kits.weight(run.content, item) for item in items if not item.equipped)
