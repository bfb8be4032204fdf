"""Moving from one hold to another, as a technique's `leads_to` does."""

from wildlands.content.kinds.arts import GROUND, Hold
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import action_points, grapples
from wildlands.sim.world import World


def change(world: World, actor: Entity, target: Entity, hold: Hold) -> None:
    """Moves the actor to this place in a grapple with the target. "free" ends the grapple."""
    if not (world.is_up(actor) and world.is_up(target)):
        return
    if hold != "free":
        action_points.empty(world, target)  # whatever they were waiting to do, they are busy now
        grapples.take_hold(world, actor, target, hold)
        return
    if grapples.hold_of(world, actor) in GROUND:
        world.get(actor, Actor).stance = "crouched"
    grapples.let_go(world, actor)
