"""Shops, teachers and gamblers, and the goods that towns make and use."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Chance,
    Definition,
    Fields,
    MainStat,
    Name,
    Positive,
    Text,
    ref,
)
from wildlands.content.kinds.arts import TechniqueId
from wildlands.content.kinds.gear import GEAR_KINDS, Gear, GearKind, Supply, find_gear
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.script import Condition, Goods
from wildlands.content.problems import Flaw, KeyPath, suggest

GoodId = Annotated[str, ref("good")]
GearOrKind = Annotated[str, ref(*GEAR_KINDS, also=tuple(GEAR_KINDS))]


class Lesson(Fields):
    """Something that a teacher sells. It is either a rank of mastery or a technique."""

    mastery: MainStat | None = None
    """The main stat whose mastery it teaches."""
    rank: Annotated[int, Field(ge=1, le=3)] = 1
    """The rank of mastery that it gives. The pupil must have the rank below."""
    technique: TechniqueId | None = None
    """The technique that it teaches."""
    price: Positive
    """What it costs. Unit: tin."""
    when: Condition | None = None
    """It can be had only while this holds."""


class Shelf(Fields):
    """Stock that a shop does not show to everyone."""

    when: Condition
    """It is on sale only while this holds."""
    stock: Goods
    """What is on sale, with the count of each."""


class Shop(Definition):
    """A trader or a teacher. A talk opens it, with the effect `shop`."""

    kind: ClassVar[str] = "shop"

    name: Name
    """What it is called on screen."""
    stock: Goods = Field(default_factory=dict)
    """What it sells, with the count of each when it is fully stocked. Everything must have a `price`."""
    extra: tuple[Shelf, ...] = ()
    """What else it sells, on a condition."""
    buys: Annotated[tuple[GearKind, ...], ONE_OR_MORE] = ()
    """The kinds of gear that it buys."""
    market: bool = False
    """It also deals in its town's goods, by the load."""
    markup: Annotated[float, Field(ge=1, le=10)] = 1
    """Multiplies the prices that it asks."""
    lessons: tuple[Lesson, ...] = ()
    """What it teaches."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that all its stock has a price, and that each lesson teaches one thing."""
        on_sale = list(self.stock)
        for shelf in self.extra:
            on_sale += shelf.stock
        for id in on_sale:
            if not find_gear(content, id).price:
                path: KeyPath = ("stock", id) if id in self.stock else ("extra",)
                yield Flaw(path, f"'{id}' has no `price`. Give it one.")
        for index, lesson in enumerate(self.lessons):
            if (lesson.mastery is None) == (lesson.technique is None):
                yield Flaw(("lessons", index), "a lesson teaches a `mastery` or a `technique`. Name one of the two.")


class Good(Definition):
    """Something that caravans carry. Its id is that of the supply that is one load of it."""

    kind: ClassVar[str] = "good"

    name: Name
    """What it is called on screen."""
    covers: Annotated[tuple[GearOrKind, ...], ONE_OR_MORE] = ()
    """The gear whose price in a town follows this good's. A whole kind of gear can be named."""
    contraband: Annotated[tuple[Annotated[str, ref("faction")], ...], ONE_OR_MORE] = ()
    """The factions that forbid it. No shop trades in it in a town that one of them holds."""

    def sets_price_of(self, gear: Gear) -> bool:
        """Whether `covers` names that gear, or its kind."""
        return gear.kind in self.covers or gear.id in self.covers

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that a load of it can be carried and sold."""
        load = content[Supply].get(self.id)
        if not load or not load.price:
            yield Flaw((), f"a good needs a supply of the same id, with a price. Add [supply.{self.id}].")


class Market(Definition):
    """The goods that one town makes and uses. Its id is the town's."""

    kind: ClassVar[str] = "market"

    makes: dict[GoodId, Amount] = Field(default_factory=dict)
    """What the town adds to its stock. Unit: loads a day."""
    uses: dict[GoodId, Amount] = Field(default_factory=dict)
    """What the town takes from its stock. Unit: loads a day."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its id is a town's."""
        if self.id not in content[Town]:
            yield Flaw((), f"there is no town '{self.id}'. {suggest(self.id, content[Town])}")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of a good that all the towns together use faster than they make it."""
        markets = content[Market].values()
        for good in self.uses:
            made = sum(market.makes.get(good, 0) for market in markets)
            used = sum(market.uses.get(good, 0) for market in markets)
            if made < used:
                message = f"the Oasis uses {used:g} a day and makes {made:g}. It will run out."
                yield Flaw(("uses", good), message, warning=True)


class Gambler(Definition):
    """Someone's game of poker dice. A talk opens it, with the effect `gamble`."""

    kind: ClassVar[str] = "gambler"

    stakes: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=5)]
    """The stakes that the player can choose from. Unit: tin."""
    purse: Positive
    """The most that they will lose. It must cover twice the highest stake. Unit: tin."""
    refills: Positive = 4
    """How long their purse takes to fill again. Unit: days."""
    dice: Annotated[int, Field(ge=4, le=7)] = 5
    """The size of their hand. Unit: dice."""
    raises_at: Chance = 0.65
    """They raise if their chance to win is this good, by the dice that they can see."""
    calls_at: Chance = 0.3
    """They call a raise if their chance to win is this good, by the dice that they can see."""
    bluffs: Chance = 0.1
    """How often they raise with a worse chance than `raises_at`."""
    habit: Text
    """A hint at how they play, which the player is shown."""
    wins: Annotated[tuple[Text, ...], Field(min_length=1)]
    """What they may say on winning a hand."""
    loses: Annotated[tuple[Text, ...], Field(min_length=1)]
    """What they may say on losing a hand."""
    broke: Text
    """What they say when their purse cannot cover the lowest stake."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that they can afford a raised hand at their highest stake."""
        highest = max(self.stakes)
        if self.purse < 2 * highest:
            yield Flaw(("purse",), f"cannot cover a raise at {highest}. Make it {2 * highest} or more.")
