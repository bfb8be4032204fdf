"""The overworld, and the kinds of land that it is drawn with."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import Chance, Count, Definition, Fields, Name, Positive, Span, Symbol, Text, Weight, ref
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.maps import Look, MapId, Tile, TileId
from wildlands.content.kinds.script import Condition
from wildlands.content.problems import Flaw
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Mask

LandId = Annotated[str, ref("land")]


class Growth(Fields):
    """Patches of one tile on a generated battlefield."""

    tile: TileId
    """What the patches are made of."""
    share: Chance
    """The share of the battlefield that they cover, before `on` limits them."""
    scale: Annotated[int, Field(ge=1, le=100)] = 1
    """About how wide a patch is. At 1, single tiles are scattered. Unit: tiles."""
    on: tuple[TileId, ...] = ()
    """They replace only these tiles. With none, they replace any."""


class Land(Look):
    """A kind of cell on the overworld, and the recipe for the battlefield inside it."""

    kind: ClassVar[str] = "land"

    minutes: Positive | None = None
    """How long a cell takes to cross. With none, the land cannot be entered. Unit: minutes."""
    ground: TileId = Field("ground", validate_default=True)
    """What a battlefield is first filled with."""
    growth: tuple[Growth, ...] = ()
    """What is spread over the ground, in order."""
    track: TileId | None = None
    """Makes the land a road. A track of this tile is laid across its battlefields."""
    pieces: dict[MapId, Weight] = Field(default_factory=dict)
    """The drawn maps that can be set into a battlefield, with how likely each is."""
    piece_count: Span = (0, 0)
    """How many pieces are drawn for a battlefield, as `[least, most]`."""
    danger: Chance = 0
    """The chance of meeting a band in each cell."""
    bands: dict[Annotated[str, ref("band")], Weight] = Field(default_factory=dict)
    """The bands that can be met, with how likely each is."""
    plague: Chance = 0
    """The share of every body part's HP that each cell takes."""
    safe: Condition | None = None
    """While this holds, the plague does the party no harm."""
    warning: Text = ""
    """What the player is told before a step into the plague."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its ground and its track can be walked on."""
        for key, id in (("ground", self.ground), ("track", self.track)):
            if id and content[Tile][id].solid:
                yield Flaw((key,), f"'{id}' is solid. Name a tile that can be walked on.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that need another key in order to do anything."""
        if not self.pieces:
            yield from ignored(self, ["piece_count"], "without `pieces`")
        elif not max(self.piece_count):
            yield from ignored(self, ["pieces"], "without a `piece_count`")
        if not self.plague:
            yield from ignored(self, ["safe", "warning"], "without `plague`")


class Region(Definition):
    """An overworld. A run is played on the one that `tuning.campaign.region` names."""

    kind: ClassVar[str] = "region"

    name: Name
    """What it is called on screen."""
    rows: str
    """The drawing, one symbol to a cell."""
    legend: dict[Symbol, LandId]
    """The land that each symbol stands for."""
    towns: dict[Symbol, Annotated[str, ref("town")]]
    """The town that each symbol stands for. Each must be drawn once."""
    start: tuple[Count, Count]
    """The `[x, y]` of the cell where a run begins, counted from 0. It must be open country."""

    @property
    def plan(self) -> Drawing:
        """Its `rows`, read as a drawing."""
        return drawing(self.rows)

    def reached(self, content: Content) -> Mask:
        """Returns the cells that can be walked to from the start."""
        barred = {symbol for symbol, id in self.legend.items() if content[Land][id].minutes is None}
        passable = np.array([[symbol not in barred for symbol in row] for row in self.plan.rows])
        return connected(passable, self.start)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the drawing. If that is sound, it checks the towns and the start."""
        flaws = list(self.plan.audit("rows", {*self.legend, *self.towns}, "Add it to `legend` or `towns`."))
        if flaws:
            yield from flaws
            return
        for symbol in self.towns:
            times = len(self.plan.find(symbol))
            if times != 1:
                yield Flaw(("towns", symbol), f"'{symbol}' is drawn {times} times. Draw each town once.")
        if not self._starts_in_open_country(content):
            yield Flaw(("start",), "must be the [x, y] of open country on the map, counted from 0.")

    def _starts_in_open_country(self, content: Content) -> bool:
        x, y = self.start
        width, height = self.plan.size
        if x >= width or y >= height:
            return False
        land = self.legend.get(self.plan.rows[y][x])
        return land is not None and content[Land][land].minutes is not None

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of towns that are cut off from the start."""
        reached = self.reached(content)
        for symbol, town in self.towns.items():
            x, y = self.plan.find(symbol)[0]
            if not reached[y, x]:
                yield self.plan.flaw("rows", y, f"{town} cannot be reached from the start.", warning=True)
