"""What happens between places: road events, passing sights, prisoners, and the signs of the war."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Chance,
    Count,
    Definition,
    Fields,
    Name,
    Positive,
    Tuning,
    Weight,
    ref,
)
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.story import END, START, Choice, Dialogue, Node, Outcome
from wildlands.content.kinds.trade import GoodId
from wildlands.content.kinds.war import Prose
from wildlands.content.problems import Flaw, KeyPath

BLANK = re.compile(r"\{(\w+)\}")
"""A word in braces, which the game fills in."""

Parting = Literal["freed", "ransomed", "handed_over", "recruited", "left"]
FactionId = Annotated[str, ref("faction")]
LootId = Annotated[str, ref("loot")]

# These need someone to act on, or a map to happen on.
_NOT_ON_THE_ROAD = (
    *("pocket", "crime", "gamble", "work", "escort", "join", "truce", "provoke", "prisoners"),
    *("chart", "open", "unlock", "ground", "noise", "recast"),
)


def _is_always_offered(choice: Choice) -> bool:
    can_be_used_up = choice.is_spent_by_use and choice.goto not in (None, END)
    return not (choice.when or choice.take or can_be_used_up) and choice.secret in (None, "patrol")


class SparedPerson(Fields):
    """A former prisoner whom an event is about."""

    how: Annotated[tuple[Parting, ...], Field(min_length=1), ONE_OR_MORE]
    """They parted from the party in any of these ways.

    - freed: They were let go.
    - ransomed: Their own side bought them back.
    - handed_over: They were given to a town.
    - recruited: They served their time with the party.
    - left: They bolted, or the party walked away from them.
    """
    side: Annotated[tuple[FactionId, ...], ONE_OR_MORE] = ()
    """They were of any of these factions. With none, any will do."""
    days: Positive = 2
    """It was at least this long ago. Unit: days."""


class RoadEvent(Dialogue):
    """Something that is met on the overworld, once in a run, and must be answered.

    An outcome with no `goto` ends it. In any `text`, `{town}` is the nearest town, which is also `here`.
    """

    kind: ClassVar[str] = "road_event"

    name: Name
    """Its heading."""
    when: Condition | None = None
    """It can be met only while this holds. With `since`, it is a sequel, which can come when no band would have."""
    weight: Weight = 1
    """How likely it is, against the others that could be met."""
    spared: SparedPerson | None = None
    """It is a sequel about such a person. `{name}` is their name, and `{place}` is where they gave up.
    They lead any band that it brings, and do not turn up again.
    """
    won: StoryEffects | None = None
    """What happens once a band that it has brought is beaten."""

    @property
    def is_sequel(self) -> bool:
        """Whether it follows from something that the party did some days ago."""
        return self.spared is not None or bool(self.when and self.when.since)

    def audit_way_out(self, node: Node) -> Iterator[Flaw]:
        """Nobody can walk away from an event, so each node needs an answer that is always there."""
        if not any(map(_is_always_offered, node.choices)):
            yield Flaw(("choices",), "needs one choice with no `when`, no `take`, and no `secret` that can run out.")

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks it as a talk is checked, and that all of it can be told and done on the overworld."""
        yield from super().audit(content)
        if not self.text:
            yield Flaw(("text",), "is missing. Say what the party meets.")
        yield from self._audit_blanks(("text",), self.text)
        for name, node in self.nodes.items():
            yield from self._audit_blanks(("nodes", name, "text"), node.text)
        for _, path, choice in self.every_choice():
            for flaw in self._audit_choice(choice):
                yield flaw.under(path)

    def _audit_choice(self, choice: Choice) -> Iterator[Flaw]:
        if choice.check and choice.check.against:
            yield Flaw(("check", "against"), "on the road there is nobody to roll against. Raise `need` instead.")
        if BLANK.search(choice.say):
            yield Flaw(("say",), "words in braces are filled in only in a `text`.")
        outcomes: dict[KeyPath, Outcome] = {(): choice}
        for key, outcome in choice.outcomes.items():
            outcomes[key,] = outcome
        for path, outcome in outcomes.items():
            yield from self._audit_blanks((*path, "text"), outcome.text)
            for key in sorted(outcome.model_fields_set.intersection(_NOT_ON_THE_ROAD)):
                yield Flaw((*path, key), "needs a map with people on it, and a road event has none.")
        for result in choice.outcomes.values() or [choice]:
            ends = (result.goto or choice.goto) in (None, END, START)
            if ends and not (result.text or choice.text):
                yield Flaw(("text",), "is missing. Say what comes of this choice.")

    def _audit_blanks(self, path: KeyPath, text: str) -> Iterator[Flaw]:
        known = ["town", "name", "place"] if self.spared else ["town"]
        for word in BLANK.findall(text):
            if word not in known:
                yield Flaw(path, f"nothing fills in {{{word}}}. Use {{town}}, or with `spared` {{name}} or {{place}}.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that do nothing here."""
        yield from ignored(self, ["locked"], "in a road event, which must always be answered")
        outcomes = [outcome for _, _, choice in self.every_choice() for outcome in (choice, *choice.outcomes.values())]
        if not any(outcome.fight for outcome in outcomes):
            yield from ignored(self, ["won"], "without a `fight`")


class Sight(Definition):
    """Something that is seen from the road, once in a run. It is a line in the log, and does not stop the party."""

    kind: ClassVar[str] = "sight"

    when: Condition | None = None
    """It can be seen only while this holds."""
    text: Prose
    """What the player is told. `{town}` is the nearest town."""


class RoadTuning(Tuning):
    """How often road events and sights come."""

    section: ClassVar[str] = "road"

    in_place_of_bands: Chance
    """The chance that an event takes the place of a band that a journey would have met."""
    sequel_chance: Chance
    """The chance in each cell of meeting a sequel that is due."""
    first_events: Count
    """How many events a run can have met on its first day."""
    events_a_day: Amount
    """How many more it can have met with each day after that."""
    event_gap: Count
    """The least time between two events. Unit: hours."""
    xp: Count
    """The reward for seeing an event through without a fight. Unit: XP."""
    partial: StoryEffects
    """What a narrow pass costs in an event, if its choice has no `partial`."""
    sight_chance: Chance
    """The chance of a sight, in a cell where nothing else happens."""
    sight_gap: Count
    """The least time between two sights. Unit: hours."""


class PrisonerTuning(Tuning):
    """What prisoners are worth, and what they know."""

    section: ClassVar[str] = "prisoners"

    ransom: dict[FactionId, Positive]
    """What each faction pays for each of its people. One that is not listed pays nothing. Unit: tin."""
    bounty: Count
    """What a town pays for each prisoner. Unit: tin."""
    service_days: Positive
    """How long a recruit follows the hero. Unit: days."""
    caches: dict[FactionId, LootId]
    """What is in a cache that one of each faction gives away."""
    other_cache: LootId
    """What is in any other cache."""
    most_caches: Count
    """How many caches a run can be told of."""
    warned_days: Positive
    """How long no band surprises a party that has been told where the patrols go. Unit: days."""


class UnrestTuning(Tuning):
    """How the war shows in the country and in the markets, before the army comes and after."""

    section: ClassVar[str] = "unrest"

    prices: dict[GoodId, Annotated[float, Field(ge=-0.9, le=2)]]
    """The share that the war adds to the price of each good, at its worst.
    Half of it builds up everywhere while the army musters. The rest comes as the army draws near.
    """
    reach: Positive
    """How far from a marching army, or a town that it holds, the second half begins. Unit: cells."""
    farmland: tuple[Annotated[str, ref("land")], ...]
    """A cell of these lands has a farm, if it is beside a road."""
    first_burnt: Count
    """How many farms are burnt as a run begins."""
    burnt_a_day: Amount
    """How many more burn each day. Those nearer the army's base tend to go first."""
    sacked: Count
    """Every farm this near to a taken town is burnt. Unit: cells."""
    refugee_gaps: tuple[Positive, Positive]
    """The time between two columns of refugees, `[before, after]` the army marches. Unit: hours."""
    refugee_pace: Positive
    """How long a column takes over a cell. Unit: hours."""
