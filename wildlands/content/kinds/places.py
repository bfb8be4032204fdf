"""Kinds of land, towns, sites and the overworld."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Chance,
    Count,
    Definition,
    Fields,
    Glyph,
    Name,
    Positive,
    Span,
    Symbol,
    Text,
    Weight,
    ref,
)
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.maps import Look, Map, MapId, Tile, TileId, default_legend, needs_arrival
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.script import Condition
from wildlands.content.problems import Flaw
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Mask, Point

LandId = Annotated[str, ref("land")]


class Growth(Fields):
    """Patches of one tile, about `scale` tiles across, over `share` of the land. Scale 1 scatters single tiles."""

    tile: TileId
    share: Chance
    scale: Annotated[int, Field(ge=1, le=100)] = 1
    on: tuple[TileId, ...] = ()


class Land(Look):
    """A cell of the overworld, and the recipe for the battlefield inside it."""

    kind: ClassVar[str] = "land"
    minutes: Positive | None = None  # to cross; without it, the land cannot be entered
    ground: TileId = Field("ground", validate_default=True)
    growth: tuple[Growth, ...] = ()
    track: TileId | None = None
    pieces: dict[MapId, Weight] = Field(default_factory=dict)
    piece_count: Span = (0, 0)
    danger: Chance = 0
    bands: dict[Annotated[str, ref("band")], Weight] = Field(default_factory=dict)
    plague: Chance = 0  # the share of every part's HP that each cell takes
    safe: Condition | None = None
    warning: Text = ""

    def audit(self, content: Content) -> Iterator[Flaw]:
        for key, id in (("ground", self.ground), ("track", self.track)):
            if id and content[Tile][id].solid:
                yield Flaw((key,), f"'{id}' is solid. Name a tile that can be walked on.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if not self.pieces:
            yield from ignored(self, ["piece_count"], "without `pieces`")
        elif not max(self.piece_count):
            yield from ignored(self, ["pieces"], "without a `piece_count`")
        if not self.plague:
            yield from ignored(self, ["safe", "warning"], "without `plague`")


class Town(Definition):
    kind: ClassVar[str] = "town"
    name: Name
    allegiance: Annotated[str, ref("faction")]
    size: Literal["small", "medium", "large"]
    description: Text
    glyph: Glyph = "⌂"
    map: MapId
    land: LandId
    doctor: Annotated[int, Field(ge=0, le=10)] = 0
    hidden: bool = False  # until a story reveals it
    occupied: Text = ""  # its description, once the army has taken it

    def audit(self, content: Content) -> Iterator[Flaw]:
        yield from needs_arrival(content, "map", self.map)
        if content[Land][self.land].minutes is None:
            yield Flaw(("land",), f"'{self.land}' cannot be entered. Name a land that has `minutes`.")


class Line(Fields):
    """Ground to be held in a battle."""

    area: tuple[Count, Count, Count, Count]  # left, top, right, bottom
    rounds: Positive


class Site(Definition):
    """A place that is not on the overworld until a story reveals it. Where it lies varies by seed."""

    kind: ClassVar[str] = "site"
    name: Name
    description: Text
    glyph: Glyph = "¥"
    map: MapId
    near: Annotated[str, ref("town")]
    distance: Span = (2, 4)
    lands: Annotated[tuple[LandId, ...], ONE_OR_MORE] = ()  # that it is likeliest in
    cell: tuple[Count, Count] | None = None  # where it always is
    light: Literal["day", "dusk", "night"] | None = None  # for a place under a roof, whatever the hour
    known: bool = False  # from the start
    surveyed: bool = False  # it can be seen from a height
    within: Annotated[str, ref("town", "site")] | None = None  # for a cellar or a lower level, reached by `go`
    level: Count = 0  # of a party that is a match for whoever holds it; 0 if nobody does
    line: Line | None = None
    reinforced: bool = True  # by its faction's veterans, if it is first entered late

    def audit(self, content: Content) -> Iterator[Flaw]:
        yield from needs_arrival(content, "map", self.map)
        if self.within and self.id in _above(content, self.within):
            yield Flaw(("within",), "this leads round in a loop. The outermost place must not be `within` any.")
        if self.id in content[Town]:
            yield Flaw((), "a town has this id. Give the site another.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if self.within:
            yield from ignored(self, ["cell", "distance", "lands"], "on a site that is `within` another place")
        elif self.cell:
            yield from ignored(self, ["distance", "lands"], "on a site that has a `cell`")
        if self.line:
            yield from (flaw.under(("line",)) for flaw in _area_off_map(content[Map][self.map], self.line.area))


def map_of(content: Content, place: str) -> Map:
    """The map of a town or a site."""
    return content[Map][(content[Town].get(place) or content[Site][place]).map]


def _area_off_map(drawn: Map, area: tuple[int, int, int, int]) -> Iterator[Flaw]:
    (left, top, right, bottom), (width, height) = area, drawn.plan.size
    if left > min(right, width - 1) or top > min(bottom, height - 1):
        message = f"covers no tile of map '{drawn.id}', which is {width}x{height}. Write [left, top, right, bottom]."
        yield Flaw(("area",), message, warning=True)


def _above(content: Content, id: str) -> list[str]:
    """A place, and those that it is within."""
    found = [id]
    while (site := content[Site].get(found[-1])) and site.within and site.within not in found:
        found.append(site.within)
    return found


def outermost(content: Content, id: str) -> str:
    return _above(content, id)[-1]


class Zone(Definition):
    """Ground where being seen is a crime."""

    kind: ClassVar[str] = "zone"
    name: Name
    place: Annotated[str, ref("town", "site")]
    area: tuple[Count, Count, Count, Count]  # left, top, right, bottom
    unless: Condition | None = None
    crime: Annotated[int, Field(ge=1, le=10)] = 1

    def covers(self, point: Point) -> bool:
        return self.area[0] <= point[0] <= self.area[2] and self.area[1] <= point[1] <= self.area[3]

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.area[0] > self.area[2] or self.area[1] > self.area[3]:
            yield Flaw(("area",), "must be [left, top, right, bottom], with the lesser of each pair first.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        yield from _area_off_map(map_of(content, self.place), self.area)


class Cast(Definition):
    """Someone or something on a map that another file draws."""

    kind: ClassVar[str] = "cast"
    who: Annotated[str, ref("template", "fixture")]
    place: Annotated[str, ref("town", "site")]
    at: tuple[Count, Count]

    def audit(self, content: Content) -> Iterator[Flaw]:
        drawn = map_of(content, self.place)
        (x, y), (width, height) = self.at, drawn.plan.size
        if x >= width or y >= height:
            yield Flaw(("at",), f"is off the map, which is {width}x{height}. Count [x, y] from 0.")
            return
        row = drawn.plan.rows[y]
        if x >= len(row) or row[x] not in drawn.symbols(content):
            return  # The mistake is the map's, and is reported there.
        tile = (default_legend(content) | drawn.legend).get(row[x])
        if tile is None or (self.who in content[Template] and content[Tile][tile].solid):
            yield Flaw(("at",), f"is taken by {tile or 'something else'}. Choose open ground.")
        others = (other for other in content[Cast].values() if (other.place, other.at) == (self.place, self.at))
        if (first := next(others)) is not self:
            yield Flaw(("at",), f"is taken by cast '{first.id}'. Choose another tile.")


class Region(Definition):
    """An overworld."""

    kind: ClassVar[str] = "region"
    name: Name
    rows: str
    legend: dict[Symbol, LandId]
    towns: dict[Symbol, Annotated[str, ref("town")]]
    start: tuple[Count, Count]

    @property
    def plan(self) -> Drawing:
        return drawing(self.rows)

    def audit(self, content: Content) -> Iterator[Flaw]:
        flaws = list(self.plan.audit("rows", {*self.legend, *self.towns}, "Add it to `legend` or `towns`."))
        yield from flaws
        if flaws:
            return
        for symbol in self.towns:
            if (times := len(self.plan.find(symbol))) != 1:
                yield Flaw(("towns", symbol), f"'{symbol}' is drawn {times} times. Draw each town once.")
        (x, y), (width, height) = self.start, self.plan.size
        land = self.legend.get(self.plan.rows[y][x]) if x < width and y < height else None
        if land is None or content[Land][land].minutes is None:
            yield Flaw(("start",), "must be the [x, y] of open country on the map, counted from 0.")

    def reached(self, content: Content) -> Mask:
        """The cells that can be walked to from the start."""
        barred = {symbol for symbol, id in self.legend.items() if content[Land][id].minutes is None}
        return connected(np.array([[symbol not in barred for symbol in row] for row in self.plan.rows]), self.start)

    def advise(self, content: Content) -> Iterator[Flaw]:
        reached = self.reached(content)
        for symbol, town in self.towns.items():
            x, y = self.plan.find(symbol)[0]
            if not reached[y, x]:
                yield self.plan.flaw("rows", y, f"{town} cannot be reached from the start.", warning=True)
