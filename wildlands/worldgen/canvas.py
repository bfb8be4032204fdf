"""A floor while it is being made: what each step of the pipeline reads and adds to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.garrisons import Duty
from wildlands.content.kinds.generated.generator import LAYOUTS
from wildlands.content.kinds.generated.pieces import FLOOR, GUARD, SLEEPER
from wildlands.content.kinds.generated.rooms import AreaKind
from wildlands.content.kinds.maps import Tile
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Ints, Mask, Point, neighbours
from wildlands.worldgen.floor import Area, Floor
from wildlands.worldgen.stamps import Stamp

NO_AREA = -1


class Rejected(Exception):
    """This try did not make a good floor. Its text says why."""


@dataclass(eq=False)
class Link:
    """A way between two areas: one that is `open` already, a `wall` that could take a door, or one to be `dug`."""

    a: Area
    b: Area
    kind: Literal["open", "wall", "dug"]
    spots: list[tuple[Point, Point, Point]]  # where a gate could be: the tile on a's side, its own, and that on b's
    path: list[Point] = field(default_factory=list)  # of one that is dug
    verges: list[Point] = field(default_factory=list)  # what is dug beside the path, where there is no gate
    closable: bool = True
    mouths: tuple[Point, Point] | None = None  # the tiles of `a` and of `b` at the ends of the path

    def other(self, area: Area) -> Area:
        """The area at the other end."""
        return self.b if area is self.a else self.a


class Station(NamedTuple):
    """A place for a guard. Stations do not depend on the level or the hour, so neither changes the map."""

    at: Point
    duty: Duty
    facing: int = 0
    route: tuple[Point, ...] = ()
    needed: bool = False  # It is manned whatever the budget.
    asleep: bool = False  # at any hour
    extra_levels: int = 0


class Canvas:
    """The tiles of a floor, and which area each belongs to."""

    def __init__(self, content: Content, floor: Floor, dice: Dice, shared: Dice, heart: Stamp | None) -> None:
        """`shared` rolls the same for each floor of a place, so that they have one outline."""
        self.content = content
        self.floor = floor
        self.generator = floor.generator
        self.tiles = floor.generator.tiles
        self.dice = dice
        self.shared = shared
        self.heart = heart
        self.form = shared.pick(self.generator.forms or LAYOUTS[self.generator.layout].forms)
        self.kinds = floor.blueprint.kinds
        self.palette = floor.blueprint.palette
        self.height, self.width = self.kinds.shape
        self.ys, self.xs = np.indices(self.kinds.shape)
        self.labels: Ints = np.full(self.kinds.shape, NO_AREA, dtype=np.int32)
        self.label_kinds: list[AreaKind] = []
        self.walls = self.nothing()  # where a door may be cut
        self.diggable = self.nothing()  # where a tunnel or a walkway may run
        self.roofed = self.nothing()  # the insides of buildings, onto which no window looks
        self.fixed = self.nothing()  # the heart and the way round it, which nothing paints over
        self.kept: set[Point] = set()  # what pieces and furniture must leave alone
        self.links: list[Link] = []
        self.stations: list[Station] = []

    @property
    def on_the_ground(self) -> bool:
        """Whether the floor is come to over land, and not by stairs."""
        return self.floor.number == 1

    @property
    def passage_tile(self) -> str:
        """The floor of corridors, streets, tunnels and walkways."""
        return self.tiles.passage or self.tiles.floor[0]

    @property
    def yard_tile(self) -> str:
        """The floor of yards, pavements and decks."""
        return self.tiles.yard or self.tiles.ground

    def nothing(self) -> Mask:
        """A new mask with no tile in it."""
        return np.zeros(self.kinds.shape, dtype=bool)

    def mask_of(self, cells: list[Point] | set[Point]) -> Mask:
        """A mask of these points, which must be on the map."""
        mask = self.nothing()
        if cells:
            xs, ys = zip(*cells, strict=True)
            mask[ys, xs] = True
        return mask

    def holds(self, point: Point) -> bool:
        """Whether a point is on the map."""
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def tile(self, point: Point) -> Tile:
        """The tile at a point on the map."""
        return self.palette.tiles[self.kinds.item(point[1], point[0])]

    def put(self, point: Point, tile: str) -> None:
        """Changes one tile."""
        self.kinds[point[1], point[0]] = self.palette.index[tile]

    def paint(self, mask: Mask, tile: str | None) -> None:
        """Changes many tiles, and leaves their areas as they are. A material that the data left out paints nothing."""
        if tile:
            self.kinds[mask & ~self.fixed] = self.palette.index[tile]

    def add_area(self, mask: Mask, kind: AreaKind, tile: str) -> None:
        """Makes these tiles a new area, whatever they were."""
        self._claim(mask, len(self.label_kinds), tile)
        self.label_kinds.append(kind)

    def add_walls(self, mask: Mask, tile: str) -> None:
        """Builds walls, in which the plan may cut doors."""
        self._claim(mask, NO_AREA, tile)
        self.walls |= mask & ~self.fixed

    def add_fill(self, mask: Mask, tile: str, *, diggable: bool = False) -> None:
        """Lays rock, water or empty air, which is in no area."""
        self._claim(mask, NO_AREA, tile)
        if diggable:
            self.diggable |= mask & ~self.fixed

    def _claim(self, mask: Mask, label: int, tile: str) -> None:
        mask = mask & ~self.fixed
        self.paint(mask, tile)
        self.labels[mask] = label
        self.walls[mask] = False
        self.diggable[mask] = False

    def of_kind(self, kind: AreaKind) -> Mask:
        """The tiles of every area of one kind."""
        return np.isin(self.labels, [label for label, own in enumerate(self.label_kinds) if own == kind])

    def area_with(self, role: str) -> Area:
        """The first area that the plan gave this role."""
        return next(area for area in self.floor.areas if area.role == role)

    def keep_around(self, point: Point) -> None:
        """Keeps a point and its neighbours free of pieces and furniture."""
        self.kept.update(filter(self.holds, (point, *neighbours(point))))

    def set_down(self, stamp: Stamp) -> None:
        """Draws a stamp whose points are already those of the map."""
        floor = self.floor
        for point, tile in stamp.tiles.items():
            if tile != FLOOR:
                self.put(point, tile)
        self.kept.update(stamp.tiles)
        for point, who in stamp.people.items():
            if who == GUARD:
                self.stations.append(Station(point, "post", self.dice.between(0, 7), (point,), needed=True))
            elif who == SLEEPER:
                self.stations.append(Station(point, "reserve", needed=True, asleep=True))
            else:
                floor.blueprint.people[point] = who
        floor.blueprint.caches |= stamp.caches
        floor.blueprint.fixtures |= stamp.fixtures
        floor.blueprint.waypoints |= stamp.waypoints
        floor.things |= stamp.things
        floor.anchors = stamp.anchors | floor.anchors  # The heart comes first, and keeps its names.
        if stamp.story:
            floor.stories[Area("room", list(stamp.tiles)).centre] = stamp.story
