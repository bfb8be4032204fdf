"""The numbers of relics, of what caches hold for their owners, and of breaking rounds down."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Amount, Tuning, ref
from wildlands.content.kinds.gear import GearId


class TreasureTuning(Tuning):
    """Uniques, relics and spare rounds."""

    section: ClassVar[str] = "treasure"

    study_hours: Amount
    """How long one try at studying an unknown relic takes. Unit: hours."""
    study_need: Annotated[int, Field(ge=1, le=10)]
    """The successes of Comprehension that studying needs."""
    breakdown_share: Annotated[float, Field(gt=0, le=0.75)]
    """The share of their list price that rounds keep, when they are broken down for another calibre."""
    breakdown_hours: Amount
    """How long breaking rounds down takes, however many there are. Unit: hours."""
    owners: dict[Annotated[str, ref("faction")], Annotated[str, ref("loot")]] = Field(default_factory=dict)
    """For a faction, the loot that is added to each cache with `treasures` that it holds."""
    spares: tuple[GearId, ...] = ()
    """What a boss may have instead, when all of their own `treasures` are already in the run."""
