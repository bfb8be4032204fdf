"""The shape of a whole run: the invasion, what slows it, the endings, rivals, and what each seed draws by lot."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Amount, Count, Definition, Fields, Glyph, Name, Positive, Text, Tuning, Weight, ref
from wildlands.content.kinds.people import Template, TemplateId
from wildlands.content.kinds.places import Region
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import GoodId
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.content.problems import Flaw

TownId = Annotated[str, ref("town")]
QuestId = Annotated[str, ref("quest")]
BandId = Annotated[str, ref("band")]
Words = Annotated[Text, Field(min_length=1)]


class Advance(Fields):
    """One way that the army may come. The run is lost at its last stop."""

    name: Name
    stops: Annotated[dict[TownId, Positive], Field(min_length=1)]  # the days that each takes to reach and subdue


class WarTuning(Tuning):
    section: ClassVar[str] = "war"

    army: Name
    glyph: Glyph
    side: Annotated[str, ref("faction")]
    base: TownId
    marches: Positive
    hour: Annotated[int, Field(ge=0, le=23)]
    roads: Annotated[tuple[Advance, ...], Field(min_length=1)]
    lost: Annotated[str, ref("ending")]
    warnings: tuple[Positive, ...]
    scouting: Count
    baggage: BandId
    raid_days: Count
    raid_level: Positive
    patrols: dict[BandId, Weight]
    patrol_range: Count
    garrison: Annotated[tuple[TemplateId, ...], Field(min_length=1)]
    markup: Annotated[float, Field(ge=1, le=10)]
    board: Text
    creep: Amount
    fade: Weight
    pay_rise: Amount
    rivals: Count
    rival_chance: Annotated[float, Field(ge=0, le=1)]

    def audit(self, content: Content) -> Iterator[Flaw]:
        drawn = set(content[Region][content.tuning(CampaignTuning).region].towns.values())
        for index, road in enumerate(self.roads):
            for town in (town for town in (self.base, *road.stops) if town not in drawn):
                yield Flaw(("roads", index), f"'{town}' is not on the overworld. Draw it there, or leave it out.")


class Setback(Definition):
    """Halts the army, once, as soon as its condition holds."""

    kind: ClassVar[str] = "setback"

    name: Name
    when: Condition
    days: Positive
    hint: Text = ""  # how to bring it about, for the journal
    shown: Condition | None = None  # while the hint is of any use


class Share(Fields):
    """One town's part in an ending."""

    when: Condition
    quest: QuestId  # once that is over, or has lapsed, the town can no longer be had
    still: Condition | None = None  # unless this holds


class Bar(Fields):
    when: Condition
    reason: Words


class Ending(Definition):
    kind: ClassVar[str] = "ending"

    name: Name
    won: bool = True
    summary: Text = ""
    quests: tuple[QuestId, ...] = ()  # its chain, in order
    towns: dict[TownId, Share] = Field(default_factory=dict)
    need: Count = 0  # of those towns
    shut: tuple[Bar, ...] = ()
    text: Words

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.need > len(self.towns):
            yield Flaw(("need",), f"is more than the {len(self.towns)} in `towns`. Lower it, or add some.")
        if self.won and not (self.quests and self.summary):
            yield Flaw(("quests",), "a way to win needs `quests` and a `summary`, so that the journal can show it.")


class Passage(Fields):
    when: Condition | None = None
    text: Words


class Epilogue(Definition):
    """What became of a town, or of someone. Each part gives the first of its passages that holds."""

    kind: ClassVar[str] = "epilogue"

    name: Name
    when: Condition | None = None
    parts: Annotated[tuple[tuple[Passage, ...], ...], Field(min_length=1)]


class Rival(Definition):
    """Someone who comes looking for the party, with the next of these bands each time that they have got away."""

    kind: ClassVar[str] = "rival"

    bands: Annotated[tuple[BandId, ...], Field(min_length=1)]  # the first member of each is the rival
    from_day: Positive = 1
    when: Condition | None = None  # one who has a condition is in every run; the others are drawn by lot
    returns_after: Positive = 4  # days
    ended: StoryEffects = Field(
        default_factory=StoryEffects
    )  # once they are dead, or have been talked out of it for good

    def audit(self, content: Content) -> Iterator[Flaw]:
        for id in self.bands:
            if not content[Template][leader := next(iter(content[Band][id].members))].proper:
                yield Flaw(("bands",), f"'{leader}' comes first in '{id}', so is the rival. Give them `proper = true`.")


class Chance(StoryEffects):
    """One way that a lot may fall."""

    weight: Weight = 1
    news: Text = ""  # for the journal
    prices: dict[TownId, dict[GoodId, Annotated[float, Field(ge=0.5, le=2)]]] = Field(default_factory=dict)


class RunVariant(Definition):
    """Drawn as a run begins."""

    kind: ClassVar[str] = "lot"

    chances: Annotated[tuple[Chance, ...], Field(min_length=2)]
