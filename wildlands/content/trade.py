"""Shops and teachers."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.arts import TechniqueId
from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Definition, Fields, MainStat, Name, Positive
from wildlands.content.gear import find_gear
from wildlands.content.problems import Flaw
from wildlands.content.script import Goods, When


class Lesson(Fields):
    mastery: MainStat | None = None
    rank: Annotated[int, Field(ge=1, le=3)] = 1
    technique: TechniqueId | None = None
    price: Positive
    when: When | None = None


class Shelf(Fields):
    when: When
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
