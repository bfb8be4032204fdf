"""The events of the campaign. Any text in them is a name, or was written in the data."""

from typing import Literal

from wildlands.sim.events import Event

Result = Literal["success", "partial", "failure"]


class Arrived(Event, frozen=True):
    name: str
    description: str = ""


class Reached(Event, frozen=True):
    """A town or a site, on the overworld."""

    name: str


class Left(Event, frozen=True):
    name: str
    fled: bool
    blood_lost: int


class Met(Event, frozen=True):
    sign: str
    band: str
    octant: int
    forewarned: bool


class Rested(Event, frozen=True):
    hours: int
    healed: int
    edge: int = 0
    disturbed: bool = False


class Operated(Event, frozen=True):
    part: str
    saved: bool
    patient: str = ""  # empty for the hero


class Told(Event, frozen=True):
    text: str
    speaker: str = ""


class Checked(Event, frozen=True):
    who: str  # empty for the hero
    stat: str
    chance: float
    result: Result
    dice: tuple[int, ...]
    need: int


class Exchanged(Event, frozen=True):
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
    xp: int
    cause: str


class Levelled(Event, frozen=True):
    level: int
    points: int
    picks: int


class Learned(Event, frozen=True):
    subject: str


class Advanced(Event, frozen=True):
    quest: str
    journal: str
    state: Literal["begun", "open", "done", "failed"]


class Regarded(Event, frozen=True):
    """Standing or loyalty has changed."""

    by: str
    change: int
    cause: str


class Revealed(Event, frozen=True):
    site: str
    town: str
    octant: int


class Joined(Event, frozen=True):
    name: str
    leaving: bool = False


class Witnessed(Event, frozen=True):
    witness: str


class Spared(Event, frozen=True):
    """A Wanderer who should be dead wakes in a town."""

    town: str
    robbed: int


class Trespassed(Event, frozen=True):
    zone: str


class Sickened(Event, frozen=True):
    land: str
    lost: int


class WordSpread(Event, frozen=True):
    cause: str
    town: str
    change: int


class Passed(Event, frozen=True):
    """A caravan, near enough to stop."""

    goods: str
    origin: str
    destination: str


class Rumoured(Event, frozen=True):
    kind: Literal["dear", "cheap", "lair", "robbed", "caravan", "deed", "work", "nothing"]
    subject: str = ""
    place: str = ""
    other: str = ""


class Marched(Event, frozen=True):
    army: str
    base: str
    toward: str


class Taken(Event, frozen=True):
    town: str
    army: str
    toward: str


class Delayed(Event, frozen=True):
    cause: str
    days: int
    goal: str
    falls: int  # the day


class Warned(Event, frozen=True):
    goal: str
    days: int


class Scouted(Event, frozen=True):
    army: str
    road: str


class Gathered(Event, frozen=True):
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
    ending: str
    reason: str


class Escaped(Event, frozen=True):
    rival: str
