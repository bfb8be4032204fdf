"""Tiles, fixtures and drawn maps."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Color,
    Definition,
    Fields,
    Glyph,
    Name,
    Symbol,
    Text,
    WideGlyph,
    ref,
)
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.people import Template, TemplateId
from wildlands.content.kinds.script import Goods
from wildlands.content.problems import Flaw
from wildlands.core.grammar import counted
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Point, points_of

ARRIVAL = "@"
UNCHANGED = "?"
TileId = Annotated[str, ref("tile")]
MapId = Annotated[str, ref("map")]


class Look(Definition):
    """Something that fills a cell of a map. Each cell keeps to one of its glyphs."""

    name: Name
    description: Text = ""
    glyphs: Annotated[tuple[WideGlyph, ...], Field(min_length=1, max_length=8)]
    fg: Color
    bg: Color


class Tile(Look):
    kind: ClassVar[str] = "tile"
    symbol: Symbol | None = None
    solid: bool = False
    opaque: bool = False
    cover: Annotated[int, Field(ge=0, le=2)] = 0
    slow: Annotated[int, Field(ge=0, le=9)] = 0
    conceals: Annotated[int, Field(ge=0, le=5)] = 0
    light: Annotated[int, Field(ge=0, le=12)] = 0
    glow: Color = (255, 190, 110)  # the colour of its light
    strength: Annotated[int, Field(ge=1, le=9)] | None = None
    wreck: TileId | None = None
    opens_to: TileId | None = None
    closes_to: TileId | None = None
    haunt: Literal["bed", "gathering"] | None = None  # townspeople come to it at night, or in the evening

    @property
    def passable(self) -> bool:
        return not self.solid or self.opens_to is not None

    @property
    def toughness(self) -> int | None:
        """The least `breach` that destroys it. Unless stated: 1 for brush, 2 for doors and low cover, 3 for walls."""
        if self.strength or not (self.cover or self.opaque):
            return self.strength
        return 3 if self.opaque and not self.opens_to else max(1, self.cover)

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.opens_to and content[Tile][self.opens_to].solid:
            yield Flaw(("opens_to",), f"'{self.opens_to}' is solid. Name a tile that can be walked on.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if not self.light:
            yield from ignored(self, ["glow"], "without `light`")
        if self.toughness is None:
            yield from ignored(self, ["wreck"], "on a tile that cannot be destroyed")


def default_legend(content: Content) -> dict[str, str]:
    return {tile.symbol: tile.id for tile in content[Tile].values() if tile.symbol}


def unreachable(plan: Drawing, key: str, legend: Mapping[str, str], content: Content, start: Point) -> Iterator[Flaw]:
    """Warns of ground that cannot be walked to from `start`. Symbols outside the legend are people, on open ground."""
    blocked = {symbol for symbol, id in legend.items() if not content[Tile][id].passable}
    passable = np.array([[symbol not in blocked for symbol in row] for row in plan.rows])
    if cut_off := points_of(passable & ~connected(passable, start)):
        x, y = cut_off[0]
        tiles = counted(len(cut_off), "tile")
        message = f"{tiles} cannot be walked to, from column {x + 1}. Open a way, or fill the ground in."
        yield plan.flaw(key, y, message, warning=True)


class Fixture(Definition):
    """Something to be worked, such as a lock or a terminal. Its talks say how."""

    kind: ClassVar[str] = "fixture"
    name: Name
    description: Text = ""
    glyph: Glyph
    like: Annotated[str, ref("fixture")] | None = None  # it has that one's talks, as well as its own
    common: bool = False  # met all over the Oasis
    need: Annotated[int, Field(ge=1, le=10)] = 1
    tile: TileId | None = None  # that it is part of
    opens_to: TileId | None = None
    holds: Goods = Field(default_factory=dict)
    loot: Annotated[str, ref("loot")] | None = None
    key: GearId | None = None

    def advise(self, content: Content) -> Iterator[Flaw]:
        if not self.tile:
            yield from ignored(self, ["opens_to"], "without a `tile`")


class Maze(Fields):
    """Every tile drawn with the symbol is laid out anew each day."""

    symbol: Symbol
    floor: TileId
    walls: Annotated[tuple[TileId, ...], Field(min_length=1), ONE_OR_MORE]


class Map(Definition):
    """A whole place, or a piece to be set into generated land."""

    kind: ClassVar[str] = "map"
    rows: str
    legend: dict[Symbol, TileId] = Field(default_factory=dict)
    people: dict[Symbol, TemplateId] = Field(default_factory=dict)
    caches: dict[Symbol, Annotated[str, ref("loot")]] = Field(default_factory=dict)
    fixtures: dict[Symbol, Annotated[str, ref("fixture")]] = Field(default_factory=dict)
    maze: Maze | None = None

    @property
    def plan(self) -> Drawing:
        return drawing(self.rows)

    def symbols(self, content: Content) -> set[str]:
        """All that may be drawn on it."""
        symbols = {ARRIVAL, UNCHANGED, *default_legend(content)}
        symbols.update(self.legend, self.people, self.caches, self.fixtures)
        symbols.update(self.maze.symbol if self.maze else "")
        symbols.update(*(content[Template][id].patrol for id in self.people.values()))
        return symbols

    def audit(self, content: Content) -> Iterator[Flaw]:
        for symbol, id in self.people.items():
            stops = content[Template][id].patrol
            if lost := next((stop for stop in stops if stop not in self.rows), None):
                yield Flaw(("people", symbol), f"{id} patrols to '{lost}', which is not drawn on this map.")
        yield from self.plan.audit(
            "rows", self.symbols(content), "Add it to `legend`, `people`, `caches` or `fixtures`."
        )

    def advise(self, content: Content) -> Iterator[Flaw]:
        if arrivals := self.plan.find(ARRIVAL):
            yield from unreachable(self.plan, "rows", default_legend(content) | self.legend, content, arrivals[0])
        for key in ("people", "caches", "fixtures"):
            yield from undrawn(self.plan, key, getattr(self, key))
        if self.maze and not self.plan.find(self.maze.symbol):
            yield from ignored(self, ["maze"], "while its symbol is not on the map")


def undrawn(plan: Drawing, key: str, symbols: Iterable[str]) -> Iterator[Flaw]:
    """Warns of each symbol that is given a meaning under `key`, and is not on the map."""
    for symbol in symbols:
        if not plan.find(symbol):
            message = f"'{symbol}' is not on the map. Draw it, or remove this."
            yield Flaw((key, symbol), message, warning=True, only_if_written=True)


def footing_fault(content: Content, drawn: Map, point: Point) -> str | None:
    """Why nobody can be put at that point of a map, if they cannot."""
    (x, y), (width, height) = point, drawn.plan.size
    if x >= width or y >= height:
        return f"is off map '{drawn.id}', which is {width}x{height}. Count [x, y] from 0."
    tile = (default_legend(content) | drawn.legend).get(drawn.plan.rows[y][x])
    if tile and content[Tile][tile].solid:
        return f"is taken by {tile} on map '{drawn.id}'. Choose open ground."
    return None


def needs_arrival(content: Content, key: str, map_id: str) -> Iterator[Flaw]:
    if not content[Map][map_id].plan.find(ARRIVAL):
        yield Flaw((key,), f"map '{map_id}' has no {ARRIVAL}. Draw one where the player arrives.")
