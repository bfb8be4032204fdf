"""Armour and clothing."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.effects.holders import Borne
from wildlands.content.effects.modifier import Modifier
from wildlands.content.fields import ONE_OR_MORE, BodyPart, Shift, Small, ref
from wildlands.content.kinds.gear.base import Gear


class Armor(Gear, Borne):
    """Something that is worn. It has 10 condition when new, and loses 1 to each hit, or 2 to one that penetrates."""

    kind: ClassVar[str] = "armor"

    covers: Annotated[tuple[BodyPart, ...], Field(min_length=1), ONE_OR_MORE]
    """The parts that it protects. Where two pieces cover one part, only the first counts."""
    pt: Small
    """Its penetration threshold. A hit penetrates if its PL and quality come to more than this. Unit: PT."""
    da: Annotated[int, Field(ge=0, le=100)]
    """Its damage absorption, which comes off the damage of every hit. Unit: HP."""
    wear_rate: Annotated[int, Field(ge=1, le=10)] = 2
    """It loses 1 PT and 1 DA each time that it has lost this much condition."""
    stealth: Shift = 0
    """An older way to write a modifier's `dice = { stealth = ... }`. Unit: dice."""
    agility: Shift = 0
    """An older way to write a modifier's `against_reactions`. Unit: dice."""
    night: Small = 0
    """An older way to write a modifier's `night`. Unit: tiles."""
    uniform: Annotated[tuple[Annotated[str, ref("faction")], ...], ONE_OR_MORE] = ()
    """The factions that the wearer can pass among. Their people must also beat Impersonation to notice the wearer."""
    boons: tuple[Modifier, ...] = ()
    """An older name for `modifiers`."""
    natural: bool = False
    """It is part of the body, as a hide is. It cannot be dropped or taken."""
