"""What a tile does as it is destroyed: its `on_death`, and a forecast of the whole chain that it would set off."""

from math import fsum
from typing import NamedTuple

from wildlands.combat.effects import resolution, wording
from wildlands.combat.effects.occasion import NOBODY, Occasion
from wildlands.combat.ground import breaking
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity
from wildlands.sim.events import Broke, WentOff
from wildlands.sim.obstacles import penetration
from wildlands.sim.rows import Row
from wildlands.sim.world import World

_OF_ANY_BLAST = ("noise", "breach")  # verbs that go without saying, on a small panel


class Forecast(NamedTuple):
    """What would follow from some tiles being destroyed, as far as one person knows."""

    area: list[Point]
    rows: list[Row]
    worth: float  # to that person's side


def set_off(world: World, broke: Broke) -> None:
    """Carries out the `on_death` of a tile that has been destroyed."""
    tile = world.content[Tile][broke.tile]
    if tile.blast_radius:
        area = world.terrain.around(broke.point, tile.blast_radius)
        world.emit(WentOff(tile.name, broke.point, tuple(area), violent=True))
    resolution.apply(_occasion(world, tile, broke.point, broke.by or NOBODY), tile.on_death)


def _occasion(world: World, tile: Tile, point: Point, by: Entity) -> Occasion:
    return Occasion.blast(world, tile.name, by, point, radius=0)


def forecast(world: World, by: Entity, points: list[Point], *, exact: bool = True) -> Forecast:
    """Follows the chain from these tiles, in the order in which it would run. It changes nothing.

    The chance of a fall is given only where it is `exact`: for one blast, on people whom nothing else will hit first.
    """
    volatile = {point for point in world.terrain.volatile if penetration.known_tile(world, by, point)}
    if volatile.isdisjoint(points):
        return Forecast([], [], 0.0)
    real = world.terrain
    try:
        # Each burst takes cover and walls from the next, so the chain is played out on a terrain of its own.
        return _follow_chain(world, by, points, volatile, exact)
    finally:
        world.terrain = real


def _follow_chain(world: World, by: Entity, points: list[Point], volatile: set[Point], exact: bool) -> Forecast:
    chain = _suppose_destroyed(world, points, volatile)
    area: set[Point] = set()
    worths = []
    foreseen = []
    besides = []
    for point, tile in chain:  # it grows as it is gone through
        occasion = _occasion(world, tile, point, by)
        area.update(world.terrain.around(point, tile.blast_radius))
        worths.append(resolution.value(occasion, tile.on_death))
        predictions = resolution.preview(occasion, tile.on_death)
        foreseen.append((occasion, [each for each in predictions if each.person is not None]))
        on_the_place = [each for each in predictions if each.person is None and each.effect.verb not in _OF_ANY_BLAST]
        besides += wording.prediction_rows(occasion, on_the_place)
        for effect, narrowed, _, chance, _ in list(resolution.reach(occasion, tile.on_death)):
            if effect.breach and chance >= 1:
                wrecked = breaking.breached(world, effect.breach, narrowed.point, narrowed.tiles)
                chain += _suppose_destroyed(world, wrecked, volatile)

    rows = []
    for occasion, predictions in foreseen:
        if len(chain) > 1 or not exact:
            predictions = [each._replace(fells=None) for each in predictions]
        rows += wording.prediction_rows(occasion, predictions)
    if len(chain) > 1:
        rows = [Row("Blasts in a chain", str(len(chain))), *_one_row_each(rows)]
    rows += dict.fromkeys(besides)
    return Forecast(sorted(area), rows, fsum(worths))


def _one_row_each(rows: list[Row]) -> list[Row]:
    merged: dict[str, Row] = {}
    for row in rows:
        earlier = merged.get(row.label)
        merged[row.label] = row._replace(value=f"{earlier.value}, {row.value}") if earlier else row
    return list(merged.values())


def _suppose_destroyed(world: World, points: list[Point], volatile: set[Point]) -> list[tuple[Point, Tile]]:
    """Lays wrecks on the trial terrain. Returns the tiles that would burst, and takes them out of `volatile`."""
    tiles = {point: world.terrain.tile(point) for point in points}
    bursting = [(point, tile) for point, tile in tiles.items() if point in volatile]
    volatile.difference_update(points)
    if tiles:
        wrecks = {point: breaking.wreck_of(world, tile).id for point, tile in tiles.items()}
        world.terrain = world.terrain.changed(wrecks)
    return bursting
