"""A map before anyone lives in it."""

from dataclasses import dataclass, field

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import ARRIVAL, UNCHANGED, Fixture, Map, default_legend
from wildlands.content.kinds.places import Cast, Site, Town
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, neighbours
from wildlands.sim.terrain import Kinds, Palette, Terrain
from wildlands.worldgen import maze

NOWHERE = (-1, -1)  # the arrival of a piece, which has none


@dataclass
class Blueprint:
    palette: Palette
    kinds: Kinds
    arrival: Point = NOWHERE
    people: dict[Point, str] = field(default_factory=dict)  # template ids
    caches: dict[Point, str] = field(default_factory=dict)  # loot ids
    fixtures: dict[Point, str] = field(default_factory=dict)
    waypoints: dict[str, Point] = field(default_factory=dict)  # by digit

    def terrain(self) -> Terrain:
        return Terrain(self.palette, self.kinds.copy())

    def stamp(self, content: Content, piece: Map, corner: Point, turn: int = 0) -> None:
        """Draws a map onto this one. `turn` mirrors it: 1 left to right, 2 top to bottom, 3 both."""
        rows = [row[::-1] if turn & 1 else row for row in piece.plan.rows][:: -1 if turn & 2 else 1]
        legend = default_legend(content) | piece.legend | ({piece.maze.symbol: piece.maze.floor} if piece.maze else {})
        marks = []
        for y, row in enumerate(rows, corner[1]):
            for x, symbol in enumerate(row, corner[0]):
                if symbol in legend:
                    self.kinds[y, x] = self.palette.index[legend[symbol]]
                if symbol in piece.people:
                    self.people[x, y] = piece.people[symbol]
                elif symbol in piece.caches:
                    self.caches[x, y] = piece.caches[symbol]
                elif symbol in piece.fixtures:
                    self.fixtures[x, y] = piece.fixtures[symbol]
                elif symbol == ARRIVAL:
                    self.arrival = x, y
                elif symbol.isdigit():
                    self.waypoints[symbol] = x, y
                if symbol not in legend and symbol != UNCHANGED:
                    marks.append((x, y))
        for x, y in marks:
            own = (x, y) in self.fixtures and content[Fixture][self.fixtures[x, y]].tile
            self.kinds[y, x] = self.palette.index[own] if own else self._floor_beside((x, y), marks, content)

    def _floor_beside(self, point: Point, marks: list[Point], content: Content) -> int:
        """A person or a cache stands on the plain floor that is commonest around them."""
        height, width = self.kinds.shape
        near = [(x, y) for x, y in neighbours(point) if 0 <= x < width and 0 <= y < height and (x, y) not in marks]
        tiles = [self.palette.tiles[self.kinds.item(y, x)] for x, y in near]
        floors = [tile.id for tile in tiles if not (tile.solid or tile.slow or tile.cover or tile.closes_to)]
        return self.palette.index[max(floors, key=floors.count, default=content.tuning(FieldTuning).floor)]


def blank(content: Content, size: Point, tile: str) -> Blueprint:
    palette = Palette(content)
    return Blueprint(palette, np.full(size[::-1], palette.index[tile], dtype=np.int16))


def drawn(content: Content, map: Map) -> Blueprint:
    blueprint = blank(content, map.plan.size, content.tuning(FieldTuning).floor)
    blueprint.stamp(content, map, (0, 0))
    return blueprint


def with_cast(content: Content, place: Town | Site) -> Blueprint:
    """Its map, with all who are cast in it. A maze is left as open floor."""
    blueprint = drawn(content, content[Map][place.map])
    for cast in (cast for cast in content[Cast].values() if cast.place == place.id):
        fixture = content[Fixture].get(cast.who)
        (blueprint.fixtures if fixture else blueprint.people)[cast.at] = cast.who
        if fixture and fixture.tile:
            blueprint.kinds[cast.at[::-1]] = blueprint.palette.index[fixture.tile]
    return blueprint


def of_place(content: Content, place: Town | Site, seed: int = 0, day: int = 1) -> Blueprint:
    """Its map, with all who are cast in it, and its maze as it lies on that day."""
    blueprint = with_cast(content, place)
    if content[Map][place.map].maze:
        keep = [*blueprint.people, *blueprint.fixtures]
        maze.lay(
            content[Map][place.map],
            blueprint.palette,
            blueprint.kinds,
            blueprint.arrival,
            Dice(seed, "maze", day),
            keep,
        )
    return blueprint
