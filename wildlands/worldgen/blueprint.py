"""A map before anyone lives in it."""

from dataclasses import dataclass, field

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import ARRIVAL, NO_TILE, UNCHANGED, Fixture, Map, default_legend, relief
from wildlands.content.kinds.places import Cast, Site, Town
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, neighbours
from wildlands.sim.terrain import Kinds, Palette, Terrain
from wildlands.worldgen import maze

NOWHERE = (-1, -1)  # the arrival of a piece, which has none

# The two bits of a `mirror`.
MIRROR_ACROSS = 1
MIRROR_DOWN = 2


@dataclass
class Blueprint:
    """The tiles of a map, and the ids of whatever is to be placed on them."""

    palette: Palette
    kinds: Kinds
    arrival: Point = NOWHERE
    people: dict[Point, str] = field(default_factory=dict)  # template ids
    caches: dict[Point, str] = field(default_factory=dict)  # loot ids
    fixtures: dict[Point, str] = field(default_factory=dict)
    waypoints: dict[str, Point] = field(default_factory=dict)  # by digit

    def terrain(self) -> Terrain:
        """Returns a copy of the tiles, which later changes to the blueprint do not affect."""
        return Terrain(self.palette, self.kinds.copy())

    def stamp(self, content: Content, piece: Map, corner: Point, mirror: int = 0) -> None:
        """Draws a map onto this one, with its top left at `corner`, flipped as the bits of `mirror` say."""
        legend = default_legend(content) | piece.legend
        if piece.maze:
            legend[piece.maze.symbol] = piece.maze.floor

        left, top = corner
        without_tile = []
        for y, row in enumerate(_mirrored_rows(piece, mirror), top):
            for x, symbol in enumerate(row, left):
                self._place(piece, symbol, (x, y))
                if symbol in legend:
                    self.kinds[y, x] = self.palette.index[legend[symbol]]
                elif symbol != UNCHANGED:
                    without_tile.append((x, y))

        # These come last, because they take their floor from the tiles around them.
        up_high = self._up_high(without_tile)
        for x, y in without_tile:
            tile = self._tile_under(content, (x, y), without_tile, raised=(x, y) in up_high)
            self.kinds[y, x] = self.palette.index[tile]

    def _up_high(self, without_tile: list[Point]) -> list[Point]:
        """Returns which of these points are drawn on the upper level."""
        if not self.palette.column("raised")[self.kinds].any():
            return []
        kinds = self.kinds.copy()
        for x, y in without_tile:
            kinds[y, x] = NO_TILE
        ground = relief(self.palette.tiles, kinds)
        return [point for point in without_tile if ground.surrounds(point, without_tile=kinds == NO_TILE)]

    def _place(self, piece: Map, symbol: str, point: Point) -> None:
        """Notes whatever the symbol stands for, other than a tile."""
        if symbol in piece.people:
            self.people[point] = piece.people[symbol]
        elif symbol in piece.caches:
            self.caches[point] = piece.caches[symbol]
        elif symbol in piece.fixtures:
            self.fixtures[point] = piece.fixtures[symbol]
        elif symbol == ARRIVAL:
            self.arrival = point
        elif symbol.isdigit():
            self.waypoints[symbol] = point

    def _tile_under(self, content: Content, point: Point, without_tile: list[Point], *, raised: bool) -> str:
        """A fixture may bring its own tile. Anything else stands on the plain floor that is commonest around it."""
        if point in self.fixtures:
            own_tile = content[Fixture][self.fixtures[point]].tile
            if own_tile:
                return own_tile

        height, width = self.kinds.shape
        floors = []
        for x, y in neighbours(point):
            on_map = 0 <= x < width and 0 <= y < height
            if not on_map or (x, y) in without_tile:
                continue
            tile = self.palette.tiles[self.kinds.item(y, x)]
            is_special = tile.slow or tile.cover or tile.closes_to or tile.ladder or tile.on_step or tile.on_turn
            if tile.raised == raised and not tile.solid and (raised or not is_special):
                floors.append(tile.id)
        return max(floors, key=floors.count, default=content.tuning(FieldTuning).floor)


def _mirrored_rows(piece: Map, mirror: int) -> list[str]:
    rows = list(piece.plan.rows)
    if mirror & MIRROR_ACROSS:
        rows = [row[::-1] for row in rows]
    if mirror & MIRROR_DOWN:
        rows.reverse()
    return rows


def blank(content: Content, size: Point, tile: str) -> Blueprint:
    """Returns a map of this width and height, filled with one tile."""
    width, height = size
    palette = Palette(content)
    return Blueprint(palette, np.full((height, width), palette.index[tile], dtype=np.int16))


def drawn(content: Content, map: Map) -> Blueprint:
    """Returns a map just as its designer drew it."""
    blueprint = blank(content, map.plan.size, content.tuning(FieldTuning).floor)
    blueprint.stamp(content, map, (0, 0))
    return blueprint


def with_cast(content: Content, place: Town | Site) -> Blueprint:
    """Returns a place's map, with all who are cast in it. A maze is left as open floor."""
    blueprint = drawn(content, content[Map][place.map])
    for cast in content[Cast].values():
        point = cast.point(content) if cast.place == place.id else None
        if point is None:
            continue
        fixture = content[Fixture].get(cast.who)
        if fixture is None:
            blueprint.people[point] = cast.who
            continue
        blueprint.fixtures[point] = cast.who
        if fixture.tile:
            x, y = point
            blueprint.kinds[y, x] = blueprint.palette.index[fixture.tile]
    return blueprint


def of_place(content: Content, place: Town | Site, seed: int = 0, day: int = 1) -> Blueprint:
    """Returns a place's map, with all who are cast in it, and its maze as it lies on that day."""
    blueprint = with_cast(content, place)
    map = content[Map][place.map]
    if map.maze:
        occupied = [*blueprint.people, *blueprint.fixtures]
        maze.lay(map, blueprint.palette, blueprint.kinds, blueprint.arrival, Dice(seed, "maze", day), keep=occupied)
    return blueprint
