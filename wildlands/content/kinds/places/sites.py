"""Towns and sites, and what other files can add to their maps."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Count,
    Daylight,
    Definition,
    Fields,
    Glyph,
    Name,
    Positive,
    Span,
    Text,
    ref,
)
from wildlands.content.kinds.maps import Map, MapId, Tile, audit_arrival
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places.overworld import Land, LandId
from wildlands.content.kinds.script import Condition
from wildlands.content.problems import Flaw
from wildlands.core.grid.points import Point

PlaceId = Annotated[str, ref("town", "site")]
Area = tuple[Count, Count, Count, Count]  # left, top, right, bottom


class Town(Definition):
    """A settlement. A region must draw it, or nobody can enter it."""

    kind: ClassVar[str] = "town"

    name: Name
    """What it is called on screen."""
    allegiance: Annotated[str, ref("faction")]
    """The faction that it answers to."""
    size: Literal["small", "medium", "large"]
    """How big the overworld says that it is. No rule reads it.

    - small: A village.
    - medium: A town.
    - large: A city.
    """
    description: Text
    """What the player is told of it."""
    glyph: Glyph = "⌂"
    """How it is drawn on the overworld."""
    map: MapId
    """Its map, which needs an `@`."""
    land: LandId
    """The land that its cell counts as. It must be one that can be entered."""
    doctor: Annotated[int, Field(ge=0, le=10)] = 0
    """The level of its doctor, who speeds healing and rolls for surgery."""
    hidden: bool = False
    """It is not on the overworld until a story reveals it."""
    occupied: Text = ""
    """Its description once the army has taken it."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that both its map and its cell can be entered."""
        yield from audit_arrival(content, "map", self.map)
        if content[Land][self.land].minutes is None:
            yield Flaw(("land",), f"'{self.land}' cannot be entered. Name a land that has `minutes`.")


class Line(Fields):
    """Ground to be held in a battle."""

    area: Area
    """The ground, as `[left, top, right, bottom]`. The edges are part of it."""
    rounds: Positive
    """How long the party's side must hold it. Unit: rounds."""


class Site(Definition):
    """A place that is not on the overworld until a story reveals it. Where it lies varies by seed."""

    kind: ClassVar[str] = "site"

    name: Name
    """What it is called on screen."""
    description: Text
    """What the player is told of it."""
    glyph: Glyph = "¥"
    """How it is drawn on the overworld."""
    map: MapId
    """Its map, which needs an `@`."""
    near: Annotated[str, ref("town")]
    """The town that it lies near. At the site, `here` means this town."""
    distance: Span = (2, 4)
    """How far it lies from that town, as `[least, most]`. Unit: cells."""
    lands: Annotated[tuple[LandId, ...], ONE_OR_MORE] = ()
    """The lands that it lies in, if there are any at that distance."""
    cell: tuple[Count, Count] | None = None
    """The `[x, y]` of the overworld where it lies in every run."""
    light: Daylight | None = None
    """Its light at every hour. It is for a place under a roof."""
    known: bool = False
    """It is on the overworld from the start."""
    surveyed: bool = False
    """The effect `survey` reveals it."""
    within: PlaceId | None = None
    """Makes it a cellar or a level of that place. Only the effect `go` leads into it."""
    level: Count = 0
    """The level of a party that is a match for whoever holds it. The journal and the map show it, unless it is 0."""
    line: Line | None = None
    """Makes it a battle. Everyone starts alert, and the party's side must hold this ground."""
    reinforced: bool = True
    """It gains its faction's `veterans`, if it is first entered late."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it can be entered, is not within itself, and has no town's id."""
        yield from audit_arrival(content, "map", self.map)
        if self.within and self.id in _place_and_those_around(content, self.within):
            yield Flaw(("within",), "this leads round in a loop. The outermost place must not be `within` any.")
        if self.id in content[Town]:
            yield Flaw((), "a town has this id. Give the site another.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of ways of placing it that another overrules, and of a line that is off its map."""
        if self.within:
            yield from ignored(self, ["cell", "distance", "lands"], "on a site that is `within` another place")
        elif self.cell:
            yield from ignored(self, ["distance", "lands"], "on a site that has a `cell`")
        if self.line:
            for flaw in _warn_if_off_map(content[Map][self.map], self.line.area):
                yield flaw.under(("line",))


class Zone(Definition):
    """Ground where being seen is a crime. The first step onto it is only a warning."""

    kind: ClassVar[str] = "zone"

    name: Name
    """What it is called on screen."""
    place: PlaceId
    """The place whose map it is on."""
    area: Area
    """The ground, as `[left, top, right, bottom]`. The edges are part of it."""
    unless: Condition | None = None
    """While this holds, the party may be there."""
    crime: Annotated[int, Field(ge=1, le=10)] = 1
    """What it costs to be seen there. Unit: standing."""

    def covers(self, point: Point) -> bool:
        """Whether a point is in its area, or on the edge of it."""
        x, y = point
        left, top, right, bottom = self.area
        return left <= x <= right and top <= y <= bottom

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its area is not inside out."""
        left, top, right, bottom = self.area
        if left > right or top > bottom:
            yield Flaw(("area",), "must be [left, top, right, bottom], with the lesser of each pair first.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of an area that is off the map."""
        yield from _warn_if_off_map(map_of(content, self.place), self.area)


class Cast(Definition):
    """Puts someone or something on a map that another file draws."""

    kind: ClassVar[str] = "cast"

    who: Annotated[str, ref("template", "fixture")]
    """Who or what is put there."""
    place: PlaceId
    """The place whose map they are put on."""
    at: tuple[Count, Count]
    """The `[x, y]` of their tile, counted from 0. Nobody else may have it."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that the tile is on the map, and is free."""
        map = map_of(content, self.place)
        x, y = self.at
        width, height = map.plan.size
        if x >= width or y >= height:
            yield Flaw(("at",), f"is off the map, which is {width}x{height}. Count [x, y] from 0.")
            return
        row = map.plan.rows[y]
        if x >= len(row) or row[x] not in map.symbols(content):
            return  # The mistake is the map's, and is reported there.
        tile = map.tiles_by_symbol(content).get(row[x])
        if tile is None or (self.who in content[Template] and content[Tile][tile].solid):
            yield Flaw(("at",), f"is taken by {tile or 'something else'}. Choose open ground.")
        first_there = next(cast for cast in content[Cast].values() if cast.place == self.place and cast.at == self.at)
        if first_there is not self:
            yield Flaw(("at",), f"is taken by cast '{first_there.id}'. Choose another tile.")


def map_of(content: Content, place_id: str) -> Map:
    """Returns the map of a town or a site."""
    place = content[Town].get(place_id) or content[Site][place_id]
    return content[Map][place.map]


def outermost(content: Content, id: str) -> str:
    """Returns the place on the overworld that a place is within, or else that place itself."""
    return _place_and_those_around(content, id)[-1]


def _place_and_those_around(content: Content, id: str) -> list[str]:
    """Follows `within` outward, and stops before going round a loop."""
    places = [id]
    site = content[Site].get(id)
    while site and site.within and site.within not in places:
        places.append(site.within)
        site = content[Site].get(site.within)
    return places


def _warn_if_off_map(map: Map, area: Area) -> Iterator[Flaw]:
    left, top, right, bottom = area
    width, height = map.plan.size
    if left > min(right, width - 1) or top > min(bottom, height - 1):
        message = f"covers no tile of map '{map.id}', which is {width}x{height}. Write [left, top, right, bottom]."
        yield Flaw(("area",), message, warning=True)
