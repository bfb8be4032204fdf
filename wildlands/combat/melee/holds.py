"""Moving from one hold to another, as a technique's `leads_to` does."""

from wildlands.content.kinds.arts import ADVANTAGE, GROUND, Hold
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Befell
from wildlands.sim.systems import action_points, grapples
from wildlands.sim.world import World


def change(world: World, actor: Entity, target: Entity, hold: Hold) -> None:
    """Moves the actor to this place in a grapple with the target. "free" ends the grapple."""
    if not (world.is_up(actor) and world.is_up(target)):
        return
    if hold != "free":
        action_points.empty(world, target)  # whatever they were waiting to do, they are busy now
        was_free = grapples.hold_of(world, target) == "free"
        grapples.take_hold(world, actor, target, hold)
        if was_free and ADVANTAGE[hold] > 0:
            world.emit(Befell(target, "need", "to escape before moving or using a long weapon"))
        return
    if grapples.hold_of(world, actor) in GROUND:
        world.get(actor, Actor).stance = "crouched"
    grapples.let_go(world, actor)
