"""What a designer can write for `twod6`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import ONE_OR_MORE, Fields, Name, Positive, Small, ref
from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.people import Role
from wildlands.content.problems import Flaw
from wildlands.rulesets.tabletop import TableArmor, TableTuning, TableWeapon

Attribute = Annotated[int, Field(ge=1, le=12)]
Target = Annotated[int, Field(ge=0, le=13)]


class TwoD6Weapon(TableWeapon):
    kind: ClassVar[str] = "twod6_weapon"
    damage: Small
    piercing: Small = 0
    range: tuple[Positive, Positive, Positive] = (6, 12, 20)  # where short, medium and long range end
    modes: Annotated[tuple[Mode, ...], Field(min_length=1), ONE_OR_MORE] = ("single",)
    auto_rounds: Annotated[int, Field(ge=2, le=5)] = 3

    def audit(self, content: Content) -> Iterator[Flaw]:
        if list(self.range) != sorted(self.range):
            yield Flaw(("range",), f"must be [short, medium, long]. Did you mean {sorted(self.range)}?")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if "auto" not in self.modes:
            yield from ignored(self, ["auto_rounds"], 'without "auto" in `modes`')


class TwoD6Armor(TableArmor):
    kind: ClassVar[str] = "twod6_armor"
    armor: Small


class Warrior(Role):
    kind: ClassVar[str] = "twod6_template"
    bod: Attribute = 4
    wil: Attribute = 4
    strength: Attribute = 4
    guns: Target = 6  # these three are target numbers: lower is better
    melee: Target = 7
    medic: Target = 9
    edge: Annotated[int, Field(ge=0, le=5)] = 0
    weapon: Annotated[str, ref("twod6_weapon")] | None = None
    armor: Annotated[str, ref("twod6_armor")] | None = None


class Location(Fields):
    name: Name
    divisor: Annotated[float, Field(ge=0.25, le=10)]


class TwoD6Tuning(TableTuning):
    section: ClassVar[str] = "twod6"
    bare_hands: Annotated[str, ref("twod6_weapon")]
    walk: Small
    running_aim: Small
    long_range: Small
    cover: tuple[Small, Small]
    aim: Small
    nerve: Small
    pinned: Small
    locations: Annotated[tuple[Location, ...], Field(min_length=11, max_length=11)]  # for 2 to 12
