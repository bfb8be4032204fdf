"""Who is with whom: factions, their names and their bands."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.fields import Amount, Color, Count, Definition, Fields, Name, Positive, Span, Text, Weight, ref
from wildlands.content.kinds.gear import GearKind
from wildlands.content.kinds.people import TemplateId
from wildlands.content.kinds.people.templates import MOST_RANK

NamesId = Annotated[str, ref("names")]


class Prison(Fields):
    """Where a faction locks a beaten hero up."""

    place: Annotated[str, ref("town", "site")]
    """The place that the prison is in."""
    cell: tuple[Count, Count]
    """The `[x, y]` on that place's map where the hero wakes."""
    store: tuple[Count, Count]
    """The `[x, y]` where their gear is put."""


class Mercy(Fields):
    """What a faction does, the first time, with a hero who is found down but alive."""

    words: Text
    """What the player is told on waking."""
    hours: Positive = 8
    """How long passes before the hero wakes. Unit: hours."""
    takes: tuple[GearKind, ...] = ()
    """The kinds of gear that are taken. Money always is."""
    prison: Prison | None = None
    """Where the hero is taken. With none, they are left where they fell."""


class Faction(Definition):
    """A side in the campaign."""

    kind: ClassVar[str] = "faction"

    name: Name
    """What it is called on screen."""
    color: Color
    """The colour of its towns, and of its people who have none of their own."""
    enemies: tuple[Annotated[str, ref("faction")], ...] = ()
    """The factions that it fights on sight. It is enough for one of two to name the other."""
    names: dict[NamesId, Weight] = Field(default_factory=dict)
    """How likely each group is to give one of its people a family name. With none, all groups are alike."""
    doctrine: Annotated[str, ref("doctrine")] | None = None
    """How its people fight together. With none, it is `tuning.field.doctrine`."""
    mercy: Mercy | None = None
    """What it does with a beaten hero. With none, it finishes them."""
    veterans: dict[TemplateId, Positive] = Field(default_factory=dict)
    """Extra guards for its sites. With `{ raider_gunner = 6 }`, a site first entered on day 6 or later gains a gunner.
    If several qualify, the two with the latest days are used. Unit: day of the run.
    """


class Names(Definition):
    """One group of names, such as those of one language. A family name is drawn first, and then a given name."""

    kind: ClassVar[str] = "names"

    given: Annotated[tuple[Name, ...], Field(min_length=1)]
    """Its given names."""
    family: Annotated[tuple[Name, ...], Field(min_length=1)]
    """Its family names."""
    family_first: bool = False
    """The family name is written before the given name."""
    own_weight: Weight = 50
    """How likely a family of this group is to use one of its given names. Each other group has a weight of 1."""
    mixes: dict[NamesId, Amount] = Field(default_factory=dict)
    """The weights of other groups' given names, in place of 1."""


class Band(Definition):
    """A group that is met in the wilds."""

    kind: ClassVar[str] = "band"

    name: Name
    """What it is called on screen."""
    sign: Text
    """What gives it away. It is told as the meeting begins."""
    members: Annotated[dict[TemplateId, Span], Field(min_length=1)]
    """Who is in it, with the `[least, most]` of each."""
    per_companion: dict[TemplateId, Span] = {}
    """Who joins it for each companion that the hero has, up to `tuning.campaign.band_growth` of them. Not in a lair."""
    rank: Annotated[int, Field(ge=0, le=MOST_RANK)] = 0
    """What is added to the `rank` of each of them."""
    springs_from: Span | None = None
    """How near it is when it finds the party first. With none, it is `tuning.campaign.band_distance`. Unit: tiles."""
    loot: Annotated[str, ref("loot")] | None = None
    """What lies in its camp."""
    xp: Count = 25
    """The reward for dealing with it, by any means. Unit: XP."""
    from_distance: Count = 0
    """It is met no nearer than this to where a run starts. `tuning.war.creep` shortens that each day. Unit: cells."""
