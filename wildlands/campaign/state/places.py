"""Where the party is, and what is remembered of the places that it knows.

Every place has an id. A town or a site goes by the id of its entry, whichever cell it lies on.
"""

from msgspec import Struct

from wildlands.core.grid.points import Point
from wildlands.sim.snapshot import Snapshot

_WILDS = "wilds "


def wilds_id(cell: Point) -> str:
    """The place id of a stretch of open country, which has no entry to be named after."""
    return f"{_WILDS}{cell[0]},{cell[1]}"


def wilds_cell(place_id: str) -> Point | None:
    """The cell that a `wilds_id` was made from, or None for the id of a town or a site."""
    if not place_id.startswith(_WILDS):
        return None
    x, y = place_id.removeprefix(_WILDS).split(",")
    return int(x), int(y)


class Location(Struct):
    """Where the party is, and how things stand with it there."""

    cell: Point
    # Set as the party arrives, so that nothing found on the cell later can change it. None on the overworld.
    place_id: str | None = None
    bound_for: tuple[str, Point | None] | None = None  # the place and the tile that the story is about to send it to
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


class Meeting(Struct):
    """A band that is worth experience once it has been dealt with, in whatever way."""

    name: str
    xp: int
    hoard: int | None  # the entity of its loot
    baggage: bool = False  # it guards the army's baggage


class Places(Struct):
    """The party's map, and what is kept of each place between visits. Every table and list is of place ids."""

    towns: dict[str, Point] = {}  # those on the party's map
    sites: dict[str, Point] = {}  # those revealed
    surveyed_until: int = 0  # the last day on which the map shows every caravan and lair
    towns_seen: list[str] = []
    stored: dict[str, Snapshot] = {}  # each visited place as it was left
    layouts: dict[str, Layout] = {}  # what each visited town and site was built from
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
