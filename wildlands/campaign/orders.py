"""The commands and events of the road."""

from wildlands.grid.points import Point
from wildlands.sim.commands import Command
from wildlands.sim.events import Event


class Travel(Command, frozen=True):
    direction: Point


class Enter(Command, frozen=True):
    pass


class Leave(Command, frozen=True):
    pass


class Rest(Command, frozen=True):
    pass


Order = Travel | Enter | Leave | Rest


class Arrived(Event, frozen=True):
    name: str
    description: str = ""


class Reached(Event, frozen=True):
    """A town, on the overworld."""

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
