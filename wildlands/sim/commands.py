"""Everything that an actor can be told to do. A key and the AI produce the same commands."""

from msgspec import Struct

from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.people import Stance
from wildlands.core.body import Part
from wildlands.core.grid.points import Point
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
    mode: Mode = "single"
    also: tuple[Entity, ...] = ()  # others who share the rounds of full auto


class Strike(Command, frozen=True):
    """With this technique, or else the plain blow; at this part, or else wherever that technique goes."""

    target: Entity
    part: Part | None = None
    move: str | None = None
    pulled: bool = False  # so that it cannot kill


class Hurl(Command, frozen=True):
    """Throws the knife or spear at this place in the kit."""

    target: Entity
    item: int
    part: Part = "torso"


class Feat(Command, frozen=True):
    """Something aimed at an enemy that only one ruleset has, such as a hack."""

    target: Entity
    name: str
    part: None = None


class Poise(Command, frozen=True):
    """Takes up a fighting stance."""

    move: str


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


class Use(Command, frozen=True):
    """Fits a scope or a suppressor to the gun in hand, cleans it, or lights or douses a lamp."""

    item: int


class Throw(Command, frozen=True):
    item: int
    point: Point


class Plant(Command, frozen=True):
    """Lays a mine, or sets a charge, where they stand."""

    item: int


class Suppress(Command, frozen=True):
    point: Point


class Urge(Command, frozen=True):
    """Tries a ploy on someone."""

    target: Entity
    ploy: str


class Busy(Command, frozen=True):
    """Spends AP on something that the simulation knows nothing of, such as a lock."""

    points: int


class Watch(Command, frozen=True):
    """Ends the turn, holding the AP that are left for anyone who stirs in the arc around this point."""

    point: Point


class Reserve(Command, frozen=True):
    points: int


class HoldFire(Command, frozen=True):
    """A standing order to react to nobody, unless they stir in a watched arc."""

    held: bool


class Surrender(Command, frozen=True):
    pass


class Flee(Command, frozen=True):
    """Quits the field, from its edge or from out of every known enemy's sight."""


class Special(Command, frozen=True):
    """An action that only one ruleset has."""

    name: str


Attack = Shoot | Strike | Hurl | Feat
