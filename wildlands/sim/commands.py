"""Everything that an actor can be told to do. A key and the AI produce the same commands."""

from typing import ClassVar, Literal

from msgspec import Struct

from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.people.doctrines import CallKind
from wildlands.core.body import Part
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity, OrderKind

Task = Literal["hack", "loop cameras", "cameras off", "searchlights off", "alarms off", "turn turrets", "turrets off"]


class Command(Struct, frozen=True):
    """Something that an actor is told to do."""

    stored_as: ClassVar[str]  # its name in a recording, which must never change, whatever the class is called


class EndTurn(Command, frozen=True):
    """Ends the turn. Out of a fight, it lets a moment pass."""

    stored_as = "EndTurn"


class Step(Command, frozen=True):
    """Moves one tile. It opens a door in the way, vaults a low wall, and changes places with a friend."""

    stored_as = "Step"

    direction: Point


class Close(Command, frozen=True):
    """Shuts the door on the next tile."""

    stored_as = "Close"
    direction: Point


class TakeStance(Command, frozen=True):
    """Stands, crouches or lies down."""

    stored_as = "TakeStance"
    stance: Stance


class Shoot(Command, frozen=True):
    """Fires the gun in hand."""

    stored_as = "Shoot"
    target: Entity
    part: Part = "torso"
    aim: int = 0
    mode: Mode = "single"
    also: tuple[Entity, ...] = ()  # others who share the rounds of full auto


class Strike(Command, frozen=True):
    """Attacks hand to hand. With no `move` it is the plain blow; with no `part` it goes where the move does."""

    stored_as = "Strike"

    target: Entity
    part: Part | None = None
    move: str | None = None
    pulled: bool = False  # so that it cannot kill


class Hurl(Command, frozen=True):
    """Throws the knife or spear at this place in the kit."""

    stored_as = "Hurl"

    target: Entity
    item: int
    part: Part = "torso"


class Feat(Command, frozen=True):
    """Something aimed at an enemy that only one ruleset has, such as a hack."""

    stored_as = "Feat"

    target: Entity
    name: str
    part: None = None


class Poise(Command, frozen=True):
    """Takes up a fighting stance."""

    stored_as = "Poise"

    move: str


class Reload(Command, frozen=True):
    """Fills the gun in hand, or clears its jam. With no `ammo` it prefers the load that is already in it."""

    stored_as = "Reload"

    ammo: str | None = None


class Unload(Command, frozen=True):
    """Takes the rounds and the fittings out of a gun."""

    stored_as = "Unload"
    item: int


class Equip(Command, frozen=True):
    """Wields or wears the item at this place in the kit; if it is in use, puts it away."""

    stored_as = "Equip"

    item: int


class Take(Command, frozen=True):
    """Takes an item from a heap or a body. `item` is its place in that kit."""

    stored_as = "Take"
    source: Entity
    item: int


class Drop(Command, frozen=True):
    """Leaves an item on the ground."""

    stored_as = "Drop"
    item: int


class Aid(Command, frozen=True):
    """Gives first aid."""

    stored_as = "Aid"
    patient: Entity


class Use(Command, frozen=True):
    """Fits a scope or a suppressor to the gun in hand, cleans it, lights or douses a lamp, or gives a dose."""

    stored_as = "Use"

    item: int
    on: Entity | None = None  # who is given a dose, if not the user


class UseAbility(Command, frozen=True):
    """Uses an ability, aimed at a point unless it is for the user alone."""

    stored_as = "UseAbility"

    ability: str
    point: Point | None = None


class Throw(Command, frozen=True):
    """Throws a grenade or a flare at a tile."""

    stored_as = "Throw"
    item: int
    point: Point


class Plant(Command, frozen=True):
    """Lays a mine, or sets a charge, where they stand."""

    stored_as = "Plant"

    item: int


class Suppress(Command, frozen=True):
    """Sprays the ground around a tile, to pin down whoever is there."""

    stored_as = "Suppress"
    point: Point


class ShootAt(Command, frozen=True):
    """Fires at a thing that is in view, or else blindly at a tile, through any thin walls on the way."""

    stored_as = "ShootAt"

    point: Point
    aim: int = 0
    mode: Mode = "single"


class StrikeAt(Command, frozen=True):
    """Kicks in the door on the next tile, or strikes whatever else is there."""

    stored_as = "StrikeAt"

    point: Point


class Bar(Command, frozen=True):
    """Bars the closed door on the next tile."""

    stored_as = "Bar"

    direction: Point


class Urge(Command, frozen=True):
    """Tries a ploy on someone."""

    stored_as = "Urge"

    target: Entity
    ploy: str


class Busy(Command, frozen=True):
    """Spends AP on something that the simulation knows nothing of, such as a lock."""

    stored_as = "Busy"

    points: int


class Watch(Command, frozen=True):
    """Ends the turn, holding the AP that are left for anyone who stirs in the arc around this point."""

    stored_as = "Watch"

    point: Point


class Reserve(Command, frozen=True):
    """A standing order to keep so many AP back from walking."""

    stored_as = "Reserve"
    points: int


class HoldFire(Command, frozen=True):
    """A standing order to react to nobody, unless they stir in a watched arc."""

    stored_as = "HoldFire"

    held: bool


class SetThreshold(Command, frozen=True):
    """Tells any one of the party not to react on a worse chance to hit than this."""

    stored_as = "SetThreshold"

    person: Entity
    percent: int


class Delay(Command, frozen=True):
    """Puts the rest of the turn off until someone else has had theirs."""

    stored_as = "Delay"

    after: Entity


class Switch(Command, frozen=True):
    """Lets another of the player's people act first."""

    stored_as = "Switch"

    to: Entity


class Lead(Command, frozen=True):
    """Has the rest of the party follow by themselves, or stop doing so."""

    stored_as = "Lead"

    together: bool


class Instruct(Command, frozen=True):
    """Gives one of the party a standing order. With no `kind`, it takes theirs back."""

    stored_as = "Instruct"

    person: Entity
    kind: OrderKind | None = None
    post: Point | None = None  # where to hold or hide, if not where they are
    toward: Point | None = None
    target: Entity | None = None


class Surrender(Command, frozen=True):
    """Gives up. Only the broken can."""

    stored_as = "Surrender"


class Flee(Command, frozen=True):
    """Quits the field, from its edge or from out of every known enemy's sight."""

    stored_as = "Flee"


class TossStone(Command, frozen=True):
    """Throws a stone at a tile, to draw guards there. One is always to hand."""

    stored_as = "TossStone"

    point: Point


class Drag(Command, frozen=True):
    """Takes hold of someone who is dead or down."""

    stored_as = "Drag"

    body: Entity


class LetGo(Command, frozen=True):
    """Stops dragging a body."""

    stored_as = "LetGo"


class HideBody(Command, frozen=True):
    """Pushes a body into the brush or water that is within reach."""

    stored_as = "HideBody"

    body: Entity


class TendLamp(Command, frozen=True):
    """Puts out the lamp on a tile, or lights it."""

    stored_as = "TendLamp"

    point: Point
    lit: bool


class Peek(Command, frozen=True):
    """Looks through a shut door."""

    stored_as = "Peek"

    door: Point


class Operate(Command, frozen=True):
    """Tries one task at the enemy's security terminal."""

    stored_as = "Operate"

    terminal: Entity
    task: Task


class RingAlarm(Command, frozen=True):
    """Rings an alarm of one's own side."""

    stored_as = "RingAlarm"

    device: Entity


class SwitchOn(Command, frozen=True):
    """Turns the cameras and searchlights of one's own terminal on again."""

    stored_as = "SwitchOn"

    terminal: Entity


class UseFixture(Command, frozen=True):
    """Sets off a fixture's `on_use`."""

    stored_as = "UseFixture"

    fixture: Entity


class Call(Command, frozen=True):
    """Has a squad's leader give out a plan. The AI's people do this, and the player never needs to."""

    stored_as = "Call"

    speaker: Entity
    plan: CallKind


class Special(Command, frozen=True):
    """An action that only one ruleset has."""

    stored_as = "Special"

    name: str


Attack = Shoot | Strike | Hurl | Feat
PartyCommand = SetThreshold | Delay | Switch | Lead | Instruct  # It is no act of the actor's own, and takes no time.
