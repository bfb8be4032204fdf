"""What a designer can write for `fringe`."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Count, Positive, Shift, Small, ref
from wildlands.content.kinds.people import Role
from wildlands.rulesets.tabletop import TableArmor, TableTuning, TableWeapon

Stat = Annotated[int, Field(ge=1, le=10)]


class FringeWeapon(TableWeapon):
    """A weapon under the `fringe` rules. Damage is the attacker's successes less the defender's."""

    kind: ClassVar[str] = "fringe_weapon"

    dice: Small
    """What it attacks with. Unit: dice."""
    scope: bool = False
    """It has a scope, which adds a die."""
    bands: tuple[Count, Count] = (6, 12)
    """Where the `[short, middle]` range band ends. Unit: tiles."""
    range_dice: tuple[Shift, Shift, Shift] = (1, 0, -1)
    """Is added to an attack in the `[short, middle, long]` band. Unit: dice."""


class FringeArmor(TableArmor):
    """Armour under the `fringe` rules."""

    kind: ClassVar[str] = "fringe_armor"

    dice: Small
    """What it defends with. Unit: dice."""


class Fighter(Role):
    """A character under the `fringe` rules."""

    kind: ClassVar[str] = "fringe_template"

    attack: Stat = 4
    """Each of their attack dice, a d10, succeeds if it is under this."""
    defence: Stat = 4
    """Each of their defence dice, a d10, succeeds if it is under this."""
    health: Positive = 6
    """What it takes to kill them. Unit: damage."""
    weapon: Annotated[str, ref("fringe_weapon")] | None = None
    """What they have in hand. With none, it is `tuning.fringe.bare_hands`."""
    armor: Annotated[str, ref("fringe_armor")] | None = None
    """What they wear."""


class FringeTuning(TableTuning):
    """The `fringe` rules."""

    section: ClassVar[str] = "fringe"

    bare_hands: Annotated[str, ref("fringe_weapon")]
    """The weapon of someone who has none."""
