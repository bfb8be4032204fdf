"""Tables of gear that is drawn by chance."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Chance, Count, Definition, Fields, Name, Rank, Span, Weight, ref
from wildlands.content.kinds.gear.base import GearId


class Find(Fields):
    """One thing that a draw can give."""

    item: GearId
    """What is found."""
    count: Span = (1, 1)
    """How many are found, as `[least, most]`."""
    weight: Weight = 1
    """How likely this find is, against the others."""


class Loot(Definition):
    """What a cache may hold. It is filled by a number of draws from a weighted list."""

    kind: ClassVar[str] = "loot"

    name: Name
    """What the cache is called on screen."""
    draws: Span = (1, 1)
    """How many draws are made, as `[least, most]`."""
    finds: Annotated[tuple[Find, ...], Field(min_length=1)]
    """What each draw can give."""
    always: dict[GearId, Span] = Field(default_factory=dict)
    """What it holds besides the draws, with the `[least, most]` of each."""
    luck: Rank = 1
    """How good the makes and traits of its weapons and armour are likely to be, from 0 to 3. See `tuning.gear`."""
    treasures: dict[GearId, Count] = Field(default_factory=dict)
    """A cache also holds one of these. Each is given with the least level of place at which it is found.
    A unique or a relic is found once in a run. Of the rest, only the two of the highest level are drawn from.
    """
    treasure_chance: Chance = 1
    """The chance that the treasure is a unique or a relic, if any is left. Otherwise it is one of the rest, if any."""
    inside: Annotated[str, ref("fixture")] | None = None
    """The fixture that must be opened to get at it. With none, it lies on the ground."""
