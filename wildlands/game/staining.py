"""Turns events into blood, soot and debris on the ground. It rolls no dice."""

from collections.abc import Container, Iterable

from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, neighbours, octant
from wildlands.sim.components import Entity
from wildlands.sim.events import Attacked, Bled, Broke, Died, Event, Hurt, WentOff, Wore
from wildlands.sim.stains import StainKind
from wildlands.sim.world import World

# Each of these is a share of all that a tile can hold.
_LEAST_BLOOD = 0.2
_BLOOD_PER_DAMAGE = 1 / 40
_SPATTER = 0.3
_POOL = 0.5
_SOOT_AT_THE_CENTRE = 0.9
_CHIPS = 0.25
_WRECKAGE = 0.6

_DAMAGE_TO_SPATTER = 8


def leave_stains(world: World, events: Iterable[Event], known: Container[Entity]) -> None:
    """Stains the ground. Only the `known` bleed on it, since blood would give away someone who is hiding."""

    def is_known(person: Entity) -> bool:
        return person in known and person in world

    blows: dict[Entity, int] = {}  # the octant in which each victim was struck
    for event in events:
        match event:
            case Attacked(actor, target) if is_known(actor) and is_known(target):
                blows[target] = octant(world.where(actor), world.where(target))
            case Hurt(actor, damage=damage) | Bled(actor, damage) if damage and is_known(actor):
                _bleed(world, actor, damage, blows.get(actor))
            case Died(actor) if is_known(actor):
                _stain(world, _fluid_of(world, actor), world.where(actor), _POOL)
            case WentOff(_, centre, area, True):
                for point in area:
                    _stain(world, "soot", point, _SOOT_AT_THE_CENTRE / max(1, distance(centre, point)))
            case Wore(point):
                _scatter_debris(world, point, _CHIPS)
            case Broke(point):
                _scatter_debris(world, point, _WRECKAGE)


def _bleed(world: World, victim: Entity, damage: int, way: int | None) -> None:
    """A hard blow also throws blood onto the tile behind the victim."""
    fluid = _fluid_of(world, victim)
    point = world.where(victim)
    _stain(world, fluid, point, _LEAST_BLOOD + damage * _BLOOD_PER_DAMAGE)
    if way is not None and damage >= _DAMAGE_TO_SPATTER:
        _stain(world, fluid, add(point, DIRECTIONS[way]), _SPATTER)


def _fluid_of(world: World, victim: Entity) -> StainKind:
    return "oil" if world.rules.status(world, victim).machine else "blood"


def _scatter_debris(world: World, centre: Point, share: float) -> None:
    for point in (centre, *neighbours(centre)):
        if world.terrain.is_open(point):
            _stain(world, "debris", point, share)


def _stain(world: World, kind: StainKind, point: Point, share: float) -> None:
    terrain = world.terrain
    if terrain.holds(point) and not terrain.tile(point).water:
        world.stains.add(kind, point, share, terrain.kinds.shape)
