"""The closed vocabulary that stories are written in: conditions, and effects."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from wildlands.content.fields import ONE_OR_MORE, Count, Fields, Known, Name, Positive, Small, Specialisation, Text, ref
from wildlands.content.kinds.gear import GearId

HERE = "here"  # in a table of standings, the town that the party is in
THEM = "them"  # in a list of people, whoever is being spoken to
WATCH = "watch"  # and the guards of this place
ROAD = "road"  # as somewhere to go, the overworld


def _current_stage(named: str, info: ValidationInfo) -> str:
    known: Known | None = info.context  # there is none for a condition that code has built
    return known.renames.current_stage(named.casefold()) if known else named.casefold()


Words = Annotated[tuple[Annotated[Name, AfterValidator(str.casefold)], ...], ONE_OR_MORE]
StageNames = Annotated[tuple[Annotated[Name, AfterValidator(_current_stage)], ...], ONE_OR_MORE]
People = Annotated[tuple[Annotated[str, ref("template", also=THEM)], ...], ONE_OR_MORE]
Places = Annotated[tuple[Annotated[str, ref("town", "site")], ...], ONE_OR_MORE]
Sites = Annotated[tuple[Annotated[str, ref("site")], ...], ONE_OR_MORE]
Parties = Annotated[tuple[Annotated[str, ref("template", "faction", also=(THEM, WATCH))], ...], ONE_OR_MORE]
Standings = dict[Annotated[str, ref("town", "faction", also=HERE)], Annotated[int, Field(ge=-20, le=20)]]
Goods = dict[GearId, Positive]


class Condition(Fields):
    """Holds if everything in it does."""

    flag: Words = Field((), description="All these flags are set")
    since: dict[Annotated[Name, AfterValidator(str.casefold)], Count] = Field(
        default_factory=dict, description="Each flag was set at least that many days ago"
    )
    stage: StageNames = Field(
        (), description="Any of these is current: `QUEST.STAGE`, or `QUEST` while it is under way"
    )
    reached: StageNames = Field((), description="All these stages have been reached. `QUEST` alone means begun")
    has: Goods = Field(default_factory=dict, description="The party has at least so many of each")
    wearing: Annotated[tuple[Annotated[str, ref("armor")], ...], ONE_OR_MORE] = Field(
        (), description="The hero has on any of this armour"
    )
    standing: Standings = Field(default_factory=dict, description="At least this, with each town or faction, or `here`")
    skill: dict[Specialisation, Positive] = Field(
        default_factory=dict, description="Someone of the party has at least this level"
    )
    level: Positive | None = Field(None, description="The hero has at least this level")
    background: Annotated[tuple[Annotated[str, ref("background")], ...], ONE_OR_MORE] = Field(
        (), description="The hero has any of these"
    )
    party: People = Field((), description="All these are in the party. `them` is the speaker")
    dead: People = Field((), description="All these are dead. They need `proper` names")
    beaten: People = Field((), description="All these are dead, down, fled or have given up. They need `proper` names")
    present: Parties = Field((), description="Any of these people or factions, or the `watch`, is here and standing")
    at: Places = Field((), description="The party is in any of these")
    cleared: Sites = Field((), description="No enemy is left at these")
    unseen: Sites = Field((), description="Nobody at these has ever noticed the party")
    trespassing: Annotated[tuple[Annotated[str, ref("zone")], ...], ONE_OR_MORE] = Field(
        (), description="The hero is in any of these"
    )
    day: Positive | None = Field(None, description="It is this day, or later")
    marched: bool | None = Field(None, description="The army has marched")
    scouted: bool | None = Field(None, description="The army's road is known")
    taken: Annotated[tuple[Annotated[str, ref("town", also=HERE)], ...], ONE_OR_MORE] = Field(
        (), description="The army holds any of these, or `here`"
    )
    gathered: Annotated[str, ref("ending")] | None = Field(None, description="This ending has the towns that it needs")
    ending: Annotated[tuple[Annotated[str, ref("ending")], ...], ONE_OR_MORE] = Field(
        (), description="The run has ended in any of these"
    )
    killed: Positive | None = Field(None, description="The party has killed at least so many, beasts included")
    round: Positive | None = Field(None, description="This map has reached this round")
    line: Literal["held", "lost"] | None = Field(None, description="This map's line has been held, or lost")
    time: Annotated[tuple[Literal["day", "dusk", "night"], ...], ONE_OR_MORE] = Field(
        (), description="It is any of these times"
    )
    hurt: bool | None = Field(None, description="Someone of the party is hurt")
    fighting: bool | None = Field(None, description="There is a fight on")
    chance: Annotated[float, Field(gt=0, lt=1)] | None = Field(
        None, description="For this share of people, on any one day"
    )
    unless: "Condition | None" = Field(None, description="This condition fails")
    any: tuple["Condition", ...] = Field((), description="At least one of these conditions holds")

    def parts(self) -> Iterator[tuple["Condition", bool]]:
        """This and every condition inside it, each with whether it is sure to be required."""
        yield self, True
        for inner in (*self.any, *filter(None, [self.unless])):
            yield from ((part, False) for part, _ in inner.parts())


class StoryEffects(Fields):
    """Things that happen, in the order of these fields."""

    take: Goods = Field(default_factory=dict, description="Takes these from the party. Money is `tin`")
    hours: Annotated[float, Field(ge=0, le=240)] = Field(0, description="Time passes")
    give: Goods = Field(default_factory=dict, description="Gives these to the hero")
    loot: Annotated[str, ref("loot")] | None = Field(None, description="Gives a draw from this")
    pocket: bool = Field(False, description="Takes the speaker's prizes, or else their dearest loose item")
    set: Words = Field((), description="Sets these flags")
    clear: Words = Field((), description="Clears these flags")
    standing: Standings = Field(
        default_factory=dict, description="Changes standing with each town or faction, or `here`"
    )
    loyalty: dict[Annotated[str, ref("companion", also=THEM)], Annotated[int, Field(ge=-9, le=9)]] = Field(
        default_factory=dict, description="Changes each companion's loyalty"
    )
    xp: Count = Field(0, description="Experience")
    perk: Annotated[str, ref("perk")] | None = Field(None, description="The hero gains it")
    harm: Small = Field(0, description="Whoever rolled the check, or else the hero, takes a hit of this DL")
    rest: Literal["bed", "doctor"] | None = Field(None, description="A night in a bed, or with the town's doctor")
    overhaul: bool = Field(False, description="Makes new whatever the party wields or wears")
    reveal: Places = Field((), description="Puts these sites and hidden towns on the overworld")
    survey: bool = Field(
        False, description="Reveals `surveyed` sites, the army's road, and for ten days all caravans and lairs"
    )
    scout: bool = Field(False, description="Reveals the army's road and timetable")
    rumour: bool = Field(False, description="Tells something true")
    guide: Small = Field(0, description="For so many days the party is faster, and never surprised")
    chart: bool = Field(False, description="Shows this map, and everyone on it")
    open: bool = Field(False, description="Opens this fixture")
    unlock: bool = Field(False, description="Opens every locked door here")
    noise: Small = Field(0, description="A sound that carries so many tiles")
    recast: bool = Field(
        False, description="People come and go at once by their `when`, which sees this effect's `set`"
    )
    join: People = Field((), description="These follow the hero. Only companions take orders")
    leave: People = Field((), description="These stop following")
    vanish: Parties = Field((), description="These people or factions, or the `watch`, go away for good")
    truce: Parties = Field((), description="These stop being enemies")
    provoke: Parties = Field((), description="These attack")
    stage: StageNames = Field(
        (), description="Enters each `QUEST.STAGE`. None is entered twice, or once its quest is over"
    )
    crime: Small = Field(0, description="If seen, costs this much standing. After a failed check the listener knows")
    shop: Annotated[str, ref("shop")] | None = Field(None, description="Opens it")
    gamble: Annotated[str, ref("gambler")] | None = Field(None, description="Sits down to poker dice")
    work: bool = Field(False, description="Offers this town's contracts")
    escort: bool = Field(False, description="Takes on the caravan that is here")
    note: Text = Field("", description="A line for the log")
    go: Annotated[str, ref("town", "site", also=ROAD)] | None = Field(
        None, description="Straight to this town or site, or to the `road`"
    )
    arrive: tuple[Count, Count] | None = Field(
        None, description="Where `go` leads: by default where it was last left, or its `@`"
    )
    ending: Annotated[str, ref("ending")] | None = Field(None, description="The run ends so")

    @property
    def gains(self) -> bool:
        """Whether doing it twice would be worth more than doing it once."""
        raised = any(amount > 0 for amount in (*self.standing.values(), *self.loyalty.values()))
        return bool(self.give or self.loot or self.pocket or self.xp or raised)

    @property
    def costs(self) -> bool:
        return bool(self.take or self.hours or self.harm or self.noise or self.crime)
