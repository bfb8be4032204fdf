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
from wildlands.content.kinds.pictures import PictureId
from wildlands.content.kinds.places.overworld import Land, LandId
from wildlands.content.kinds.script import Condition, Label, Where
from wildlands.content.problems import Flaw, suggest
from wildlands.core.grid.points import Point

PlaceId = Annotated[str, ref("town", "site")]
Area = tuple[Count, Count, Count, Count]  # left, top, right, bottom
Spot = Literal["arrival", "front", "back", "room", "heart", "nowhere"]
"""Where something goes in a generated site, if it is drawn outside the heart.

- arrival: Beside the party as it arrives. It is for friends, and for the way out of a cellar.
- front: Just inside the front way in, on the first floor.
- back: Just inside the back way in, on the first floor.
- room: In one of the rooms of the last floor.
- heart: Just outside the heart.
- nowhere: It is left out.
"""
_NO_AREA = (0, 0, 0, 0)


def covers(area: Area, point: Point) -> bool:
    """Whether a point is in an area, or on the edge of it."""
    x, y = point
    left, top, right, bottom = area
    return left <= x <= right and top <= y <= bottom


class Ground(Fields):
    """A part of a place's map, given by its corners or by an anchor."""

    area: Area = _NO_AREA
    """The ground, as `[left, top, right, bottom]`. The edges are part of it. Write this or `around`."""
    around: Label | None = None
    """One of the site's `anchors`, which is the middle of the ground."""
    radius: Count = 3
    """How far the ground reaches from `around`. Unit: tiles."""

    def audit_on(self, place: "Town | Site") -> Iterator[Flaw]:
        """Checks that it is given in exactly one way, and that the place has its anchor."""
        if ("area" in self.model_fields_set) == (self.around is not None):
            yield Flaw(("area",), "write either `area` or `around`.")
        elif self.around:
            yield from audit_anchor(place, self.around, "around")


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
    picture: PictureId | None = None
    """Is shown when the party first comes to it."""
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


class Generated(Fields):
    """How a site is made anew in each run, around a part of its drawn map."""

    generator: Annotated[str, ref("generator")]
    """The kind of place that grows around the heart."""
    garrison: Annotated[str, ref("garrison")] | None = None
    """Who holds it. With none, it is one of the generator's."""
    guarded: bool = True
    """With `false`, there is no garrison, and only the drawn people are there."""
    floors: Annotated[int, Field(ge=1, le=5)] = 1
    """How many floors it has. The heart is on the last."""
    heart: Area
    """The part of the drawn map that is kept, as `[left, top, right, bottom]`. The edges are part of it."""
    objective: Label
    """What the garrison guards: an anchor, or the id of a person, a fixture or a cache in the heart."""
    outside: dict[Label, Spot] = Field(default_factory=dict)
    """Where each anchor, person, fixture or cache goes, by its id, if it is drawn outside the heart."""


class Line(Ground):
    """Ground to be held in a battle."""

    rounds: Positive
    """How long the party's side must hold it. Unit: rounds."""


class Site(Definition):
    """A place that is not on the overworld until a story reveals it. Where it lies varies by seed."""

    kind: ClassVar[str] = "site"

    name: Name
    """What it is called on screen."""
    description: Text
    """What the player is told of it."""
    picture: PictureId | None = None
    """Is shown when the party first comes to it."""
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
    anchors: dict[Label, tuple[Count, Count]] = Field(default_factory=dict)
    """Names for tiles of its drawn map, each with its `[x, y]`. A story can use them in place of coordinates."""
    generated: Generated | None = None
    """Makes it different in each run. A save that has already entered it keeps the drawn map."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it can be entered, is not within itself, and has no town's id."""
        yield from audit_arrival(content, "map", self.map)
        if self.within and self.id in _place_and_those_around(content, self.within):
            yield Flaw(("within",), "this leads round in a loop. The outermost place must not be `within` any.")
        if self.id in content[Town]:
            yield Flaw((), "a town has this id. Give the site another.")
        if self.line:
            yield from (flaw.under(("line",)) for flaw in self.line.audit_on(self))

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of ways of placing it that another overrules, and of a line that is off its map."""
        if self.within:
            yield from ignored(self, ["cell", "distance", "lands"], "on a site that is `within` another place")
        elif self.cell:
            yield from ignored(self, ["distance", "lands"], "on a site that has a `cell`")
        if self.line:
            for flaw in _warn_if_off_map(content[Map][self.map], self.line.area):
                yield flaw.under(("line",))


class Zone(Definition, Ground):
    """Ground where being seen is a crime. The first step onto it is only a warning."""

    kind: ClassVar[str] = "zone"

    name: Name
    """What it is called on screen."""
    place: PlaceId
    """The place whose map it is on."""
    unless: Condition | None = None
    """While this holds, the party may be there."""
    crime: Annotated[int, Field(ge=1, le=10)] = 1
    """What it costs to be seen there. Unit: standing."""

    def covers(self, point: Point) -> bool:
        """Whether a point is in its area, or on the edge of it."""
        return covers(self.area, point)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its area is not inside out."""
        yield from self.audit_on(place_of(content, self.place))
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
    at: Where
    """The `[x, y]` of their tile, counted from 0, or one of the site's `anchors`. Nobody else may have it."""

    def point(self, content: Content) -> Point | None:
        """Their tile of the drawn map. It is None for an anchor that the place lacks."""
        return drawn_point(place_of(content, self.place), self.at)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that the tile is on the map, and is free."""
        map = map_of(content, self.place)
        point = self.point(content)
        if point is None:
            yield from audit_anchor(place_of(content, self.place), self.at, "at")
            return
        x, y = point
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
        fellows = (cast for cast in content[Cast].values() if cast.place == self.place)
        first_there = next(cast for cast in fellows if cast.point(content) == point)
        if first_there is not self:
            yield Flaw(("at",), f"is taken by cast '{first_there.id}'. Choose another tile.")


def place_of(content: Content, place_id: str) -> Town | Site:
    """Returns the town or the site with this id."""
    return content[Town].get(place_id) or content[Site][place_id]


def _anchors_of(place: Town | Site) -> dict[str, Point]:
    return place.anchors if isinstance(place, Site) else {}


def drawn_point(place: Town | Site, where: Point | str) -> Point | None:
    """Returns the tile of a place's drawn map that coordinates or an anchor mean. None if it has no such anchor."""
    return _anchors_of(place).get(where) if isinstance(where, str) else where


def audit_anchor(place: Town | Site, where: Point | str, key: str) -> Iterator[Flaw]:
    """Checks that a place has the anchor which is named under `key`. Coordinates always pass."""
    if isinstance(where, str) and where not in _anchors_of(place):
        yield Flaw((key,), f"'{place.id}' has no anchor '{where}'. {suggest(where, _anchors_of(place))}")


def map_of(content: Content, place_id: str) -> Map:
    """Returns the map of a town or a site."""
    return content[Map][place_of(content, place_id).map]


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
