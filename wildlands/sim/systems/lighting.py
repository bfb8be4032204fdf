"""Light and darkness."""

from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.points import Mask, Point, distance
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity, Flare, Kit
from wildlands.sim.elements import fire
from wildlands.sim.stealth import devices
from wildlands.sim.world import World

DARK, DIM, LIT = range(3)
AMBIENT = {"night": DARK, "dusk": DIM, "day": LIT}


@cached_per_entity
def _lamp(world: World, holder: Entity) -> int:
    """The radius of the light that they carry."""
    actor = world.find(holder, Actor)
    if actor and actor.state == "gone":
        return 0
    in_use = [item for item in world.get(holder, Kit).items if item.kind == "supply" and item.equipped]
    return max((world.content[Supply][item.id].radius for item in in_use), default=0)


def sources(world: World) -> list[tuple[Entity, int]]:
    """Every lamp and flare that is alight, each with its radius."""
    lamps = [(holder, radius) for holder, _ in world.each(Kit) if (radius := _lamp(world, holder))]
    return lamps + [(entity, flare.radius) for entity, flare in world.each(Flare)]


def light_on(world: World, who: Entity, at: Point) -> int:
    """How well someone would be lit at this point."""
    ambient = AMBIENT[world.setting.time]
    if ambient == LIT or world.terrain.lit.item(at[1], at[0]):
        return LIT
    flames = fire.flames(world)
    if flames and flames.lit.item(at[1], at[0]):
        return LIT
    for source, radius in sources(world):
        there = world.where(source)
        if source == who or (distance(there, at) <= radius and world.terrain.sight.sees(there, at)):
            return LIT
    if any(at in beam for beam in devices.beams(world)):
        return LIT
    return ambient


def lit_tiles(world: World) -> Mask:
    """The tiles that any lamp, fire, flare or searchlight reaches."""
    lit = world.terrain.lit.copy()
    if flames := fire.flames(world):
        lit |= flames.lit
    for source, radius in sources(world):
        lit |= world.terrain.sight.field(world.where(source), radius)
    for beam in devices.beams(world):
        for x, y in beam:
            lit[y, x] = True
    return lit


def burn_down(world: World) -> None:
    """Once a round, flares burn down."""
    for entity, flare in world.each(Flare):
        if flare.rounds is not None:
            flare.rounds -= 1
            if flare.rounds < 0:
                world.remove(entity)
