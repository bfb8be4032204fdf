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
"""Something that is rolled.

- firearms: Attacking with a gun. It adds a third of Dexterity.
- melee: Attacking the next tile. It adds a third of Dexterity.
- dodge: Avoiding attacks. It adds a third of Dexterity.
- taunt: Hindering an enemy, and lowering their defence too. It adds a third of Intellect.
- trick: Hindering an enemy, and ending their being up. It adds a third of Intellect.
- threat: Hindering an enemy, and slowing them too. It adds a third of Spirit.
- first_aid: Bringing the dying back. It adds a third of Intellect.
"""

Luck = Literal["drop", "stumble", "shock", "second_wind"]
"""What a fluke does to the target, or a mishap to the attacker.

- drop: They fumble their weapon, which then takes the move to ready.
- stumble: They lose `tuning.hotcold.stumble` tiles of their next move.
- shock: They take a shock.
- second_wind: The other fighter gets a second wind, and sheds one shock.
"""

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
    """A weapon under the `hotcold` rules."""

    kind: ClassVar[str] = "hotcold_weapon"

    damage: Count
    """Is added to the margin of an attack. Each 3 of margin is a wound."""
    range: tuple[Positive, Positive, Positive] = (8, 16, 24)
    """Where `[short, medium, long]` range ends. Unit: tiles."""
    sights: Small = 0
    """Is added to the attacker's skill."""
    autofire: bool = False
    """It can roll against each of three targets, at a penalty."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its ranges are in order."""
        if list(self.range) != sorted(self.range):
            yield Flaw(("range",), f"must be [short, medium, long]. Did you mean {sorted(self.range)}?")


class HotArmor(TableArmor):
    """Armour under the `hotcold` rules."""

    kind: ClassVar[str] = "hotcold_armor"

    armor: Small
    """Comes off the margin of an attack on the wearer."""
    encumbers: bool = False
    """Each hit is 2 shock to the wearer, in place of 1."""


class HotRole(Role):
    """A character under the `hotcold` rules."""

    kind: ClassVar[str] = "hotcold_template"

    dexterity: Attribute = 9
    """A third of it is added to firearms, melee and dodge."""
    endurance: Attribute = 9
    """Comes off the margin of an attack on them. It is also how many rounds they last when dying."""
    intellect: Attribute = 9
    """A third of it is added to taunt, trick and first aid."""
    spirit: Attribute = 9
    """A third of it is added to threat."""
    skills: dict[Skill, Small] = Field(default_factory=dict)
    """Their points in each skill."""
    weapon: Annotated[str, ref("hotcold_weapon")] | None = None
    """What they have in hand. With none, it is `tuning.hotcold.bare_hands`."""
    armor: Annotated[str, ref("hotcold_armor")] | None = None
    """What they wear."""


class HotTuning(TableTuning):
    """The `hotcold` rules."""

    section: ClassVar[str] = "hotcold"

    bare_hands: Annotated[str, ref("hotcold_weapon")]
    """The weapon of someone who has none."""
    long_range: Small
    """Comes off the attacker's skill at long range."""
    concealment: Small
    """Comes off the attacker's skill against someone in brush."""
    autofire: Small
    """Comes off the attacker's skill on autofire."""
    sweep: Small
    """Autofire also reaches those this near to its target. Unit: tiles."""
    cover: Small
    """What good cover adds to the target's toughness."""
    shock_impairs: Positive
    """Someone is impaired once for each this much shock."""
    most_levels: Positive
    """The most success levels that a taunt, a trick or a threat can have."""
    voice: Positive
    """How far a taunt, a trick or a threat carries. Unit: tiles."""
    stumble: Small
    """What a stumble takes off the next move. Unit: tiles."""
    first_aid: Small
    """What the skill and the dice must reach, for first aid to work."""
    flukes: Annotated[tuple[Luck, ...], Field(min_length=1)]
    """What a fluke can bring. One is drawn by lot, so a word that is listed twice is twice as likely."""
    mishaps: Annotated[tuple[Luck, ...], Field(min_length=1)]
    """What a mishap can bring. One is drawn by lot, so a word that is listed twice is twice as likely."""
