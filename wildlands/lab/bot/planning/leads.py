"""A lead is the next thing to do about something wanted. The bot's memory says which leads have come to nothing."""

from collections.abc import Iterable
from math import fsum
from typing import Literal, NamedTuple

from wildlands.lab.bot.planning.lore import Line
from wildlands.lab.bot.seat import Seat

Kind = Literal["done", "say", "travel", "beat", "clear", "search", "delve", "buy", "stand", "wait", "leave"]
_NEVER = 10**6  # a day
_PATIENCE = 12  # tries at one thing, in a day


class Lead(NamedTuple):
    """One thing that can be done now. Its cost is that of the whole plan that it begins, in hours or what is as bad."""

    kind: Kind
    cost: float = 0.0
    subject: str = ""  # a place, a person or an item
    line: Line | None = None
    number: int = 0  # to buy
    is_a_secret: bool = False  # nothing in the journal points to it, so a player would not know to do it

    @property
    def key(self) -> object:
        """What the memory knows this lead by, whatever it costs today."""
        return self.line.key if self.line else (self.kind, self.subject)

    def plus(self, cost: float) -> "Lead":
        """Returns the same lead at a higher cost, or at a lower one if the figure is negative."""
        return self._replace(cost=self.cost + cost)


DONE = Lead("done")


def adjusted(lead: Lead | None, cost: float) -> Lead | None:
    """Adds to the cost of a lead, if there is one."""
    return lead.plus(cost) if lead else None


def unless_done(lead: Lead | None) -> Lead | None:
    """Returns the lead only if it leaves something to do."""
    return lead if lead and lead.kind != "done" else None


def cheapest(leads: Iterable[Lead | None]) -> Lead | None:
    """Returns the lead that costs least, or None if there is none. A secret comes last, and in a tie the first wins."""
    return min(filter(None, leads), key=lambda lead: (lead.is_a_secret, lead.cost), default=None)


def as_secret(lead: Lead | None) -> Lead | None:
    """Marks a lead as one that nothing points to. It can still be the later part of a plan."""
    return lead._replace(is_a_secret=True) if lead and lead.kind != "done" else lead


def unless_secret(lead: Lead | None) -> Lead | None:
    """Returns the lead only if a player could have thought of it."""
    return None if lead and lead.is_a_secret else lead


def in_turn(leads: Iterable[Lead | None]) -> Lead | None:
    """Returns the first lead that is not done yet, at the cost of them all.

    It returns None at the first that cannot be done, so with a generator the rest are never planned.
    """
    found = []
    for lead in leads:
        if lead is None:
            return None
        found.append(lead)
    first = next((lead for lead in found if lead.kind != "done"), DONE)
    return first._replace(cost=fsum(lead.cost for lead in found))


class Memory:
    """What has been tried, and is not to be tried again for a while."""

    def __init__(self, seat: Seat) -> None:
        self._campaign = seat.campaign
        self._until: dict[object, int] = {}
        self._tries: dict[tuple[object, int], int] = {}
        self._dead_ends: dict[object, int] = {}

    def allows(self, key: object) -> bool:
        """Says whether something may be tried today."""
        return self._until.get(key, 0) <= self._campaign.day

    def shelve(self, key: object, days: int | None) -> None:
        """Puts something off for so many days, or for ever if that is None."""
        self._until[key] = _NEVER if days is None else self._campaign.day + days

    def give_up(self, key: object) -> None:
        """Puts something off, for longer each time that it is given up."""
        times = self._dead_ends.get(key, 0) + 1
        self._dead_ends[key] = times
        self.shelve(key, times**2)

    def note(self, key: object, patience: int = _PATIENCE) -> None:
        """Counts one try at something, and gives it up after more than `patience` tries in a day."""
        today = key, self._campaign.day
        self._tries[today] = self._tries.get(today, 0) + 1
        if self._tries[today] > patience:
            self.give_up(key)
