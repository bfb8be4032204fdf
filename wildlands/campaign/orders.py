"""The commands of the campaign."""

from typing import Literal

from wildlands.core.grid.points import Point
from wildlands.sim.commands import Command
from wildlands.sim.components import Entity

Work = Literal["fit", "unfit", "mend", "move", "make", "rechamber"]


class Order(Command, frozen=True):
    """A command that the campaign carries out. `journey` lists the function behind each."""


class Travel(Order, frozen=True):
    """Crosses to the next cell of the overworld."""

    stored_as = "Travel"
    direction: Point
    heedless: bool = False  # of a plague


class Enter(Order, frozen=True):
    """Goes from the overworld into whatever is on the party's cell."""

    stored_as = "Enter"


class Leave(Order, frozen=True):
    """Goes back to the overworld. In a fight, this is to flee."""

    stored_as = "Leave"


class Rest(Order, frozen=True):
    """Sleeps until dawn in a town, and for a night's length anywhere else."""

    stored_as = "Rest"
    until_dark: bool = False
    hours: int | None = None  # at most. A rest that is cut short brings no Edge and no surgery


class Address(Order, frozen=True):
    """Opens a conversation with a person or a fixture."""

    stored_as = "Address"

    speaker: Entity


class Choose(Order, frozen=True):
    """Says a line, which is known by its place among the choices on offer."""

    stored_as = "Choose"

    choice: int


class Farewell(Order, frozen=True):
    """Closes a shop or leaves a game, or else ends the conversation."""

    stored_as = "Farewell"


class Buy(Order, frozen=True):
    """Buys from the open shop, by the item's id."""

    stored_as = "Buy"
    item: str
    count: int = 1


class Sell(Order, frozen=True):
    """Sells to the open shop, by the item's place in the hero's kit."""

    stored_as = "Sell"
    slot: int
    count: int = 1


class SellJunk(Order, frozen=True):
    """Sells to the open shop all that the hero carries and nobody has a use for."""

    stored_as = "SellJunk"


class Study(Order, frozen=True):
    """Takes a lesson, which is known by its place among those of the open shop."""

    stored_as = "Study"
    lesson: int


class Ante(Order, frozen=True):
    """Begins a hand of poker dice."""

    stored_as = "Ante"

    stake: int


class Bet(Order, frozen=True):
    """Bets on a hand. To stay is to call their raise, or else to play the hand out as it stands."""

    stored_as = "Bet"

    play: Literal["stay", "raise", "fold"]


class Raise(Order, frozen=True):
    """Spends the hero's points on one more level of a specialisation."""

    stored_as = "Raise"
    stat: str


class Pick(Order, frozen=True):
    """Takes a perk that the hero is owed."""

    stored_as = "Pick"
    perk: str


class Make(Order, frozen=True):
    """Works at a recipe."""

    stored_as = "Make"
    recipe: str


class Salvage(Order, frozen=True):
    """Turns a weapon or a piece of armour in the hero's kit into scrap."""

    stored_as = "Salvage"
    slot: int


class Rework(Order, frozen=True):
    """Alters a weapon or a piece of armour of the party's. In a smith's shop, the smith does it."""

    stored_as = "Rework"

    owner: Entity
    slot: int
    work: Work
    id: str  # of the attachment, the trait or the calibre
    donor: int | None = None  # the slot in the hero's kit of what a trait is moved from


class BreakDown(Order, frozen=True):
    """Turns a stack of the hero's rounds into those of a calibre. With no slot, it is all that fit no gun."""

    stored_as = "BreakDown"
    caliber: str
    slot: int | None = None


class TryRelic(Order, frozen=True):
    """Learns what an unknown relic in the hero's kit is, by waking it."""

    stored_as = "TryRelic"
    slot: int


class StudyRelic(Order, frozen=True):
    """Spends some hours on learning what an unknown relic in the hero's kit is."""

    stored_as = "StudyRelic"
    slot: int


class Direct(Order, frozen=True):
    """Says whether the player plays a follower's turns in a fight."""

    stored_as = "Direct"

    follower: Entity
    commanded: bool


class Hand(Order, frozen=True):
    """Passes an item from one of the party to another."""

    stored_as = "Hand"

    giver: Entity
    slot: int
    taker: Entity


class Glean(Order, frozen=True):
    """Takes the rounds out of a gun that lies within reach, and leaves the gun. `slot` is its place in that kit."""

    stored_as = "Glean"

    source: Entity
    slot: int


class Abandon(Order, frozen=True):
    """Gives up a quest or a contract, which is known by the id of its page in the journal."""

    stored_as = "Abandon"
    quest: str


Passage = Travel | Enter | Leave | Rest  # after one of these, the party may be somewhere else
