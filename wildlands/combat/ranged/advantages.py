"""What helped a shot to hit, for the log."""

from collections.abc import Iterator

from wildlands.combat.ranged.to_hit import ToHit
from wildlands.core.grid.points import octant
from wildlands.sim.components import Entity
from wildlands.sim.events import Advantage
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_OF_DICE: dict[str, Advantage] = {"high ground": "from above", "ranged in": "ranged in", "aim": "aimed"}


def of_shot(world: World, shooter: Entity, target: Entity, to_hit: ToHit, *, reaction: bool) -> Iterator[Advantage]:
    """Yields what was in the shooter's favour. Ask before the shot has done any harm, or alerted anyone."""
    if reaction and "snap shot" not in to_hit.pool_terms:
        yield "watching"
    if not detection.is_aware(world, target):
        yield "unaware"
    x, y = world.where(target)
    if "point blank" in to_hit.need_terms:
        yield "point blank"
    elif not (world.terrain.cover((x, y), world.where(shooter)) or "human shield" in to_hit.need_terms):
        was_sheltered_elsewhere = world.terrain.shelter[:, y, x].any()
        if not was_sheltered_elsewhere:
            yield "in the open"
        elif world.terrain.shelter[octant((x, y), world.where(shooter)), y, x] == 0:
            yield "flanked"  # Otherwise the cover faces the right way, and was shot over.
    for term, advantage in _OF_DICE.items():
        if to_hit.pool_terms.get(term, 0) > 0:
            yield advantage
