"""The events of the campaign. Any text in them is a name, or was written in the data."""

from typing import Literal

from wildlands.sim.events import Event

Result = Literal["success", "partial", "failure"]


class Arrived(Event, frozen=True):
    """The party has come into a place."""

    name: str
    description: str = ""
    picture: str | None = None  # of a place that is seen for the first time


class Reached(Event, frozen=True):
    """The party is at the gate of a town or a site, on the overworld."""

    name: str


class Left(Event, frozen=True):
    """The party has gone back to the overworld."""

    name: str
    fled: bool
    blood_lost: int


class Ailed(Event, frozen=True):
    """Time, rest or a story has changed the statuses of one of the party."""

    name: str  # empty for the hero
    ended: tuple[str, ...]
    remaining: tuple[str, ...]
    hp_lost: int


class Met(Event, frozen=True):
    """The party has come upon a band in the wilds."""

    sign: str
    band: str
    octant: int
    forewarned: bool


class Rested(Event, frozen=True):
    """The party has slept, or been treated. The gains are the hero's."""

    hours: int
    healed: int
    edge: int = 0
    disturbed: bool = False


class Operated(Event, frozen=True):
    """A surgeon has tried to save a disabled part."""

    part: str
    saved: bool
    patient: str = ""  # empty for the hero


class Told(Event, frozen=True):
    """Something is said or narrated, in the writer's own words."""

    text: str
    speaker: str = ""


class Checked(Event, frozen=True):
    """Someone of the party has rolled a check."""

    who: str  # empty for the hero
    stat: str
    chance: float
    result: Result
    dice: tuple[int, ...]
    need: int


class Exchanged(Event, frozen=True):
    """The party has gained or lost things."""

    goods: tuple[tuple[str, int], ...]  # names, and how many were gained or lost


class LeftBehind(Event, frozen=True):
    """Someone has run off without what was not theirs."""

    name: str
    goods: tuple[tuple[str, int], ...]


class Recovered(Event, frozen=True):
    """The hero takes things over from someone whom the party has lost."""

    name: str
    dead: bool


class HeardBlast(Event, frozen=True):
    """A bomb has gone off in the place that the party has just left."""

    item: str


class Earned(Event, frozen=True):
    """The party has gained experience."""

    xp: int
    cause: str


class Levelled(Event, frozen=True):
    """The hero has reached a new level, and has this much to spend."""

    level: int
    points: int
    picks: int


class Learned(Event, frozen=True):
    """The hero has gained a perk, a technique or a mastery."""

    subject: str


class Offered(Event, frozen=True):
    """The hero has chosen one perk, and the choice for the next that they are owed has been drawn."""


class Chose(Event, frozen=True):
    """A companion has taken a perk."""

    companion: str
    perk: str


class Advanced(Event, frozen=True):
    """A quest or a contract has begun, moved on or ended."""

    quest: str
    journal: str
    state: Literal["begun", "open", "done", "failed"]


class Regarded(Event, frozen=True):
    """Standing or loyalty has changed."""

    by: str
    change: int
    cause: str


class Revealed(Event, frozen=True):
    """A site or a hidden town has been put on the map, in this direction from a known town."""

    site: str
    town: str
    octant: int


class Joined(Event, frozen=True):
    """Someone has joined the party, or left it."""

    name: str
    leaving: bool = False


class Witnessed(Event, frozen=True):
    """A crime has been seen."""

    witness: str


class Spared(Event, frozen=True):
    """A Wanderer who should be dead wakes in a town."""

    town: str
    robbed: int


class Trespassed(Event, frozen=True):
    """The hero has stepped into a closed zone."""

    zone: str


class Sickened(Event, frozen=True):
    """A plague has cost the hero HP."""

    land: str
    lost: int


class WordSpread(Event, frozen=True):
    """A caravan has told another town of one of the party's deeds."""

    cause: str
    town: str
    change: int


class Passed(Event, frozen=True):
    """A caravan is near enough to be stopped."""

    goods: str
    origin: str
    destination: str


class Rumoured(Event, frozen=True):
    """Someone has passed on a piece of news. What the other fields name depends on its kind."""

    kind: Literal["dear", "cheap", "lair", "robbed", "caravan", "deed", "work", "delve", "back way", "nothing"]
    subject: str = ""
    place: str = ""
    other: str = ""


class Marched(Event, frozen=True):
    """The army has left its base."""

    army: str
    base: str
    toward: str


class Taken(Event, frozen=True):
    """A town has fallen to the army."""

    town: str
    army: str
    toward: str


class Delayed(Event, frozen=True):
    """The army has been held up."""

    cause: str
    days: int
    goal: str
    falls: int  # the day


class Warned(Event, frozen=True):
    """The army will reach its goal in so many days."""

    goal: str
    days: int


class Scouted(Event, frozen=True):
    """The party has learnt which road the army is taking."""

    army: str
    road: str


class Gathered(Event, frozen=True):
    """A town has been won for an ending."""

    ending: str
    town: str
    count: int
    need: int


class Forfeited(Event, frozen=True):
    """A town can no longer be had for an ending."""

    ending: str
    town: str
    left: int  # towns that are won, or can be
    need: int


class Threatened(Event, frozen=True):
    """The army is making for a town whose work must be begun before it falls."""

    ending: str
    town: str
    quest: str
    day: int


class Shut(Event, frozen=True):
    """An ending can no longer be reached."""

    ending: str
    reason: str


class Escaped(Event, frozen=True):
    """A rival has got away, and will be back."""

    rival: str
