"""The commands of the campaign."""

from typing import Literal

from wildlands.core.grid.points import Point
from wildlands.sim.commands import Command
from wildlands.sim.components import Entity


class Order(Command, frozen=True):
    """A command that the campaign carries out."""


class Travel(Order, frozen=True):
    stored_as = "Travel"
    direction: Point
    heedless: bool = False  # of a plague


class Enter(Order, frozen=True):
    stored_as = "Enter"


class Leave(Order, frozen=True):
    stored_as = "Leave"


class Rest(Order, frozen=True):
    stored_as = "Rest"
    until_dark: bool = False
    hours: int | None = None  # at most. A rest that is cut short brings no Edge and no surgery


class Address(Order, frozen=True):
    """Opens a conversation with a person or a fixture."""

    stored_as = "Address"

    speaker: Entity


class Choose(Order, frozen=True):
    """By its place among the choices on offer."""

    stored_as = "Choose"

    choice: int


class Farewell(Order, frozen=True):
    """Closes a shop or leaves a game, or else ends the conversation."""

    stored_as = "Farewell"


class Buy(Order, frozen=True):
    stored_as = "Buy"
    item: str
    count: int = 1


class Sell(Order, frozen=True):
    stored_as = "Sell"
    slot: int
    count: int = 1


class Study(Order, frozen=True):
    stored_as = "Study"
    lesson: int


class Ante(Order, frozen=True):
    """Begins a hand of poker dice."""

    stored_as = "Ante"

    stake: int


class Bet(Order, frozen=True):
    """To stay is to call their raise, or else to play the hand out as it stands."""

    stored_as = "Bet"

    play: Literal["stay", "raise", "fold"]


class Raise(Order, frozen=True):
    stored_as = "Raise"
    stat: str


class Pick(Order, frozen=True):
    stored_as = "Pick"
    perk: str


class Make(Order, frozen=True):
    stored_as = "Make"
    recipe: str


class Salvage(Order, frozen=True):
    stored_as = "Salvage"
    slot: int


class Direct(Order, frozen=True):
    """How a follower is to behave."""

    stored_as = "Direct"

    follower: Entity
    commanded: bool
    waiting: bool = False


class Hand(Order, frozen=True):
    """Passes an item from one of the party to another."""

    stored_as = "Hand"

    giver: Entity
    slot: int
    taker: Entity


class Abandon(Order, frozen=True):
    stored_as = "Abandon"
    quest: str


Passage = Travel | Enter | Leave | Rest  # after one of these, the party may be somewhere else
