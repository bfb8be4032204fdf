"""What a throw is worth, by the effects of whatever is thrown."""

from collections.abc import Iterator
from math import fsum

from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat import explosives
from wildlands.combat.effects import resolution
from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.commands import Throw
from wildlands.sim.components import Entity, Kit
from wildlands.sim.world import World

_KEEPING_WORTH = 0.15  # of not using one up
_FLUSHING_WORTH = 0.35  # of driving someone out of good cover with a fuse
_STILL_THERE = 0.7  # the chance that an enemy who has just gone out of view is where they were


def throws(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields each throw that is worth making, at an enemy who is well clear of the actor's side."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    for slot, supply in kits.supplies(world.content, kit, "grenade"):
        targets = [enemy for enemy in known if enemy.fresh]
        our_side = [world.where(friend) for friend in (actor, *world.friends_of(actor))]
        for target in targets:
            point = target.contact.point
            if any(distance(friend, point) <= supply.reach + 1 for friend in our_side):
                continue  # A miss could land on them.
            command = Throw(slot, point)
            if act := tried(world, actor, command):
                chance = act.chance or 0
                accuracy = (1 + chance) / 2  # a miss still lands near enough to do half as much
                worth = accuracy * _worth(world, actor, supply, point, targets) - _KEEPING_WORTH
                if worth > 0:
                    yield Choice(command, act.price, worth)


def _worth(world: World, actor: Entity, supply: Supply, point: Point, targets: list[KnownEnemy]) -> float:
    caught = [enemy for enemy in targets if distance(point, enemy.contact.point) <= supply.reach]
    # The thrower stands in for someone who cannot be looked at.
    harm_to_anyone = resolution.harm_to(world, actor, supply.effects)
    if supply.fuse:
        # They will have time to run, so all that it does is make them move.
        here = world.where(actor)
        dug_in = [enemy for enemy in caught if world.terrain.cover(enemy.contact.point, here) == GOOD]
        return _FLUSHING_WORTH * len(dug_in) if harm_to_anyone > 0 else 0.0
    worths = [resolution.value(explosives.occasion(world, actor, supply, point), supply.effects)]
    for enemy in caught:
        if not enemy.contact.seen:
            nearness = 1 - distance(point, enemy.contact.point) / (supply.reach + 1)
            worths.append(_STILL_THERE * nearness * min(1.0, harm_to_anyone))
    return fsum(worths)
