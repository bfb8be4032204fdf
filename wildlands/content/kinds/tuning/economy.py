"""The economy's numbers: prices, caravans, lairs and contracts."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Amount, Chance, Count, Fields, Name, Positive, Text, Tuning, Weight, ref
from wildlands.content.problems import Flaw

_PLACEHOLDERS = {"town", "goal", "subject", "pay"}


class Work(Fields):
    """One kind of contract."""

    name: Name
    """What the board calls it."""
    words: Text
    """What the board says. It may use `{town}`, `{goal}`, `{subject}` and `{pay}`."""
    pay: Count
    """What it pays, before distance. Unit: tin."""
    pay_per_cell: Count
    """What it pays for each cell between the town and the goal. Unit: tin."""
    xp: Count
    """The reward for finishing it. Unit: XP."""
    days: Positive
    """How long the party has to do it. Unit: days."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its words use only the placeholders that are filled in."""
        unknown = set(re.findall(r"\{(.*?)\}", self.words)) - _PLACEHOLDERS
        if unknown:
            message = f"{{{min(unknown)}}} means nothing. Use {{town}}, {{goal}}, {{subject}} or {{pay}}."
            yield Flaw(("words",), message)


class Contracts(Fields):
    """The four kinds of contract that a town's board can offer."""

    escort: Work
    """Seeing a caravan to the next town."""
    bounty: Work
    """Clearing a lair that robs a road."""
    recovery: Work
    """Bringing back a cargo that was stolen."""
    smuggling: Work
    """Carrying a packet into a town that forbids it."""


class EconomyTuning(Tuning):
    """Prices, caravans, lairs and contracts."""

    section: ClassVar[str] = "economy"

    days_in_store: Positive
    """A good costs its list price in a town that has enough of it for this long. Unit: days."""
    elasticity: Amount
    """A good's price is multiplied by that stock over the real one, raised to this power."""
    prices: tuple[Weight, Weight]
    """The `[least, most]` that a good's list price is multiplied by."""
    gear_prices: tuple[Weight, Weight]
    """The `[least, most]` that the price of gear is multiplied by, when it follows a good."""
    load_margin: Annotated[float, Field(ge=0.15, le=0.9)]
    """The share of its price that lies between buying a load and selling it, before favour."""
    head_start: Count
    """How long trade has run when a game begins. Unit: days."""
    caravan_pace: Weight
    """Multiplies the time that a cell takes, for a caravan. It allows for their nights."""
    worth_sending: Chance
    """A caravan leaves for a town that is short of this share of what it orders up to."""
    caravan_band: Annotated[str, ref("band")]
    """The band that goes with a caravan."""
    cart: Annotated[str, ref("fixture")]
    """The fixture that holds a caravan's cargo."""
    most_loot: Positive
    """The most of each good that a robber can get off a cart. Unit: loads."""
    caravan_sight: Count
    """How far off a caravan shows on the overworld. Unit: cells."""
    lair_chance: Chance
    """The chance each day that a band looks for a road to settle on."""
    most_lairs: Count
    """How many lairs there can be at once."""
    lair_days: Positive
    """How long a lair stays, if it is left alone. Unit: days."""
    lair_takes: Chance
    """The chance that a lair takes each caravan that passes."""
    news_from: Annotated[int, Field(ge=3, le=20)]
    """A change this large is told in other towns, where it counts a third. Unit: standing."""
    news_days: Positive
    """How long caravans go on telling of it. Unit: days."""
    survivors_cost: Count
    """What it costs if someone whom the party set upon lives to tell. Unit: standing."""
    stolen_cargo: Annotated[str, ref("supply")]
    """The supply that a recovery contract asks for."""
    packet: Annotated[str, ref("supply")]
    """The supply that a smuggling contract hands over."""
    most_contracts: Count
    """How many contracts the party can hold at once."""
    work_range: Positive
    """A town puts a price on a lair that is this near. Unit: cells."""
    escort_danger: Amount
    """Multiplies a land's `danger`, while the party escorts a caravan."""
    escort_pace: Weight
    """Multiplies the time that a cell takes, while the party escorts a caravan."""
    board_words: tuple[Text, Text, Text]
    """What a board says when `[it has work, it has none, the party can take no more]`."""
    contracts: Contracts
    """The words and the pay of each kind of contract."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks each kind of contract. The loader audits only whole entries, so this passes the call down."""
        for kind in Contracts.model_fields:
            work: Work = getattr(self.contracts, kind)
            for flaw in work.audit(content):
                yield flaw.under(("contracts", kind))
