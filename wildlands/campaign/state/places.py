"""Where the party is, and what is remembered of the places that it knows.

Every place has an id. A town or a site goes by the id of its entry, whichever cell it lies on.
Each floor of a generated place is stored by itself. The first goes by the id of the place.
"""

from typing import Literal

from msgspec import Struct

from wildlands.content.fields import Daylight
from wildlands.core.grid.points import Point
from wildlands.sim.snapshot import Snapshot

_WILDS = "wilds "
_FLOOR = " floor "


def wilds_id(cell: Point) -> str:
    """The place id of a stretch of open country, which has no entry to be named after."""
    return f"{_WILDS}{cell[0]},{cell[1]}"


def wilds_cell(place_id: str) -> Point | None:
    """The cell that a `wilds_id` was made from, or None for the id of a town or a site."""
    if not place_id.startswith(_WILDS):
        return None
    x, y = place_id.removeprefix(_WILDS).split(",")
    return int(x), int(y)


def floor_id(place_id: str, number: int) -> str:
    """The id that one floor of a place is stored under."""
    return place_id if number == 1 else f"{place_id}{_FLOOR}{number}"


def split_floor_id(id: str) -> tuple[str, int]:
    """The place and the number that a `floor_id` was made from."""
    place_id, _, number = id.rpartition(_FLOOR)
    return (place_id, int(number)) if place_id and number.isdecimal() else (id, 1)


class Location(Struct):
    """Where the party is, and how things stand with it there."""

    cell: Point
    # Set as the party arrives, so that nothing found on the cell later can change it. None on the overworld.
    place_id: str | None = None
    floor: int = 1
    # The place that the story is about to send it to, and the drawn tile or the anchor there.
    bound_for: tuple[str, Point | str | None] | None = None
    imprisoned: bool = False
    trespass: tuple[str, int] | None = None  # the zone that the hero is in, and the last round that anyone looked
    wronged: list[int] = []  # the people whom the party has set upon here
    routine: tuple[int, str] = (0, "")  # the day, and the part of it, that this town's people are placed for

    @property
    def travelling(self) -> bool:
        """Whether the party is on the overworld, between places."""
        return self.place_id is None


class Layout(Struct, frozen=True):
    """A town or a site as its data drew it. Comparing this with today's shows what a designer has changed since."""

    size: tuple[int, int]
    tiles: list[str]  # the ids behind the numbers in `kinds`
    kinds: bytes
    arrival: Point
    people: list[tuple[Point, str]]  # only those who are there whatever the story says
    fixtures: list[tuple[Point, str]]
    caches: list[tuple[Point, str]]


class FloorNotes(Struct):
    """What is kept of a generated floor besides its world, so that it never has to be generated again."""

    objective: Point
    back_way: Point
    stairs_on: Point | None = None
    stairs_back: Point | None = None
    light: Daylight | None = None
    shift: Point | None = None  # from a point of the drawn heart to its tile here. None if the heart is elsewhere
    anchors: dict[str, Point] = {}
    waypoints: dict[str, Point] = {}
    expected: list[tuple[Point, str]] = []  # the people who are here only on some condition
    drawing: Layout | None = None  # of its site, as it was when the floor was last entered
    spots: list[tuple[Point, Point]] = []  # each tile that is drawn outside the heart, and where its marks are here
    stories: list[tuple[Point, str]] = []  # yet to be told
    secrets: list[tuple[Point, str]] = []  # the fixtures of hidden doors that are yet to be found
    news_heard: int = 0  # how much of the place's `news` its people have acted on
    cleared: bool = False
    reached: bool = False  # the hero has stood by its objective
    back_way_marked: bool = False


class Delve(Struct):
    """What makes a generated place one of the run's optional ventures."""

    town: str  # that it lies near
    prize: str | None  # the gear at its end
    known: bool = False  # it is on the party's map


class GeneratedPlace(Struct):
    """A place that is generated for this run, a floor at a time."""

    name: str
    generator: str
    level: int
    count: int  # of floors
    garrison: str | None = None
    heart: tuple[int, int, int, int] | None = None  # the part of a site's drawn map that is kept
    further: str | None = None  # the generator of the floors after the first, if not the usual one
    band: str | None = None  # who holds a lair, in place of a garrison
    delve: Delve | None = None
    strength: float = 1.0  # the share of a full garrison that each floor has
    floors: dict[int, FloorNotes] = {}  # those that have been entered
    left_from: int = 1  # the floor
    # What the story has done to people on one floor, and so must do to those of the same names on the others.
    news: list[tuple[Literal["vanish", "truce", "provoke"], str]] = []

    @property
    def last_level(self) -> int:
        """The level of its last floor. Each is a level higher than the one before."""
        return self.level + self.count - 1

    @property
    def is_finished(self) -> bool:
        """Whether the hero has got to the end of it."""
        return self.count in self.floors and self.floors[self.count].reached


class Meeting(Struct):
    """A band that is worth experience once it has been dealt with, in whatever way."""

    name: str
    xp: int
    hoard: int | None  # the entity of its loot
    baggage: bool = False  # it guards the army's baggage
    event: str | None = None  # the road event that brought it


class Places(Struct):
    """The party's map, and what is kept of each place between visits. Every table and list is of place ids."""

    towns: dict[str, Point] = {}  # those on the party's map
    sites: dict[str, Point] = {}  # those revealed
    home: Point | None = None  # the cell where the run began, if that was not the region's start
    surveyed_until: int = 0  # the last day on which the map shows every caravan and lair
    towns_seen: list[str] = []
    stored: dict[str, Snapshot] = {}  # each visited place as it was left
    layouts: dict[str, Layout] = {}  # what each visited town and site was built from
    generated: dict[str, GeneratedPlace] = {}
    delves_drawn: bool = False
    back_ways: list[str] = []  # the places whose back way in has been told of
    doors: dict[str, Point] = {}  # the tile from which each place was last left for another
    mazes: dict[str, int] = {}  # the day that each maze was laid out for
    meetings: dict[str, Meeting] = {}
    cleared: list[str] = []  # sites with no enemy left
    alarmed: list[str] = []  # sites at which the party has been noticed
    parley_closed: list[str] = []  # where nobody will call out before shooting

    def id_at(self, cell: Point) -> str:
        """The id of the place that is entered from this cell of the overworld."""
        for known in (self.sites, self.towns):
            for place_id, place_cell in known.items():
                if place_cell == cell:
                    return place_id
        return wilds_id(cell)
