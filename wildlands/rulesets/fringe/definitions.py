"""What a designer can write for `fringe`."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Count, Definition, Name, Positive, Shift, Small, Text, Tuning, ref
from wildlands.content.people import Role

Stat = Annotated[int, Field(ge=1, le=10)]


class FringeWeapon(Definition):
    kind: ClassVar[str] = "fringe_weapon"
    name: Name
    description: Text = ""
    dice: Small
    melee: bool = False
    scope: bool = False
    bands: tuple[Count, Count] = (6, 12)  # where the short and the middle band end
    range_dice: tuple[Shift, Shift, Shift] = (1, 0, -1)


class FringeArmor(Definition):
    kind: ClassVar[str] = "fringe_armor"
    name: Name
    description: Text = ""
    dice: Small


class Fighter(Role):
    kind: ClassVar[str] = "fringe_template"
    attack: Stat = 4
    defence: Stat = 4
    health: Positive = 6
    weapon: Annotated[str, ref("fringe_weapon")] | None = None
    armor: Annotated[str, ref("fringe_armor")] | None = None


class FringeTuning(Tuning):
    section: ClassVar[str] = "fringe"
    move: Positive
    bare_hands: Annotated[str, ref("fringe_weapon")]
    noise: Count
