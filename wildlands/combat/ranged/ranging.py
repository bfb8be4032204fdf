"""Ranging in: gunfire gives a spot away, and whoever stays on it pays more for that with every round.

They grow easier to hit, and their watch is no longer a surprise to anyone (see `sim/systems/reactions.py`). The count
goes up as their own turn begins. So what they are shown during their turn is what they will face after it.
"""

from wildlands.combat.tuning import StenTuning
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity, UnderFire
from wildlands.sim.world import World


def give_away(world: World, person: Entity) -> None:
    """Notes that someone has fired, or has been fired on, where they stand."""
    there = world.where(person)
    under_fire = world.find(person, UnderFire)
    if under_fire is None:
        world.attach(person, UnderFire(there))
    elif not under_fire.covers(there):
        under_fire.point = there
        under_fire.rounds = 0


def begin_turn(world: World, actor: Entity) -> None:
    """Counts the round that has passed, unless they have left the spot."""
    under_fire = world.find(actor, UnderFire)
    if under_fire is None:
        return
    if under_fire.covers(world.where(actor)):
        under_fire.rounds = min(world.content.tuning(StenTuning).most_ranging_rounds, under_fire.rounds + 1)
    else:
        world.detach(actor, UnderFire)


def forget_at_peace(world: World) -> None:
    """Once a fight is over, nobody has anyone's range."""
    if not world.clock.fighting:
        for person, _ in world.each(UnderFire):
            world.detach(person, UnderFire)


def dice(world: World, target: Entity, at: Point) -> int:
    """What a shot gains at this target, if they are on this tile."""
    under_fire = world.find(target, UnderFire)
    if under_fire is None or not under_fire.covers(at):
        return 0
    return under_fire.rounds * world.content.tuning(StenTuning).ranging_dice
