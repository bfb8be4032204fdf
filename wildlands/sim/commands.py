"""Everything that an actor can be told to do. A key and the AI produce the same commands."""

from msgspec import Struct

from wildlands.content.people import Stance
from wildlands.grid.points import Point
from wildlands.rules.body import Part
from wildlands.sim.components import Entity


class Command(Struct, frozen=True):
    pass


class EndTurn(Command, frozen=True):
    """Out of a fight, lets a moment pass."""


class Step(Command, frozen=True):
    """Opens a door in the way, and changes places with a friend."""

    direction: Point


class Close(Command, frozen=True):
    direction: Point


class TakeStance(Command, frozen=True):
    stance: Stance


class Shoot(Command, frozen=True):
    target: Entity
    part: Part = "torso"
    aim: int = 0


class Strike(Command, frozen=True):
    target: Entity
    part: Part = "torso"


class Reload(Command, frozen=True):
    """With this load, or else the one in the gun, or else any that fits."""

    ammo: str | None = None


class Unload(Command, frozen=True):
    item: int


class Equip(Command, frozen=True):
    """Wields or wears the item at this place in the kit; if it is in use, puts it away."""

    item: int


class Take(Command, frozen=True):
    source: Entity
    item: int


class Drop(Command, frozen=True):
    item: int


class Aid(Command, frozen=True):
    patient: Entity


class Special(Command, frozen=True):
    """An action that only one ruleset has."""

    name: str


Attack = Shoot | Strike
