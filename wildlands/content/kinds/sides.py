"""Who is with whom: factions, their names and their bands."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.fields import (
    Amount,
    Color,
    Count,
    Definition,
    Fields,
    Name,
    Positive,
    Span,
    Text,
    Weight,
    ref,
)
from wildlands.content.kinds.people import TemplateId


class Prison(Fields):
    place: Annotated[str, ref("town", "site")]
    cell: tuple[Count, Count]
    store: tuple[Count, Count]  # where a prisoner's gear is put


class Mercy(Fields):
    """What is done, the first time, with a hero who is found down but alive."""

    words: Text
    hours: Positive = 8
    takes: tuple[Literal["weapon", "ammo", "armor", "supply"], ...] = ()  # besides money
    prison: Prison | None = None


class Faction(Definition):
    kind: ClassVar[str] = "faction"
    name: Name
    color: Color
    enemies: tuple[Annotated[str, ref("faction")], ...] = ()
    names: dict[Annotated[str, ref("names")], Weight] = Field(default_factory=dict)  # with none, all groups alike
    mercy: Mercy | None = None
    veterans: dict[TemplateId, Positive] = Field(default_factory=dict)  # the day from which each joins its sites


class Names(Definition):
    """One group of names."""

    kind: ClassVar[str] = "names"
    given: Annotated[tuple[Name, ...], Field(min_length=1)]
    family: Annotated[tuple[Name, ...], Field(min_length=1)]
    family_first: bool = False
    own_weight: Weight = 50  # of a given name from this group, against 1 for each other
    mixes: dict[Annotated[str, ref("names")], Amount] = Field(default_factory=dict)


class Band(Definition):
    """A group met in the wilds."""

    kind: ClassVar[str] = "band"
    name: Name
    sign: Text  # what gives them away, told as the meeting begins
    members: Annotated[dict[TemplateId, Span], Field(min_length=1)]
    loot: Annotated[str, ref("loot")] | None = None
    xp: Count = 25
    from_distance: Count = 0  # met no nearer than this to where a run starts
