"""Clouds that explode."""

from wildlands.combat.effects import resolution
from wildlands.combat.effects.occasion import NOBODY, Occasion, people_on
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.clouds import CloudKind
from wildlands.core.grid.masks import grown, joined_to, mask_of
from wildlands.core.grid.points import Mask, points_of
from wildlands.sim.components import Cloud, Entity
from wildlands.sim.elements import clouds
from wildlands.sim.events import Event, Ignited, WentOff
from wildlands.sim.systems import alarm
from wildlands.sim.world import World


def touched(cloud: Mask, sparks: Mask) -> Mask:
    """The parts of an explosive cloud that these tiles would set off: all that is joined to what they touch."""
    return joined_to(grown(sparks), cloud)


def answer(world: World, event: Event) -> None:
    """A new flame or a blast sets off the gas that it touches."""
    if not world.each(Cloud):
        return
    shape = world.terrain.kinds.shape
    if isinstance(event, Ignited):
        set_off(world, mask_of(event.area, shape), event.by)
    elif isinstance(event, WentOff) and event.violent:
        set_off(world, mask_of(event.area, shape), by=None)


def set_off(world: World, sparks: Mask, by: Entity | None) -> None:
    """Explodes every cloud that can explode, and that is on or beside these tiles."""
    for id, cloud in clouds.cover(world).items():
        kind = world.content[CloudKind][id]
        if kind.on_death and (patch := touched(cloud, sparks)).any():
            _explode(world, kind, patch, by)


def _explode(world: World, kind: CloudKind, patch: Mask, by: Entity | None) -> None:
    clouds.remove(world, kind.id, patch)
    clouds.block_sight(world)
    tiles = tuple(points_of(patch))
    centre = tiles[len(tiles) // 2]
    world.emit(WentOff(kind.name, centre, tiles, violent=True))
    source = NOBODY if by is None else by
    occasion = Occasion(world, kind.name, source, centre, centre, tiles, people_on(world, tiles))
    resolution.apply(occasion, kind.on_death)
    if source in world:
        alarm.bang(world, source, centre, world.content.tuning(StenTuning).shot_noise)
