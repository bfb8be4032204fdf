"""What a designer can write for `hotcold`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Count, Positive, Small, ref
from wildlands.content.kinds.people import Role
from wildlands.content.problems import Flaw
from wildlands.rulesets.tabletop import TableArmor, TableTuning, TableWeapon

Skill = Literal["firearms", "melee", "dodge", "taunt", "trick", "threat", "first_aid"]
Luck = Literal["drop", "stumble", "shock", "second_wind"]
Attribute = Annotated[int, Field(ge=1, le=30)]

ATTRIBUTE_OF: dict[Skill, str] = {
    "firearms": "dexterity",
    "melee": "dexterity",
    "dodge": "dexterity",
    "taunt": "intellect",
    "trick": "intellect",
    "first_aid": "intellect",
    "threat": "spirit",
}


class HotWeapon(TableWeapon):
    kind: ClassVar[str] = "hotcold_weapon"
    damage: Count
    range: tuple[Positive, Positive, Positive] = (8, 16, 24)  # where short, medium and long range end
    sights: Small = 0
    autofire: bool = False

    def audit(self, content: Content) -> Iterator[Flaw]:
        if list(self.range) != sorted(self.range):
            yield Flaw(("range",), f"must be [short, medium, long]. Did you mean {sorted(self.range)}?")


class HotArmor(TableArmor):
    kind: ClassVar[str] = "hotcold_armor"
    armor: Small
    encumbers: bool = False


class HotRole(Role):
    kind: ClassVar[str] = "hotcold_template"
    dexterity: Attribute = 9
    endurance: Attribute = 9
    intellect: Attribute = 9
    spirit: Attribute = 9
    skills: dict[Skill, Small] = Field(default_factory=dict)  # points
    weapon: Annotated[str, ref("hotcold_weapon")] | None = None
    armor: Annotated[str, ref("hotcold_armor")] | None = None


class HotTuning(TableTuning):
    section: ClassVar[str] = "hotcold"
    bare_hands: Annotated[str, ref("hotcold_weapon")]
    long_range: Small
    concealment: Small
    autofire: Small
    sweep: Small
    cover: Small
    shock_impairs: Positive
    most_levels: Positive
    voice: Positive
    stumble: Small
    first_aid: Small
    flukes: Annotated[tuple[Luck, ...], Field(min_length=1)]
    mishaps: Annotated[tuple[Luck, ...], Field(min_length=1)]
