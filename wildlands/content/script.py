"""The closed vocabulary that stories are written in: conditions, and effects."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from wildlands.content.fields import ONE_OR_MORE, Count, Fields, Name, Positive, Small, Specialisation, Text, ref
from wildlands.content.gear import GearId

HERE = "here"  # in a table of standings, the town that the party is in
THEM = "them"  # in a list of people, whoever is being spoken to
WATCH = "watch"  # and the guards of this place
ROAD = "road"  # as somewhere to go, the overworld

Words = Annotated[tuple[Annotated[Name, AfterValidator(str.casefold)], ...], ONE_OR_MORE]
People = Annotated[tuple[Annotated[str, ref("template", also=THEM)], ...], ONE_OR_MORE]
Places = Annotated[tuple[Annotated[str, ref("town", "site")], ...], ONE_OR_MORE]
Sites = Annotated[tuple[Annotated[str, ref("site")], ...], ONE_OR_MORE]
Parties = Annotated[tuple[Annotated[str, ref("template", "faction", also=(THEM, WATCH))], ...], ONE_OR_MORE]
Standings = dict[Annotated[str, ref("town", "faction", also=HERE)], Annotated[int, Field(ge=-20, le=20)]]
Goods = dict[GearId, Positive]


class When(Fields):
    """Holds if everything in it does."""

    flag: Words = ()
    since: dict[Annotated[Name, AfterValidator(str.casefold)], Count] = Field(default_factory=dict)  # days, by flag
    stage: Words = ()  # any one of them: QUEST.STAGE, or QUEST while it is under way
    reached: Words = ()  # all of them, now or earlier
    has: Goods = Field(default_factory=dict)
    wearing: Annotated[tuple[Annotated[str, ref("armor")], ...], ONE_OR_MORE] = ()
    standing: Standings = Field(default_factory=dict)
    skill: dict[Specialisation, Positive] = Field(default_factory=dict)
    level: Positive | None = None
    background: Annotated[tuple[Annotated[str, ref("background")], ...], ONE_OR_MORE] = ()
    party: People = ()
    dead: People = ()
    beaten: People = ()
    at: Places = ()
    cleared: Sites = ()
    unseen: Sites = ()
    trespassing: Annotated[tuple[Annotated[str, ref("zone")], ...], ONE_OR_MORE] = ()
    day: Positive | None = None
    marched: bool | None = None
    scouted: bool | None = None
    taken: Annotated[tuple[Annotated[str, ref("town", also=HERE)], ...], ONE_OR_MORE] = ()  # any one of them
    gathered: Annotated[str, ref("ending")] | None = None
    ending: Annotated[tuple[Annotated[str, ref("ending")], ...], ONE_OR_MORE] = ()
    killed: Positive | None = None
    round: Positive | None = None
    line: Literal["held", "lost"] | None = None
    time: Annotated[tuple[Literal["day", "dusk", "night"], ...], ONE_OR_MORE] = ()
    hurt: bool | None = None
    fighting: bool | None = None
    chance: Annotated[float, Field(gt=0, lt=1)] | None = None
    unless: "When | None" = None
    any: tuple["When", ...] = ()

    def parts(self) -> Iterator[tuple["When", bool]]:
        """This and every condition inside it, each with whether it is sure to be required."""
        yield self, True
        for inner in (*self.any, *filter(None, [self.unless])):
            yield from ((part, False) for part, _ in inner.parts())


class Then(Fields):
    """Things that happen, in the order of these fields."""

    take: Goods = Field(default_factory=dict)
    hours: Annotated[float, Field(ge=0, le=240)] = 0
    give: Goods = Field(default_factory=dict)
    loot: Annotated[str, ref("loot")] | None = None
    pocket: bool = False
    set: Words = ()
    clear: Words = ()
    standing: Standings = Field(default_factory=dict)
    loyalty: dict[Annotated[str, ref("companion", also=THEM)], Annotated[int, Field(ge=-9, le=9)]] = Field(
        default_factory=dict
    )
    xp: Count = 0
    perk: Annotated[str, ref("perk")] | None = None
    harm: Small = 0
    rest: Literal["bed", "doctor"] | None = None
    overhaul: bool = False
    reveal: Places = ()
    survey: bool = False
    scout: bool = False
    rumour: bool = False
    guide: Small = 0  # days
    chart: bool = False
    open: bool = False
    unlock: bool = False
    noise: Small = 0
    recast: bool = False
    join: People = ()
    leave: People = ()
    vanish: Parties = ()
    truce: Parties = ()
    provoke: Parties = ()
    stage: Words = ()
    crime: Small = 0
    shop: Annotated[str, ref("shop")] | None = None
    gamble: Annotated[str, ref("gambler")] | None = None
    work: bool = False
    escort: bool = False
    note: Text = ""
    go: Annotated[str, ref("town", "site", also=ROAD)] | None = None
    arrive: tuple[Count, Count] | None = None
    ending: Annotated[str, ref("ending")] | None = None

    @property
    def gains(self) -> bool:
        """Whether doing it twice would be worth more than doing it once."""
        raised = any(amount > 0 for amount in (*self.standing.values(), *self.loyalty.values()))
        return bool(self.give or self.loot or self.pocket or self.xp or raised)

    @property
    def costs(self) -> bool:
        return bool(self.take or self.hours or self.harm or self.noise or self.crime)
