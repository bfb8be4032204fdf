"""Shops and teachers, and the goods that towns make and use."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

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
from wildlands.content.kinds.gear import GEAR_KINDS, Gear, Supply, find_gear
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.script import Condition, Goods
from wildlands.content.problems import Flaw, suggest


class Lesson(Fields):
    mastery: MainStat | None = None
    rank: Annotated[int, Field(ge=1, le=3)] = 1
    technique: TechniqueId | None = None
    price: Positive
    when: Condition | None = None


class Shelf(Fields):
    when: Condition
    stock: Goods


class Shop(Definition):
    kind: ClassVar[str] = "shop"
    name: Name
    stock: Goods = Field(default_factory=dict)
    extra: tuple[Shelf, ...] = ()
    buys: Annotated[tuple[Literal["weapon", "ammo", "armor", "supply"], ...], ONE_OR_MORE] = ()
    market: bool = False  # it also deals in its town's goods, by the load
    markup: Annotated[float, Field(ge=1, le=10)] = 1
    lessons: tuple[Lesson, ...] = ()

    def audit(self, content: Content) -> Iterator[Flaw]:
        for id in (*self.stock, *(id for shelf in self.extra for id in shelf.stock)):
            if not find_gear(content, id).price:
                yield Flaw(("stock", id) if id in self.stock else ("extra",), f"'{id}' has no `price`. Give it one.")
        for index, lesson in enumerate(self.lessons):
            if (lesson.mastery is None) == (lesson.technique is None):
                yield Flaw(("lessons", index), "a lesson teaches a `mastery` or a `technique`. Name one of the two.")


GoodId = Annotated[str, ref("good")]


class Good(Definition):
    """Something that caravans carry. Its id is that of the supply that is one load of it."""

    kind: ClassVar[str] = "good"
    name: Name
    covers: Annotated[tuple[Annotated[str, ref(*GEAR_KINDS, also=tuple(GEAR_KINDS))], ...], ONE_OR_MORE] = ()
    contraband: Annotated[tuple[Annotated[str, ref("faction")], ...], ONE_OR_MORE] = ()

    def sets_price_of(self, gear: Gear) -> bool:
        return gear.kind in self.covers or gear.id in self.covers

    def audit(self, content: Content) -> Iterator[Flaw]:
        if not (load := content[Supply].get(self.id)) or not load.price:
            yield Flaw((), f"a good needs a supply of the same id, with a price. Add [supply.{self.id}].")


class Market(Definition):
    """Loads a day. Its id is that of its town."""

    kind: ClassVar[str] = "market"
    makes: dict[GoodId, Amount] = Field(default_factory=dict)
    uses: dict[GoodId, Amount] = Field(default_factory=dict)

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.id not in content[Town]:
            yield Flaw((), f"there is no town '{self.id}'. {suggest(self.id, content[Town])}")

    def advise(self, content: Content) -> Iterator[Flaw]:
        for good in self.uses:
            made, used = (
                sum(getattr(m, key).get(good, 0) for m in content[Market].values()) for key in ("makes", "uses")
            )
            if made < used:
                yield Flaw(
                    ("uses", good), f"the Oasis uses {used:g} a day and makes {made:g}. It will run out.", warning=True
                )


class Gambler(Definition):
    """Someone's game of poker dice."""

    kind: ClassVar[str] = "gambler"
    stakes: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=5)]
    purse: Positive  # the most that they will lose
    refills: Positive = 4  # days
    dice: Annotated[int, Field(ge=4, le=7)] = 5
    raises_at: Chance = 0.65  # these two are their chance of winning, as far as they can see
    calls_at: Chance = 0.3
    bluffs: Chance = 0.1  # how often they raise with less
    habit: Text  # what anyone who has watched them knows
    wins: Annotated[tuple[Text, ...], Field(min_length=1)]
    loses: Annotated[tuple[Text, ...], Field(min_length=1)]
    broke: Text

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.purse < 2 * max(self.stakes):
            yield Flaw(
                ("purse",), f"cannot cover a raise at {max(self.stakes)}. Make it {2 * max(self.stakes)} or more."
            )
