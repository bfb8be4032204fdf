"""Gunsmiths, and the numbers for rolling and altering gear."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Chance,
    Count,
    Definition,
    Fields,
    Positive,
    Tuning,
    Weight,
    ref,
)
from wildlands.content.kinds.gear.parts import Trait, TraitId
from wildlands.content.kinds.gear.supplies import Supply
from wildlands.content.kinds.gear.weapons import Caliber, CaliberId
from wildlands.content.problems import Flaw


class Smith(Definition):
    """Someone who alters weapons and armour for a fee."""

    kind: ClassVar[str] = "smith"

    shop: Annotated[str, ref("shop")]
    """The shop that they work in."""
    stock: dict[Annotated[str, ref("supply")], Positive] = Field(default_factory=dict)
    """The attachments that they add to the shop's shelves, with the count of each."""
    works: Annotated[tuple[TraitId, ...], ONE_OR_MORE] = ()
    """The traits that they can make to order. Every smith also fits, mends, moves traits and rechambers."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that they have their shop to themselves, and that all that they sell has a price."""
        first = smith_in(content, self.shop)
        if first and first.id != self.id:
            yield Flaw(("shop",), f"'{first.id}' works there already. Add to that smith instead.")
        for id in self.stock:
            if not content[Supply][id].price:
                yield Flaw(("stock", id), f"'{id}' has no `price`. Give it one.")
        for id in self.works:
            if not content[Trait][id].price:
                yield Flaw(("works",), f"'{id}' has no `price` to charge by. Give it one.")


def smith_in(content: Content, shop: str | None) -> Smith | None:
    """The smith who works in a shop, if it has one."""
    return next((smith for smith in content[Smith].values() if smith.shop == shop), None)


class Luck(Fields):
    """How gear is rolled at one step of luck."""

    traits: tuple[Amount, Amount, Amount, Weight]
    """How likely it is to have no trait, one, two and three, against one another."""
    good: Weight
    """How likely each trait is to be a good one, against `mixed` and `bad`."""
    mixed: Weight
    """How likely it is to be a mixed one."""
    bad: Weight
    """How likely it is to be a flaw."""
    makes: Weight
    """Multiplies the `frequency` of a make of grade 1, and divides that of a make of grade -1."""
    attachment: Chance
    """The chance that it has an attachment on it."""


class JobCost(Fields):
    """What one sort of work on gear takes."""

    fee: Count
    """What a smith asks, besides what the work adds to the list price. Unit: tin."""
    scrap: Count
    """What the party uses up in doing it themselves. Unit: scrap."""
    hours: Amount
    """How long it takes. Unit: hours."""
    need: Annotated[int, Field(ge=1, le=10)] = 1
    """The successes that the party needs. An attachment has a `fitting_need` of its own instead."""


class JobCosts(Fields):
    """What each sort of work takes."""

    fit: JobCost
    """Fitting an attachment, for each point of its `fitting_need`. It rolls Manufacturing."""
    mend: JobCost
    """Putting a flaw right. It rolls Repair."""
    move: JobCost
    """Moving a trait from one thing to another. It rolls Manufacturing."""
    rechamber: JobCost
    """Changing a gun's calibre. It rolls Manufacturing."""
    make: JobCost
    """Making a trait to order, which only a smith can do."""


class GearTuning(Tuning):
    """How found gear is rolled, and what it costs to alter."""

    section: ClassVar[str] = "gear"

    luck: tuple[Luck, Luck, Luck, Luck]
    """How gear is rolled at luck 0, 1, 2 and 3."""
    ranks_per_luck: Positive
    """Someone's gear has a step of luck for each so many ranks. A boss's has the most."""
    levels_per_luck: Positive
    """A cache's treasure has a step more luck than its table for each so many levels of its place."""
    favoured: Weight
    """Multiplies the `frequency` of the traits that a make `favours`."""
    calibers: tuple[tuple[CaliberId, ...], ...]
    """Groups of calibres. A gun can be rechambered for any other in its group."""
    work_markup: Annotated[float, Field(ge=1, le=100)]
    """A smith asks this many times a trait's `price` to make it, and as much again for each that is there already."""
    jobs: JobCosts
    """What each sort of work takes."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that no gun could be rechambered for rounds that nobody makes."""
        for group in self.calibers:
            for id in group:
                if not content[Caliber][id].loads(content):
                    yield Flaw(("calibers",), f"no ammunition is made in {id}. Take it out of its group.")
