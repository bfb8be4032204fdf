"""The typical party, against which generated floors are measured."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import ONE_OR_MORE, Fields, Positive, Specialisation, Tuning, ref
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.people import TemplateId


class Outfit(Fields):
    """Gear that a member of the typical party has bought by some level."""

    level: Positive
    """The level from which they have it."""
    weapon: Annotated[str, ref("weapon")]
    """Their weapon."""
    armor: Annotated[tuple[Annotated[str, ref("armor")], ...], ONE_OR_MORE]
    """What they wear."""


class Member(Fields):
    """One of the typical party."""

    who: TemplateId
    """Their template, which is them at level 1."""
    joins: Positive = 1
    """The level from which they are in the party."""
    grows: Annotated[tuple[Specialisation, ...], Field(min_length=1)]
    """What they spend their points on, the dearest to them first."""
    gear: tuple[Outfit, ...] = ()
    """What replaces their template's gear. The outfit of the highest level that they have reached is used."""


class PartyTuning(Tuning):
    """The party that `wildlands generate` writes into a scenario."""

    section: ClassVar[str] = "party"
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=4)]
    """Its members. The first leads, and is there at every level."""
    supplies: dict[GearId, Positive] = Field(default_factory=dict)
    """What each of them carries besides their own pack."""
    ai: Annotated[str, ref("ai")]
    """How the AI plays them."""
