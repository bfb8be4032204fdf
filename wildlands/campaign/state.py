"""What a run remembers."""

from typing import Literal, get_args

from msgspec import Struct, field

from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point
from wildlands.sim.snapshot import Snapshot

HOUR = 3600
DAY = 24 * HOUR


Mode = Literal["wanderer", "normal", "unforgiving"]
MODES: tuple[Mode, ...] = get_args(Mode)
Fate = Literal["dead", "beaten", "gone", "moved"]


_WILDS = "wilds "


def wilds_id(cell: Point) -> str:
    """The place id of a stretch of open country. A town or a site goes by its own id."""
    return f"{_WILDS}{cell[0]},{cell[1]}"


def wilds_cell(place_id: str) -> Point | None:
    """The cell that a `wilds_id` was made from, or None for the id of a town or a site."""
    if not place_id.startswith(_WILDS):
        return None
    x, y = place_id.removeprefix(_WILDS).split(",")
    return int(x), int(y)


class Layout(Struct, frozen=True):
    """A town or a site as its data drew it. Comparing this with today's shows what a designer has changed since."""

    size: tuple[int, int]
    tiles: list[str]  # the ids behind the numbers in `kinds`
    kinds: bytes
    arrival: Point
    people: list[tuple[Point, str]]  # only those who are there whatever the story says
    fixtures: list[tuple[Point, str]]
    caches: list[tuple[Point, str]]


class Progress(Struct):
    """How far one quest has come."""

    stages: list[str]  # the last is the current one
    since: int  # in seconds
    lost: str = ""  # why it ended where the story did not mean it to


class PokerTable(Struct):
    """A game of poker dice."""

    gambler: str
    stake: int = 0  # what each has put in; 0 between hands
    ours: list[int] = []  # the first of each is rolled under the cup
    theirs: list[int] = []
    raised: bool = False  # they have, and wait for an answer
    shown: bool = False  # the last hand was played out
    verdict: str = ""  # on the last hand


class Conversation(Struct):
    speaker: int
    keys: list[str]  # what a talk's `who` may call them
    talk: str | None = None  # None at the start, where all their talks meet
    node: str = "start"
    reply: str = ""  # to the last thing said
    shop: str | None = None
    board: bool = False  # contracts are being offered
    table: PokerTable | None = None


class Meeting(Struct):
    """A band that is worth experience once it has been dealt with, in whatever way."""

    name: str
    xp: int
    hoard: int | None
    baggage: bool = False  # the army's


class Caravan(Struct):
    id: int
    origin: str
    destination: str
    goods: dict[str, int]
    due: int  # when it reaches its next cell, in seconds
    left: int = 0  # when it set off
    step: int = 0  # along its route
    escorted: bool = False  # then it is wherever the party is


class Lair(Struct):
    """A band that has settled on a road."""

    cell: Point
    band: str
    chief: str
    until: int  # the day that it moves on
    taken: list[Caravan] = []
    known: bool = False
    met: bool = False


class Economy(Struct):
    day: int
    stock: dict[str, dict[str, float]]  # loads, by town and good
    caravans: list[Caravan] = []
    lairs: list[Lair] = []
    sent: int = 0
    bias: dict[str, dict[str, float]] = {}  # what this year multiplies prices by, by town and good


class Crime(Struct):
    """Something that one town knows of the hero, and that its caravans will tell."""

    town: str
    change: int
    cause: str
    seconds: int
    heard_in: list[str] = []


class Contract(Struct):
    kind: Literal["escort", "bounty", "recovery", "smuggling"]
    town: str
    goal: str  # a town, or what a lair's surroundings are called
    cell: Point
    subject: str
    pay: int
    due: int  # a day
    caravan: Caravan | None = None
    met: bool = False  # only the pay is left to collect


class Visit(Struct):
    """The caravan that the party has stopped. This is a copy, as it would be after a save: match it by id."""

    caravan: Caravan
    cart: int
    at: Point
    master: int


class War(Struct):
    road: int = 0  # which of the ways the army comes
    clock: int = 0  # the seconds that it has had the use of: the run's, less those spent halted
    delay: int = 0  # days
    taken: list[str] = []
    setbacks: list[str] = []
    raided: list[int] = []  # the legs of its march on which its baggage was burnt
    scouted: bool = False
    warned: int = 0  # the last day on which the party was told how long is left
    shut: list[str] = []  # endings that the party has been told are lost
    gathered: dict[str, list[str]] = {}  # the towns that it has been told are won, by ending
    forfeited: dict[str, list[str]] = {}  # and are lost
    threatened: dict[str, list[str]] = {}  # and will be lost when the army comes


class RivalState(Struct):
    """One rival."""

    due: int  # the day from which they are on the road
    met: int = 0  # times
    ended: bool = False


class Record(Struct):
    """What is counted only to be told afterwards."""

    fights: int = 0
    rounds: int = 0
    kills: int = 0
    used: dict[str, int] = {}  # the times that each specialisation has come into play
    blow: str = ""  # what last hurt the hero
    fought: int = 0  # the last round in which a blow was struck here; 0 if none has been
    struck: list[int] = []  # those here whom the party has hurt


class Campaign(Struct):
    seed: int
    name: str
    background: str
    cell: Point
    seconds: int
    travelling: bool = False  # on the overworld, between places
    places: dict[str, Snapshot] = {}  # each visited place as it was left, by `key`
    layouts: dict[str, Layout] = {}  # what each visited town and site was built from
    towns_seen: list[str] = []
    draws: int = 0
    mode: Mode = "normal"
    xp: int = 0
    flags: dict[str, int] = {}  # the day on which each was set
    quests: dict[str, Progress] = {}
    standing: dict[str, int] = {}  # by town and by faction
    fates: dict[str, Fate] = {}  # of people with names, by template
    loyalty: dict[str, int] = {}
    sites: dict[str, Point] = {}  # those revealed
    towns: dict[str, Point] = {}  # those on the party's map
    level: str | None = None  # a site within the cell's place
    doors: dict[str, Point] = {}  # where each place was last left for another, by `key`
    bound_for: tuple[str, Point | None] | None = None
    guided_until: int = 0  # a day
    surveyed_until: int = 0
    quarter: tuple[int, str] = (0, "")  # the day, and the part of it, that this town's people are placed for
    mazes: dict[str, int] = {}  # the day that each was laid out for, by `key`
    trespass: tuple[str, int] | None = None  # the zone that the hero is in, and the last round that anyone looked
    wronged: list[int] = []  # who has been set upon here
    cleared: list[str] = []  # these two are sites
    alarmed: list[str] = []
    challenged: list[str] = []  # where the time for words is past, by `key`
    meetings: dict[str, Meeting] = {}  # by `key`
    spent: dict[str, int] = {}  # the day on which each choice was last taken
    bought: dict[str, dict[str, int]] = {}  # from each shop, since it was stocked
    stocked: dict[str, int] = {}  # the day of that
    winnings: dict[str, tuple[int, int]] = {}  # from each gambler: the day that their purse was filled, and since
    haven: str | None = None  # the last town
    spared_by: list[str] = []  # factions, each of which does so once
    held: bool = False  # in a cell
    down_since: int | None = None  # the round in which the last of the party fell, while the fight goes on
    conversation: Conversation | None = None
    economy: Economy | None = None
    deeds: list[Crime] = []
    contracts: list[Contract] = []
    smuggled: dict[str, int] = {}  # the day that each town last had a packet to send
    visit: Visit | None = None
    war: War = field(default_factory=War)
    lots: dict[str, int] = {}  # how each fell
    rivals: dict[str, RivalState] = {}
    facing: tuple[str, int] | None = None  # the rival who is here, and their entity
    record: Record = field(default_factory=Record)
    ending: str | None = None

    @property
    def key(self) -> str:
        """The id of the place that the party is in, or at the gate of."""
        if self.level:
            return self.level
        for places in (self.sites, self.towns):
            for id, cell in places.items():
                if cell == self.cell:
                    return id
        return wilds_id(self.cell)

    @property
    def day(self) -> int:
        return self.seconds // DAY + 1

    @property
    def time(self) -> str:
        return f"{self.seconds % DAY // HOUR:02}:{self.seconds % HOUR // 60:02}"

    def dice(self) -> Dice:
        """Fresh dice for one happening on the road. A count is all that a save needs to go on with them."""
        self.draws += 1
        return Dice(self.seed, "road", self.draws)
