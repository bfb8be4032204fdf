"""What is remembered of the road: the events that have been met, and the prisoners who have been spared."""

from msgspec import Struct

from wildlands.content.kinds.roadside import Parting
from wildlands.core.grid.points import Point


class FormerPrisoner(Struct):
    """Someone who gave up to the party, and lived."""

    name: str
    side: str
    place: str  # the name of where they gave up
    how: Parting
    day: int  # on which they parted from the party. For a recruit who still serves, on which they will


class Cache(Struct):
    """Something that is buried on a cell of the overworld, and that the party has been told of."""

    cell: Point
    loot: str


class FightDue(Struct):
    """A band that the story has called for, and that is yet to be put on a map."""

    bands: tuple[str, ...]  # to choose among
    surprise: bool
    event: str | None


class Roadside(Struct):
    """What has happened between places."""

    met: list[str] = []  # road events, in order
    last_event: int | None = None  # when, in seconds
    seen: list[str] = []  # sights
    last_sight: int | None = None
    about: FormerPrisoner | None = None  # whom the last event was about
    fight_due: FightDue | None = None

    spared: list[FormerPrisoner] = []  # those who have yet to turn up again
    recruit: FormerPrisoner | None = None
    questioned: list[tuple[str, int]] = []  # prisoners, each by their floor and their entity
    caches: list[Cache] = []  # those that are yet to be dug up
    caches_told: int = 0
    warned_until: int = 0  # the last day on which no band can surprise the party
