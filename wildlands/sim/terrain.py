"""The tiles of one map, as arrays."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.grid import cover
from wildlands.core.grid.lines import Firing, TwoLevelFiring
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Bytes, Ints, Mask, Point, octant, points_of
from wildlands.core.grid.sight import Sight
from wildlands.core.grid.ways import Relief, Ways

Kinds = NDArray[np.int16]
_WALKS_KEPT = 256
_CHANGED_BY_SMOKE = ("clear", "sight", "lit", "firing")  # of the cached properties of `Terrain`


class Palette:
    """Numbers the tiles, so that a map can be an array."""

    def __init__(self, content: Content) -> None:
        self.tiles = tuple(content[Tile].values())
        self.index = {tile.id: number for number, tile in enumerate(self.tiles)}
        self.tuning = content.tuning(FieldTuning)
        self.has_modifiers = any(tile.modifiers for tile in self.tiles)
        self._columns: dict[str, NDArray[Any]] = {}

    @property
    def wary_drop(self) -> int:
        """What a drop adds to a route, for someone who would sooner use a ladder."""
        return self.tuning.drop_ap + self.tuning.drop_detour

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
        self.raised: Mask = palette.column("raised")[kinds]
        self.has_levels = bool(self.raised.any())
        self.deep: Mask = palette.column("deep")[kinds]
        self.has_deep_water = bool(self.deep.any())
        self._walks: dict[tuple[Point, int | None, bool], Reach] = {}

    def changed(self, tiles: Mapping[Point, str]) -> "Terrain":
        """A new terrain, with other tiles at these points."""
        kinds = self.kinds.copy()
        for (x, y), id in tiles.items():
            kinds[y, x] = self.palette.index[id]
        return Terrain(self.palette, kinds, self.smoke)

    def smoked(self, smoke: frozenset[Point]) -> "Terrain":
        """A terrain with smoke on just these points."""
        if smoke == self.smoke:
            return self
        other = copy(self)  # Smoke stops nobody's feet, so the walks that have been worked out are shared.
        other.smoke = smoke
        for name in _CHANGED_BY_SMOKE:
            vars(other).pop(name, None)
        if not self.smoke:
            other._cleared = self
        return other

    @cached_property
    def _cleared(self) -> "Terrain":
        return self.smoked(frozenset())

    @property
    def without_smoke(self) -> "Terrain":
        """The same tiles in clear air."""
        return self._cleared if self.smoke else self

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
    def relief(self) -> Relief:
        """Its levels, ladders and low obstacles."""
        solid, ladders, vaults = (self.palette.column(field)[self.kinds] for field in ("solid", "ladder", "vault"))
        return Relief(self.passable, solid, self.raised, ladders, vaults)

    @cached_property
    def moves(self) -> Ways:
        """Every move that can be made, with the AP that it adds to a step."""
        return self.relief.ways(self.palette.tuning.drop_ap)

    @cached_property
    def ways(self) -> Ways:
        """The moves as a route weighs them, which is with a dislike of drops."""
        return self.relief.ways(self.palette.wary_drop) if self.has_levels else self.moves

    @cached_property
    def ways_back(self) -> Ways:
        """The same, for a search that starts from the goal."""
        return self.relief.ways(self.palette.wary_drop, backwards=True)

    @cached_property
    def footways(self) -> Ways:
        """The moves of someone who neither vaults nor drops."""
        return self.relief.footways()

    def reach(self, origin: Point, radius: int | None = None, blocked: Iterable[Point] = ()) -> Reach:
        """The walks from a tile, for someone upright who must keep off the `blocked` tiles."""
        return Reach(self.costs(1), origin, radius, blocked, self.ways)

    def walk_from(self, origin: Point, radius: int | None = None) -> Reach:
        """The walks from a tile, with nobody in the way."""
        return self._walk(origin, radius, backwards=False)

    def walk_to(self, goal: Point, radius: int | None = None) -> Reach:
        """How far every tile is from a goal. It differs from `walk_from` because a drop goes one way only."""
        return self._walk(goal, radius, backwards=self.has_levels)

    def _walk(self, end: Point, radius: int | None, *, backwards: bool) -> Reach:
        key = end, radius, backwards
        if key not in self._walks:
            if len(self._walks) >= _WALKS_KEPT:
                del self._walks[next(iter(self._walks))]
            self._walks[key] = Reach(self.costs(1), end, radius, ways=self.ways_back if backwards else self.ways)
        return self._walks[key]

    def rise(self, here: Point, there: Point) -> int:
        """1 if `here` is a level above `there`, -1 if it is a level below, and else 0."""
        if not self.has_levels:
            return 0
        return int(self.raised.item(here[1], here[0]) - self.raised.item(there[1], there[0]))

    def is_ledge_between(self, a: Point, b: Point) -> bool:
        """Whether two tiles are on different levels, and the lower is no ladder. Hands do not reach across a ledge."""
        return self.rise(a, b) != 0 and not (self.tile(a).ladder or self.tile(b).ladder)

    def ledges_to(self, point: Point, xs: Ints, ys: Ints) -> Mask:
        """`is_ledge_between`, for one point and many tiles."""
        tile = self.tile(point)
        ledges: Mask = (self.raised[ys, xs] != tile.raised) & ~(self.relief.ladders[ys, xs] | tile.ladder)
        return ledges

    def is_drop(self, start: Point, goal: Point) -> bool:
        """Whether going straight from one tile to the other is a fall."""
        return self.rise(start, goal) > 0 and not self.tile(goal).ladder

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
        return Sight(self.clear, self.raised if self.has_levels else None)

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
    def _thin_walls(self) -> Mask:
        thin: Mask = np.array([tile.opaque and tile.thickness is not None for tile in self.palette.tiles])[self.kinds]
        return thin

    def has_thin_wall_between(self, a: Point, b: Point) -> bool:
        """Whether a wall that a bullet could pass lies in the box that two points span. It is quicker than a line."""
        left, right = sorted((a[0], b[0]))
        top, bottom = sorted((a[1], b[1]))
        return bool(np.count_nonzero(self._thin_walls[top : bottom + 1, left : right + 1]))

    @cached_property
    def has_bars(self) -> bool:
        """Whether any door is barred."""
        return bool(self.palette.column("barred")[self.kinds].any())

    def around(self, centre: Point, radius: int) -> list[Point]:
        """The tiles that a blast here reaches. Walls stop it; smoke does not."""
        return points_of(self.without_smoke.sight.field(centre, radius))

    @cached_property
    def shelter(self) -> Bytes:
        """The cover of each tile from each direction, on the ground. There a raised tile is as good as a wall."""
        return cover.shelter(np.where(self.raised, cover.GOOD, self._cover).astype(np.uint8))

    @cached_property
    def _shelter_above(self) -> Bytes:
        """The same, if either end of the shot is raised. Low cover on the ground then counts for nothing."""
        is_tall = self.raised | self.palette.column("opaque")[self.kinds]
        return cover.shelter(np.where(is_tall, self._cover, 0).astype(np.uint8))

    @property
    def _cover(self) -> Ints:
        return self.palette.column("cover")[self.kinds]

    @cached_property
    def firing(self) -> Firing | TwoLevelFiring:
        """The lines of fire."""
        below = Firing(self.sight, self.clear, self.shelter)
        if not self.has_levels:
            return below
        return TwoLevelFiring(below, Firing(self.sight, self.clear, self._shelter_above), self.raised)

    def cover(self, target: Point, shooter: Point) -> int:
        """The cover that someone at `target` has against a shot from `shooter`."""
        shelter = self.shelter
        if self.has_levels and (self.tile(target).raised or self.tile(shooter).raised):
            shelter = self._shelter_above
        return shelter.item(octant(target, shooter), target[1], target[0])
