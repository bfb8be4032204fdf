"""Seeing to a small matter: the sound of a stone, a dark lamp, or a camera that has been switched off."""

from collections.abc import Iterator

from wildlands.ai.walking import follow_path, head_for
from wildlands.core.grid.points import distance, octant
from wildlands.sim.commands import Command, EndTurn, SwitchOn, TendLamp
from wildlands.sim.components import Actor, AiMemory, Entity, Errand
from wildlands.sim.stealth import devices
from wildlands.sim.world import World


def candidate_commands(world: World, actor: Entity, errand: Errand) -> Iterator[Command]:
    """Yields the next step of the way, or what they came to do. They do nothing else until the errand is over."""
    memory = world.get(actor, AiMemory)
    here = world.where(actor)
    if distance(here, errand.point) > 1:
        if not memory.path:
            head_for(world, actor, errand.point)
        yield from follow_path(world, actor)
        yield EndTurn()
    memory.path.clear()
    if here != errand.point:
        world.get(actor, Actor).facing = octant(here, errand.point)
    task = _task(world, errand)
    if task:
        yield task
    yield EndTurn()


def _task(world: World, errand: Errand) -> Command | None:
    if errand.kind == "relight":
        return TendLamp(errand.point, lit=True)
    if errand.kind == "switch on":
        for terminal in devices.of_role(world, "terminal"):
            if world.where(terminal) == errand.point:
                return SwitchOn(terminal)
    return None
