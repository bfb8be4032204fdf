"""What a run remembers."""

from typing import Literal, get_args

from msgspec import Struct

from wildlands.grid.points import Point
from wildlands.rules.dice import Dice
from wildlands.sim.snapshot import Snapshot

HOUR = 3600
DAY = 24 * HOUR


Mode = Literal["wanderer", "normal", "unforgiving"]
MODES: tuple[Mode, ...] = get_args(Mode)
Fate = Literal["dead", "beaten", "gone", "moved"]


class Progress(Struct):
    """How far one quest has come."""

    stages: list[str]  # the last is the current one
    since: int  # in seconds
    lost: str = ""  # why it ended where the story did not mean it to


class Conversation(Struct):
    speaker: int
    keys: list[str]  # what a talk's `who` may call them
    talk: str | None = None  # None at the start, where all their talks meet
    node: str = "start"
    reply: str = ""  # to the last thing said
    shop: str | None = None


class Meeting(Struct):
    """A band that is worth experience once it has been dealt with, in whatever way."""

    name: str
    xp: int
    hoard: int | None


class Campaign(Struct):
    seed: int
    name: str
    background: str
    cell: Point
    seconds: int
    travelling: bool = False  # on the overworld, between places
    places: dict[str, Snapshot] = {}  # each visited place as it was left, by `key`
    towns_seen: list[str] = []
    fights: int = 0
    draws: int = 0
    mode: Mode = "normal"
    xp: int = 0
    flags: dict[str, int] = {}  # the day on which each was set
    quests: dict[str, Progress] = {}
    standing: dict[str, int] = {}  # by town and by faction
    fates: dict[str, Fate] = {}  # of people with names, by template
    loyalty: dict[str, int] = {}
    sites: dict[str, Point] = {}  # those revealed
    found: list[str] = []  # hidden towns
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
    used: dict[str, int] = {}  # checks made, by specialisation
    haven: Point | None = None  # the last town
    conversation: Conversation | None = None

    @property
    def key(self) -> str:
        return "{},{}".format(*self.cell) + (f"/{self.level}" if self.level else "")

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
