"""What a designer can write for `fringe`."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Count, Positive, Shift, Small, ref
from wildlands.content.kinds.people import Role
from wildlands.rulesets.tabletop import TableArmor, TableTuning, TableWeapon

Stat = Annotated[int, Field(ge=1, le=10)]


class FringeWeapon(TableWeapon):
    kind: ClassVar[str] = "fringe_weapon"
    dice: Small
    scope: bool = False
    bands: tuple[Count, Count] = (6, 12)  # where the short and the middle band end
    range_dice: tuple[Shift, Shift, Shift] = (1, 0, -1)


class FringeArmor(TableArmor):
    kind: ClassVar[str] = "fringe_armor"
    dice: Small


class Fighter(Role):
    kind: ClassVar[str] = "fringe_template"
    attack: Stat = 4
    defence: Stat = 4
    health: Positive = 6
    weapon: Annotated[str, ref("fringe_weapon")] | None = None
    armor: Annotated[str, ref("fringe_armor")] | None = None


class FringeTuning(TableTuning):
    section: ClassVar[str] = "fringe"
    bare_hands: Annotated[str, ref("fringe_weapon")]
