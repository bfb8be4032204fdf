"""The campaign's numbers: travel, growth and society."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Amount, Chance, Count, Hour, Positive, Shift, Span, Text, Tuning, ref
from wildlands.content.kinds.maps import MapId, audit_arrival
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.problems import Flaw

MapSide = Annotated[int, Field(ge=32, le=512)]


class CampaignTuning(Tuning):
    """How a run begins, and travel, weather and the wilds."""

    section: ClassVar[str] = "campaign"

    region: Annotated[str, ref("region")]
    """The overworld that a run is played on."""
    opening: MapId
    """The map that a run begins on. It needs an `@`."""
    prologue: Text
    """What the player is told as a run begins, unless their background has a prologue of its own."""
    side: Annotated[str, ref("faction")]
    """The player's faction."""
    start_hour: Hour
    """When a run begins. Unit: hour of the day."""
    wild_size: tuple[MapSide, MapSide]
    """The `[width, height]` of a generated battlefield. Unit: tiles."""
    band_distance: Span
    """How far a band's camp is from where the party arrives, as `[least, most]`. Unit: tiles."""
    band_growth: Count
    """For how many companions, at most, a band gains its `per_companion`."""
    occupied: Amount
    """Multiplies a land's `danger`, for a cell that the player chooses to enter."""
    rest_hours: Positive
    """How long a rest lasts. Unit: hours."""
    camp_danger: Amount
    """Multiplies a land's `danger`, to give the chance that a rest in the wilds is disturbed."""
    tracking_need: Positive
    """What Outdoorsman needs, to read a band's signs before it finds the party. Unit: successes."""
    guide_saves: Annotated[float, Field(ge=0, le=0.1)]
    """The share of travelling time that is saved by each level of Outdoorsman above 1."""
    daylight: tuple[Hour, Hour]
    """When day `[begins, ends]`. Dusk is the hour on either side. Unit: hour of the day."""
    routine: tuple[Hour, Hour, Hour]
    """When townspeople `[go to work, gather, go to bed]`. Unit: hour of the day."""
    night_pace: Amount
    """Multiplies the time that a cell takes at night."""
    rain_pace: Amount
    """Multiplies the time that a cell takes in rain."""
    guided_pace: Amount
    """Multiplies the time that a cell takes with a guide."""
    rain_hours: tuple[Hour, Hour]
    """When rain `[begins, ends]`, on a day that has any. Unit: hour of the day."""
    rain_chance: tuple[Chance, Chance]
    """The chance of rain each day, in the `[dry, wet]` season."""
    start_date: Count
    """When in the year a run begins. Unit: day of the year."""
    wet_season: Span
    """The `[first, last]` day of the wet season. Unit: day of the year."""
    sleep_chance: Chance
    """The chance that each member of a band is asleep at night. One always keeps watch."""
    campfire: Count
    """The radius that a campfire lights. Unit: tiles."""
    opening_xp: Count
    """The reward for coming through the opening. Unit: XP."""
    begins: StoryEffects
    """What happens as a run begins."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that the hero has somewhere to stand on the opening map."""
        yield from audit_arrival(content, "opening", self.opening)


class GrowthTuning(Tuning):
    """Experience, levels and lessons."""

    section: ClassVar[str] = "growth"

    start_points: Count
    """What a new hero has in all. Their background has spent most of it. Unit: development points."""
    level_points: Count
    """What each level brings. Comprehension adds or takes up to 5. Unit: development points."""
    level_cap: Positive
    """The highest character level."""
    first_level_xp: Positive
    """What it takes to reach level 2. Unit: XP."""
    more_xp: Count
    """How much more each level takes than the one before. Unit: XP."""
    levels_per_perk: Positive
    """A perk is chosen at each level that is a multiple of this."""
    perks_offered: Positive
    """How many perks are drawn to choose from. A new character's first is chosen from all."""
    stat_levels: tuple[Positive, Positive, Positive]
    """The character level from which a stat can be raised to `[8, 9, 10]`. Each rank of mastery in it takes 1 off."""
    town_xp: Count
    """The reward for first setting foot in a town. Unit: XP."""
    mastery_levels: tuple[Positive, Positive, Positive]
    """The level in a stat that a teacher asks of a pupil, for mastery `[1, 2, 3]`."""
    lesson_hours: Positive
    """How long a lesson takes. Unit: hours."""


class SocietyTuning(Tuning):
    """Talk, companions, shops and standing."""

    section: ClassVar[str] = "society"

    money: Annotated[str, ref("supply")]
    """The supply that is money."""
    scrap: Annotated[str, ref("supply")]
    """The supply that gear is broken into."""
    outlaws: Annotated[str, ref("faction")]
    """The faction that someone joins when they are provoked into a fight."""
    bystanders: Annotated[str, ref("faction")]
    """The faction that someone joins when they are talked out of a fight."""
    talk_range: Positive
    """How near the hero must be to talk. Unit: tiles."""
    talk_ap: Positive
    """What it costs to work a lock or a terminal in a fight. Unit: AP."""
    partial: StoryEffects
    """What a narrow pass costs, if its choice has no `partial`."""
    most_companions: Count
    """How many companions the party can hold."""
    quits_at: Shift
    """A companion leaves when their loyalty falls to this."""
    companions_dealt: Count
    """How many of the companions who have `towns` a run is dealt."""
    fond_at: Shift
    """The company of a friend raises a companion's loyalty no higher than this."""
    bond_days: Positive
    """How often the company that a companion keeps changes their loyalty. Unit: days."""
    confides_after: Count
    """How long after joining a companion tells of their own quest. Unit: days."""
    road_remark_hours: Positive
    """The least time between two remarks on the overworld. Unit: hours."""
    remark_minutes: Positive
    """The least time between two remarks in a fight, or between two at peace. Unit: minutes."""
    remark_chance: Chance
    """The chance that a wound, a kill or a piece of news draws a remark."""
    bed_doctor: Count
    """A bed heals as a doctor of this level would."""
    treatment_hours: Positive
    """How long a doctor's treatment takes. Unit: hours."""
    sells_for: Chance
    """The share of an item's price that a shop pays for it, before favour."""
    per_negotiation: Annotated[float, Field(ge=0, le=0.05)]
    """The favour from each level of Negotiation. Favour comes off what the party pays. Half goes on what it gets."""
    per_standing: Annotated[float, Field(ge=0, le=0.02)]
    """The favour from each point of standing."""
    wanted_at: Shift
    """A town's guards stop the party at the gate at this, or below it. Unit: standing."""
    vandalism: Count
    """The standing that is lost by being seen to break something in a town."""
    wounding: Count
    """The standing that is lost by hurting a townsperson with a blast, or with a shot at a tile."""
    murder: Positive
    """What a murder costs, if it is seen. Unit: standing."""
    restock_days: Positive
    """How often shops restock. Unit: days."""
    unstocked: Chance
    """The share of each shop's weapons and armour that a seed leaves off its shelves."""
    wanderer_loses: Chance
    """The share of their money that a hero in Wanderer mode loses, in place of dying."""
