"""The shape of a whole run: the invasion, what slows it, the endings, rivals, and what each seed draws by lot."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    Amount,
    Chance,
    Count,
    Definition,
    Fields,
    Glyph,
    Hour,
    Name,
    Positive,
    Text,
    Tuning,
    Weight,
    ref,
)
from wildlands.content.kinds.people import Template, TemplateId
from wildlands.content.kinds.pictures import PictureId
from wildlands.content.kinds.places import Region
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import GoodId
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.content.problems import Flaw

TownId = Annotated[str, ref("town")]
QuestId = Annotated[str, ref("quest")]
BandId = Annotated[str, ref("band")]
Prose = Annotated[Text, Field(min_length=1)]


class ArmyRoute(Fields):
    """One road that the army may come by. The run is lost at its last stop."""

    name: Name
    """What the journal calls it."""
    stops: Annotated[dict[TownId, Positive], Field(min_length=1)]
    """The towns on it, in order, with how long the army takes to reach and subdue each. Unit: days."""


class WarTuning(Tuning):
    """The invasion's timetable, and how the danger rises."""

    section: ClassVar[str] = "war"

    army: Name
    """What the army is called on screen."""
    glyph: Glyph
    """How the army is drawn on the overworld."""
    side: Annotated[str, ref("faction")]
    """The faction that the army belongs to."""
    base: TownId
    """The town that the army sets off from."""
    marches: Positive
    """When the army sets off, unless it is delayed. Unit: day of the run."""
    hour: Hour
    """When the army sets off, and when towns fall. Unit: hour of the day."""
    roads: Annotated[tuple[ArmyRoute, ...], Field(min_length=1)]
    """The roads that the army may come by. Each seed draws one."""
    lost: Annotated[str, ref("ending")]
    """The ending when the army reaches its last stop."""
    known: Condition | None = None
    """After an opening, the days are not counted until this holds, the army marches, or a rumour tells of it.
    With none, they are counted from the start.
    """
    news: Text = "An army is coming."
    """What the player is told when the count of days begins."""
    warnings: tuple[Positive, ...]
    """The player is warned when this long is left. Unit: days."""
    scouting: Count
    """The party learns the army's road by coming this near to it. Unit: cells."""
    baggage: BandId
    """The band that is met in the army's cell."""
    raid_days: Count
    """What the army loses with its baggage, once between each town and the next. Unit: days."""
    raid_level: Positive
    """The level of party that the player is told is a match for the baggage guard."""
    patrols: dict[BandId, Weight]
    """The bands that are met near the army and its towns, with how likely each is."""
    patrol_range: Count
    """How near the patrols keep to the army, or to a town that it holds. Unit: cells."""
    garrison: Annotated[tuple[TemplateId, ...], Field(min_length=1)]
    """Who replace a taken town's guards, in turn."""
    markup: Annotated[float, Field(ge=1, le=10)]
    """Multiplies every price in a taken town's shops."""
    board: Text
    """What a taken town's board says, in place of contracts."""
    creep: Amount
    """How much nearer to the start every band can be met, each day. Unit: cells."""
    fade: Weight
    """A band is half as likely for each this far that it is met beyond its `from_distance`. Unit: cells."""
    pay_rise: Amount
    """The share of its first pay that a contract gains with each day of the run."""
    rivals: Count
    """How many rivals each run draws, of those with no `when`."""
    rival_chance: Chance
    """The chance in each cell of meeting a rival who is on the party's trail."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that every town on the army's way is on the overworld."""
        region = content[Region][content.tuning(CampaignTuning).region]
        drawn = set(region.towns.values())
        for index, road in enumerate(self.roads):
            for town in (self.base, *road.stops):
                if town not in drawn:
                    yield Flaw(("roads", index), f"'{town}' is not on the overworld. Draw it there, or leave it out.")


class Setback(Definition):
    """Something that halts the army, once."""

    kind: ClassVar[str] = "setback"

    name: Name
    """What the journal calls it."""
    when: Condition
    """It happens as soon as this holds."""
    days: Positive
    """How long the army halts. Unit: days."""
    hint: Text = ""
    """What the journal says of how to bring it about."""
    shown: Condition | None = None
    """The hint is given only while this holds."""


class TownShare(Fields):
    """One town's part in an ending."""

    when: Condition
    """The town is won while this holds."""
    quest: QuestId
    """The quest that wins the town. If that is over or has lapsed, and the town is not won, it is lost."""
    still: Condition | None = None
    """While this holds, the town can be won even so."""


class Obstacle(Fields):
    """Something that puts an ending out of reach."""

    when: Condition
    """The ending is shut while this holds."""
    reason: Prose
    """What the journal gives as the reason."""


class Ending(Definition):
    """A way that a run can end. The effect `ending` brings it about."""

    kind: ClassVar[str] = "ending"

    name: Name
    """What it is called on screen."""
    won: bool = True
    """It is a way to win. It then needs `quests` and a `summary`."""
    summary: Text = ""
    """What the journal says that it takes."""
    rumour: Text = ""
    """What a townsperson says of it. With this, the journal of a run that had an opening hides it at first.
    It appears once the effect `rumour` has told it, one of its `quests` is begun, or `known` holds.
    """
    known: Condition | None = None
    """It appears in the journal as soon as this holds."""
    quests: tuple[QuestId, ...] = ()
    """The quests that lead to it, in order. It is shut if one of them fails, lapses or loses its giver."""
    towns: dict[TownId, TownShare] = Field(default_factory=dict)
    """The towns that can be won for it."""
    need: Count = 0
    """How many of those towns it takes. The condition `gathered` holds once so many are won."""
    shut: tuple[Obstacle, ...] = ()
    """What else puts it out of reach."""
    text: Prose
    """What the player is told when the run ends this way."""
    picture: PictureId | None = None
    """Is shown above that."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it lists enough towns, and that the journal can show it."""
        if self.need > len(self.towns):
            yield Flaw(("need",), f"is more than the {len(self.towns)} in `towns`. Lower it, or add some.")
        if self.known and not self.rumour:
            yield Flaw(("known",), "needs a `rumour`, so that anyone who asks around can hear of it.")
        if self.won and not (self.quests and self.summary):
            yield Flaw(("quests",), "a way to win needs `quests` and a `summary`, so that the journal can show it.")


class Passage(Fields):
    """One way that a part of an epilogue can read."""

    when: Condition | None = None
    """It can be used only if this holds."""
    text: Prose
    """What the player is told."""


class Epilogue(Definition):
    """What became of a town, or of someone. It is told when a run ends."""

    kind: ClassVar[str] = "epilogue"

    name: Name
    """Its heading."""
    when: Condition | None = None
    """It is told only if this holds."""
    parts: Annotated[tuple[tuple[Passage, ...], ...], Field(min_length=1)]
    """Its parts, in order. Each is a list of passages, and gives the first of them that holds."""


class Rival(Definition):
    """Someone who comes looking for the party. The talk of their template opens each meeting.

    With their Edge spent they break, except in their last band.
    """

    kind: ClassVar[str] = "rival"

    bands: Annotated[tuple[BandId, ...], Field(min_length=1)]
    """One band for each meeting, in order. The first member of each is the rival, and needs `proper = true`."""
    from_day: Positive = 1
    """They are not met before this. Unit: day of the run."""
    when: Condition | None = None
    """They come once this holds, in any run. Rivals with none are drawn by lot."""
    returns_after: Positive = 4
    """How long they stay away after a meeting. Unit: days."""
    ended: StoryEffects = Field(default_factory=StoryEffects)
    """What happens once they are dead, or have been sent away by the effect `vanish`."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that each band is led by someone whom the run can remember."""
        for id in self.bands:
            leader = next(iter(content[Band][id].members))
            if not content[Template][leader].proper:
                yield Flaw(("bands",), f"'{leader}' comes first in '{id}', so is the rival. Give them `proper = true`.")


class Possibility(StoryEffects):
    """One way that a lot may fall. Its effects happen as the run begins, and usually `set` a flag."""

    weight: Weight = 1
    """How likely it is, against the others."""
    older_runs: bool = False
    """A save that was begun before the lot was added gets this chance. Mark the one that the story used to tell."""
    news: Text = ""
    """What the journal's page on the war says of it."""
    prices: dict[TownId, dict[GoodId, Annotated[float, Field(ge=0.5, le=2)]]] = Field(default_factory=dict)
    """For each town, what the price of each good is multiplied by for the whole run."""


class RunVariant(Definition):
    """Something that differs from one run to the next."""

    kind: ClassVar[str] = "lot"

    chances: Annotated[tuple[Possibility, ...], Field(min_length=2)]
    """The ways that it may fall. Each seed draws one."""
