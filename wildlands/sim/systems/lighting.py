"""Light, darkness and smoke."""

from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.points import Mask, Point, distance
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Cloud, Entity, Flare, Kit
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
    for source, radius in sources(world):
        lit |= world.terrain.sight.field(world.where(source), radius)
    for beam in devices.beams(world):
        for x, y in beam:
            lit[y, x] = True
    return lit


def apply_smoke(world: World) -> None:
    """Brings the terrain into step with the clouds."""
    world.terrain = world.terrain.smoked(frozenset(point for _, cloud in world.each(Cloud) for point in cloud.points))


def burn_down(world: World) -> None:
    """Once a round: smoke thins and flares burn down."""
    for entity, passing in (*world.each(Cloud), *world.each(Flare)):
        assert isinstance(passing, Cloud | Flare)
        if passing.rounds is not None:
            passing.rounds -= 1
            if passing.rounds < 0:
                world.remove(entity)
    apply_smoke(world)
