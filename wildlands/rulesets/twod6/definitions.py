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
    """A weapon under the `twod6` rules."""

    kind: ClassVar[str] = "twod6_weapon"

    damage: Small
    """What a hit does, before the margin of the roll is added. Unit: damage."""
    piercing: Small = 0
    """How much of the target's armour it ignores. Unit: damage."""
    range: tuple[Positive, Positive, Positive] = (6, 12, 20)
    """Where `[short, medium, long]` range ends. Unit: tiles."""
    modes: Annotated[tuple[Mode, ...], Field(min_length=1), ONE_OR_MORE] = ("single",)
    """The ways that it can fire. The first is its plain attack."""
    auto_rounds: Annotated[int, Field(ge=2, le=5)] = 3
    """How many separate attacks it makes on full auto."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its ranges are in order."""
        if list(self.range) != sorted(self.range):
            yield Flaw(("range",), f"must be [short, medium, long]. Did you mean {sorted(self.range)}?")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of `auto_rounds` on a gun that has no full auto."""
        if "auto" not in self.modes:
            yield from ignored(self, ["auto_rounds"], 'without "auto" in `modes`')


class TwoD6Armor(TableArmor):
    """Armour under the `twod6` rules."""

    kind: ClassVar[str] = "twod6_armor"

    armor: Small
    """What it takes off each hit, less the weapon's `piercing`. Unit: damage."""


class Warrior(Role):
    """A character under the `twod6` rules."""

    kind: ClassVar[str] = "twod6_template"

    bod: Attribute = 4
    """Their body. Each this much damage is a wound level, and five times it kills."""
    wil: Attribute = 4
    """Their will. It helps against being knocked out, pinned or tired."""
    strength: Attribute = 4
    """Is added to their damage in melee. Above 4, it cancels recoil."""
    guns: Target = 6
    """What 2d6 must reach for them to hit with a gun. Lower is better."""
    melee: Target = 7
    """What 2d6 must reach for them to hit the next tile. Lower is better."""
    medic: Target = 9
    """What 2d6 must reach for them to stop bleeding. Lower is better."""
    edge: Annotated[int, Field(ge=0, le=5)] = 0
    """How many failed knock-out checks they can pass instead."""
    weapon: Annotated[str, ref("twod6_weapon")] | None = None
    """What they have in hand. With none, it is `tuning.twod6.bare_hands`."""
    armor: Annotated[str, ref("twod6_armor")] | None = None
    """What they wear."""


class Location(Fields):
    """Where a hit can land."""

    name: Name
    """What the log calls it."""
    divisor: Annotated[float, Field(ge=0.25, le=10)]
    """The damage of a hit there is divided by this."""


class TwoD6Tuning(TableTuning):
    """The `twod6` rules."""

    section: ClassVar[str] = "twod6"

    bare_hands: Annotated[str, ref("twod6_weapon")]
    """The weapon of someone who has none."""
    walk: Small
    """Moving further than this in one turn is running. Unit: tiles."""
    running_aim: Small
    """Is added to the target number of someone who has run."""
    long_range: Small
    """Is added to a target number at long range."""
    cover: tuple[Small, Small]
    """Is added to a target number for `[partial, good]` cover."""
    aim: Small
    """Comes off the target number of an aimed shot."""
    nerve: Small
    """Someone under suppressing fire is pinned if they roll under this less their WIL."""
    pinned: Small
    """Is added to the target numbers of someone who is pinned."""
    locations: Annotated[tuple[Location, ...], Field(min_length=11, max_length=11)]
    """Where a hit lands, for each roll of 2d6 from 2 to 12."""
