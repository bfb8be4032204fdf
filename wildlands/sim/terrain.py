"""The tiles of one map, as arrays."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid import cover
from wildlands.core.grid.lines import Firing
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Bytes, Ints, Mask, Point, octant, points_of
from wildlands.core.grid.sight import Sight

Kinds = NDArray[np.int16]


class Palette:
    """Numbers the tiles, so that a map can be an array."""

    def __init__(self, content: Content) -> None:
        self.tiles = tuple(content[Tile].values())
        self.index = {tile.id: number for number, tile in enumerate(self.tiles)}
        self._columns: dict[str, NDArray[Any]] = {}

    def column(self, field: str) -> NDArray[Any]:
        """One field of every tile. Index it with a map's `kinds` to get that field for the whole map."""
        if field not in self._columns:
            self._columns[field] = np.array([getattr(tile, field) for tile in self.tiles])
        return self._columns[field]


class Terrain:
    """One map's tiles. It never changes, so what is worked out from it stays true, and many fights can share it."""

    def __init__(self, palette: Palette, kinds: Kinds, smoke: frozenset[Point] = frozenset()) -> None:
        self.smoke = smoke
        self.palette = palette
        self.kinds = kinds
        self.kinds.flags.writeable = False
        self.height, self.width = kinds.shape
        self.passable: Mask = palette.column("passable")[kinds]
        self.slow: Ints = palette.column("slow").astype(np.int32)[kinds]
        self._costs: dict[int, Ints] = {}
        walking = self.costs(1)
        self.walk_from = lru_cache(maxsize=256)(lambda origin, radius=None: Reach(walking, origin, radius))

    def changed(self, tiles: Mapping[Point, str]) -> "Terrain":
        """A new terrain, with other tiles at these points."""
        kinds = self.kinds.copy()
        for (x, y), id in tiles.items():
            kinds[y, x] = self.palette.index[id]
        return Terrain(self.palette, kinds, self.smoke)

    def smoked(self, smoke: frozenset[Point]) -> "Terrain":
        """A terrain with smoke on just these points."""
        return self if smoke == self.smoke else Terrain(self.palette, self.kinds, smoke)

    def holds(self, point: Point) -> bool:
        """Whether a point is on the map."""
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def tile(self, point: Point) -> Tile:
        """The tile at a point on the map."""
        return self.palette.tiles[self.kinds.item(point[1], point[0])]

    def is_open(self, point: Point) -> bool:
        """Whether someone could stand at this point."""
        return self.holds(point) and not self.tile(point).solid

    def costs(self, step: int) -> Ints:
        """What each tile costs someone whose plain step costs this much. 0 cannot be entered."""
        if step not in self._costs:
            self._costs[step] = np.where(self.passable, self.slow + step, 0).astype(np.int32)
        return self._costs[step]

    @cached_property
    def clear(self) -> Mask:
        """The tiles that can be seen through."""
        clear: Mask = ~self.palette.column("opaque")[self.kinds]
        for x, y in self.smoke:
            clear[y, x] = False
        return clear

    @cached_property
    def sight(self) -> Sight:
        """Who can see what."""
        return Sight(self.clear)

    @cached_property
    def conceals(self) -> Ints:
        """How well each tile hides someone who stands on it."""
        return self.palette.column("conceals").astype(np.int32)[self.kinds]

    @cached_property
    def lit(self) -> Mask:
        """What the map's own lamps and fires reach."""
        radii = self.palette.column("light")[self.kinds]
        lit = np.zeros_like(self.passable)
        for x, y in points_of(radii > 0):
            lit |= self.sight.field((x, y), radii[y, x])
        return lit

    @cached_property
    def volatile(self) -> dict[Point, int]:
        """The tiles that do something when they are destroyed, each with the radius of its blast."""
        acting = np.array([bool(tile.on_death) for tile in self.palette.tiles])
        return {point: self.tile(point).blast_radius for point in points_of(acting[self.kinds])}

    @cached_property
    def has_bars(self) -> bool:
        """Whether any door is barred."""
        return bool(self.palette.column("barred")[self.kinds].any())

    def around(self, centre: Point, radius: int) -> list[Point]:
        """The tiles that a blast here reaches. Walls stop it; smoke does not."""
        return points_of(self.smoked(frozenset()).sight.field(centre, radius))

    @cached_property
    def shelter(self) -> Bytes:
        """The cover of each tile from each direction."""
        return cover.shelter(self.palette.column("cover").astype(np.uint8)[self.kinds])

    @cached_property
    def firing(self) -> Firing:
        """The lines of fire."""
        return Firing(self.sight, self.clear, self.shelter)

    def cover(self, target: Point, shooter: Point) -> int:
        """The cover that someone at `target` has against a shot from `shooter`."""
        return self.shelter.item(octant(target, shooter), target[1], target[0])
