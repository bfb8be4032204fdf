"""The closed vocabulary that stories are written in: conditions, and effects."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag, ValidationInfo

from wildlands.content.effects.circumstances import StatusIds
from wildlands.content.fields import (
    ONE_OR_MORE,
    Count,
    Daylight,
    Fields,
    KnownIds,
    Name,
    Positive,
    Small,
    Specialisation,
    Text,
    ref,
)
from wildlands.content.kinds.gear import GearId

HERE = "here"
"""The town that the party is in. At a site it is the town nearby, and with a caravan it is the town that sent it.

On the overworld, and with prisoners, it is the nearest town.
"""
THEM = "them"
"""Whoever is being spoken to. Outside a talk it is nobody."""
WATCH = "watch"
"""The guards of this place: everyone outside the party whose `ai` has a `leash`."""
ROAD = "road"
"""The overworld."""


def _current_stage(named: str, info: ValidationInfo) -> str:
    known: KnownIds | None = info.context
    if known is None:  # The condition was built by code, not read from a file.
        return named.casefold()
    return known.renames.current_stage(named.casefold())


Label = Annotated[Name, AfterValidator(str.casefold)]
Where = Annotated[
    Annotated[tuple[Count, Count], Tag("[point]")] | Annotated[Label, Tag("[anchor]")],
    Discriminator(lambda value: "[anchor]" if isinstance(value, str) else "[point]"),
]
Flags = Annotated[tuple[Label, ...], ONE_OR_MORE]
StageNames = Annotated[tuple[Annotated[Name, AfterValidator(_current_stage)], ...], ONE_OR_MORE]
People = Annotated[tuple[Annotated[str, ref("template", also=THEM)], ...], ONE_OR_MORE]
Places = Annotated[tuple[Annotated[str, ref("town", "site")], ...], ONE_OR_MORE]
Sites = Annotated[tuple[Annotated[str, ref("site")], ...], ONE_OR_MORE]
Parties = Annotated[tuple[Annotated[str, ref("template", "faction", also=(THEM, WATCH))], ...], ONE_OR_MORE]
Standings = dict[Annotated[str, ref("town", "faction", also=HERE)], Annotated[int, Field(ge=-20, le=20)]]
Loyalties = dict[Annotated[str, ref("companion", also=THEM)], Annotated[int, Field(ge=-9, le=9)]]
Goods = dict[GearId, Positive]
Towns = Annotated[tuple[Annotated[str, ref("town")], ...], ONE_OR_MORE]
Factions = Annotated[tuple[Annotated[str, ref("faction")], ...], ONE_OR_MORE]
Secret = Literal["back_way", "patrol", "cache"]
Settlement = Literal["question", "recruit", "bolt", "ransom", "hand_over", "free"]


class Condition(Fields):
    """A question about the run, such as `when = { day = 5, has = { tin = 20 } }`. It holds if every key in it does."""

    flag: Flags = ()
    """All these flags are set."""
    since: dict[Label, Count] = Field(default_factory=dict)
    """Each flag was set at least this long ago. Unit: days."""
    stage: StageNames = ()
    """Any of these stages is the current one. Write `QUEST.STAGE`. `QUEST` alone holds while it is under way."""
    reached: StageNames = ()
    """All these stages have been reached. Write `QUEST.STAGE`. `QUEST` alone holds once it is begun."""
    dealt: Annotated[tuple[Annotated[str, ref("quest")], ...], ONE_OR_MORE] = ()
    """The seed has dealt this run any of these quests. See a quest's `optional` and `instead_of`."""
    has: Goods = Field(default_factory=dict)
    """The party carries at least so many of each."""
    wearing: Annotated[tuple[Annotated[str, ref("armor")], ...], ONE_OR_MORE] = ()
    """The hero wears any of these."""
    standing: Standings = Field(default_factory=dict)
    """The party's standing with each is at least this."""
    skill: dict[Specialisation, Positive] = Field(default_factory=dict)
    """For each specialisation, someone of the party has at least this level."""
    level: Positive | None = None
    """The hero has at least this character level."""
    background: Annotated[tuple[Annotated[str, ref("background")], ...], ONE_OR_MORE] = ()
    """The hero has any of these backgrounds."""
    party: People = ()
    """All these people are in the party."""
    dead: People = ()
    """All these people are dead. Each needs `proper = true`. It never holds for `them`."""
    beaten: People = ()
    """All these people are dead, are down, have fled or have given up. Each needs `proper = true`."""
    present: Parties = ()
    """Any of these people, or anyone of these factions, is here and standing."""
    at: Places = ()
    """The party is inside any of these places."""
    cleared: Sites = ()
    """No enemy is left at any of these sites."""
    unseen: Sites = ()
    """Nobody at these sites has ever noticed the party."""
    trespassing: Annotated[tuple[Annotated[str, ref("zone")], ...], ONE_OR_MORE] = ()
    """The hero is trespassing in any of these zones."""
    day: Positive | None = None
    """It is this day, or later. Unit: day of the run."""
    marched: bool | None = None
    """The army has marched. With `false`, it has not."""
    scouted: bool | None = None
    """The army's road is known. With `false`, it is not."""
    taken: Annotated[tuple[Annotated[str, ref("town", also=HERE)], ...], ONE_OR_MORE] = ()
    """The army holds any of these towns."""
    gathered: Annotated[str, ref("ending")] | None = None
    """This ending has as many towns as it needs."""
    ending: Annotated[tuple[Annotated[str, ref("ending")], ...], ONE_OR_MORE] = ()
    """The run has ended in any of these ways."""
    killed: Positive | None = None
    """The party has killed at least so many, beasts included."""
    round: Positive | None = None
    """This map has reached this round."""
    line: Literal["held", "lost"] | None = None
    """This site's `line` has been decided this way.

    - held: The party's side held it for long enough.
    - lost: The enemy overran it.
    """
    time: Annotated[tuple[Daylight, ...], ONE_OR_MORE] = ()
    """The light here is any of these."""
    hurt: bool | None = None
    """Someone of the party is hurt. With `false`, nobody is."""
    fighting: bool | None = None
    """There is a fight on. With `false`, there is none."""
    raining: bool | None = None
    """It is raining here. With `false`, it is not."""
    alone: bool | None = None
    """Nobody follows the hero. With `false`, someone does."""
    side: Factions = ()
    """Whoever is being spoken to is of any of these factions."""
    land: Annotated[tuple[Annotated[str, ref("land")], ...], ONE_OR_MORE] = ()
    """The party's cell of the overworld is of any of these lands."""
    near: Towns = ()
    """The nearest town is any of these. A hidden town does not count."""
    held_by: Factions = ()
    """The nearest town answers to any of these factions today."""
    army_within: Count | None = None
    """The army has marched, and is no further off than this. Unit: cells."""
    burnt: bool | None = None
    """There is a burnt farm on the party's cell, or beside it. With `false`, there is none."""
    refugees: bool | None = None
    """A column of refugees is within two cells. With `false`, none is."""
    chance: Annotated[float, Field(gt=0, lt=1)] | None = None
    """It holds by this chance. The answer is the same all day for one person, so asking again does not help."""
    unless: "Condition | None" = None
    """This other condition does not hold."""
    any: tuple["Condition", ...] = ()
    """At least one of these other conditions holds."""

    def parts(self) -> Iterator["Condition"]:
        """Yields this condition, and every one inside it."""
        yield self
        for option in self.any:
            yield from option.parts()
        if self.unless:
            yield from self.unless.parts()


class StoryEffects(Fields):
    """Things that a story makes happen.

    They are written straight into a choice, an outcome, a quest's stage, a way on from a stage, or a lot's chance.
    Those of one table happen together. `recast` comes first, `take` comes before `give`, and `crime` comes last.
    """

    take: Goods = Field(default_factory=dict)
    """Takes so many of each from the party. Money is `tin`. A choice cannot be made without what it would take."""
    hours: Annotated[float, Field(ge=0, le=240)] = 0
    """Lets time pass. Unit: hours."""
    give: Goods = Field(default_factory=dict)
    """Gives so many of each to the hero."""
    loot: Annotated[str, ref("loot")] | None = None
    """Gives the hero a draw from this table."""
    pocket: bool = False
    """Takes the speaker's prizes. If they have none, it takes the dearest thing that they are not using."""
    set: Flags = ()
    """Sets these flags. A flag is any name, and needs no entry."""
    clear: Flags = ()
    """Clears these flags."""
    standing: Standings = Field(default_factory=dict)
    """Changes the party's standing with each by this much."""
    loyalty: Loyalties = Field(default_factory=dict)
    """Changes the loyalty of each by this much, if they are in the party."""
    xp: Count = 0
    """Gives experience. Unit: XP."""
    perk: Annotated[str, ref("perk")] | None = None
    """Gives the hero this perk."""
    status: StatusIds = ()
    """Gives these statuses to whoever rolled the check, or else to the hero."""
    cure: StatusIds = ()
    """Ends these statuses, for the whole party."""
    harm: Small = 0
    """Deals a hit of this damage level to whoever rolled the check, or else to the hero. Unit: DL."""
    rest: Literal["bed", "doctor"] | None = None
    """Rests the party.

    - bed: They spend a night in a bed.
    - doctor: The town's doctor treats them, for `tuning.society.treatment_hours`.
    """
    overhaul: bool = False
    """Makes new whatever the party wields or wears."""
    reveal: Places = ()
    """Puts these sites and hidden towns on the overworld."""
    survey: bool = False
    """Reveals every `surveyed` site and the army's road. For ten days it also shows all caravans and lairs."""
    scout: bool = False
    """Reveals the army's road and its timetable."""
    rumour: bool = False
    """Tells the player something true about the Oasis."""
    secret: Secret | None = None
    """Tells something true that an insider would know. A choice is not offered if it has no such secret to tell.
    Any other effect then tells of the patrols.

    - back_way: The back way of this floor, or else of the nearest delve or guarded site that has not been entered.
    - patrol: Where every enemy on this map is. With none, nearby lairs, and for some days no band surprises the party.
    - cache: Something that is buried two cells away. See `tuning.prisoners`.
    """
    guide: Small = 0
    """For this long, the party travels faster and is never surprised. Unit: days."""
    chart: bool = False
    """Shows the whole of this map, every enemy on it, and the back way of a generated floor."""
    back_way: Sites = ()
    """Tells of the back way into these generated sites. It is marked on the party's chart there."""
    open: bool = False
    """Opens the fixture that is being worked."""
    unlock: bool = False
    """Opens every locked door on this map."""
    ground: dict[Annotated[str, ref("tile")], Annotated[str, ref("tile")]] = Field(default_factory=dict)
    """Every tile of each kind on this map becomes the other, as when water rises. The new one must not be solid."""
    noise: Small = 0
    """Makes a sound where the hero stands, which carries this far. Unit: tiles."""
    recast: bool = False
    """Makes people come and go at once, by their `when`. The flags in this table's `set` count as already set."""
    join: People = ()
    """These people follow the hero. Only companions take orders."""
    leave: People = ()
    """These people stop following the hero."""
    vanish: Parties = ()
    """These people, and everyone here of these factions, go away for good."""
    truce: Parties = ()
    """These people, and everyone here of these factions, stop being enemies."""
    provoke: Parties = ()
    """These people, and everyone here of these factions, attack the party."""
    prisoners: Settlement | None = None
    """Deals with the prisoner who is being spoken to, and with the others of their side.

    - question: They count as questioned, so that no choice with this is offered again.
    - recruit: The speaker alone follows the hero, for `tuning.prisoners.service_days`.
    - bolt: The speaker alone runs off, with their gear.
    - ransom: They go, leaving their gear, and their faction pays for each.
    - hand_over: They go, leaving their gear, and the party gets a bounty for each.
    - free: They go, leaving their gear.
    """
    fight: Annotated[tuple[Annotated[str, ref("band")], ...], ONE_OR_MORE] = ()
    """Ends the talk, and brings on one of these bands. List the weakest first.
    It is the last whose `from_distance` lets it be met here today, or else the first.
    """
    surprise: bool = False
    """The band of `fight` is in its camp, and has not noticed the party."""
    stage: StageNames = ()
    """Enters each stage, written `QUEST.STAGE`. No stage is entered twice, or once its quest is over.
    A stage of a quest that the run was not dealt is passed over.
    """
    clue: dict[Annotated[str, ref("quest")], Annotated[Text, Field(min_length=1)]] = Field(default_factory=dict)
    """Writes a clue on each quest's page of the journal, where it stays."""
    crime: Small = 0
    """What it costs if someone sees it. After a failed check, the listener always knows. Unit: standing."""
    shop: Annotated[str, ref("shop")] | None = None
    """Opens this shop."""
    gamble: Annotated[str, ref("gambler")] | None = None
    """Sits the hero down to poker dice with this gambler."""
    work: bool = False
    """Offers this town's contracts."""
    escort: bool = False
    """Takes on the escort of the caravan that is here."""
    note: Text = ""
    """Writes this line in the log."""
    go: Annotated[str, ref("town", "site", also=ROAD)] | None = None
    """Takes the party straight there."""
    arrive: Where | None = None
    """The `[x, y]` or the anchor that `go` leads to. With none, it is where that map was last left, or else its `@`."""
    ending: Annotated[str, ref("ending")] | None = None
    """Ends the run this way."""

    @property
    def gains(self) -> bool:
        """Whether doing it twice would be worth more than doing it once."""
        changes = (*self.standing.values(), *self.loyalty.values())
        wins_favour = any(amount > 0 for amount in changes)
        return bool(self.give or self.loot or self.pocket or self.xp or wins_favour)

    @property
    def costs(self) -> bool:
        """Whether the party gives up or risks anything by it."""
        return bool(self.take or self.hours or self.harm or self.noise or self.crime)
