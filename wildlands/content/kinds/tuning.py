"""Tunable numbers that hold under every ruleset. The files in data/rules say what each one means."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    Amount,
    Chance,
    Count,
    Fields,
    Name,
    Positive,
    Shift,
    Small,
    Span,
    Text,
    Tuning,
    Weight,
    ref,
)
from wildlands.content.kinds.maps import MapId, TileId, needs_arrival
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.problems import Flaw

Hour = Annotated[int, Field(ge=0, le=23)]


class FieldTuning(Tuning):
    section: ClassVar[str] = "field"
    floor: TileId
    rubble: TileId
    round_seconds: Positive
    round_points: Positive
    plain_view: Count
    tiles_per_die: Positive
    front_dice: Shift
    flank_dice: Shift
    rear_dice: Shift
    wary_dice: Shift
    stance_dice: tuple[Shift, Shift, Shift]
    tracking_rounds: Small
    memory_rounds: Positive
    uneasy_rounds: Small
    shout: Count
    sound_blur: Positive
    suspicion: Chance
    body_view: Count
    near: Count
    near_dice: Shift
    dusk_dice: Shift
    dark_dice: Shift
    dark_view: Count
    rain_dice: Shift
    rain_noise: Chance
    sleep_dice: Shift
    door_noise: Count
    shout_noise: Count
    least_reaction: Chance


class MoraleTuning(Tuning):
    section: ClassVar[str] = "morale"
    stress_per_die: Positive
    breaks_at: Positive
    rallies_at: Count
    recovery: Count
    shot_at: Count
    flanked: Count
    wounded: Count
    friend_down: Count
    beaten: Count
    suppressed: Count


class AiTuning(Tuning):
    section: ClassVar[str] = "ai"
    next_turn: Amount
    approach: Amount
    impatience: Amount
    step: Amount
    least_harm: Chance
    wander_chance: Chance
    hold: Amount
    flank: Amount
    errand: Amount


class CampaignTuning(Tuning):
    section: ClassVar[str] = "campaign"
    region: Annotated[str, ref("region")]
    opening: MapId
    prologue: Text
    side: Annotated[str, ref("faction")]
    start_hour: Hour
    wild_size: tuple[Annotated[int, Field(ge=32, le=512)], Annotated[int, Field(ge=32, le=512)]]
    band_distance: Span
    occupied: Amount
    rest_hours: Positive
    camp_danger: Amount
    tracking_need: Positive
    guide_saves: Annotated[float, Field(ge=0, le=0.1)]
    daylight: tuple[Hour, Hour]
    routine: tuple[Hour, Hour, Hour]
    night_pace: Amount
    rain_pace: Amount
    guided_pace: Amount
    rain_hours: tuple[Hour, Hour]
    rain_chance: tuple[Chance, Chance]
    start_date: Count
    wet_season: Span
    sleep_chance: Chance
    campfire: Count
    opening_xp: Count
    begins: StoryEffects

    def audit(self, content: Content) -> Iterator[Flaw]:
        yield from needs_arrival(content, "opening", self.opening)


class GrowthTuning(Tuning):
    section: ClassVar[str] = "growth"
    start_points: Count
    level_points: Count
    level_cap: Positive
    first_level_xp: Positive
    more_xp: Count
    levels_per_perk: Positive
    town_xp: Count
    mastery_levels: tuple[Positive, Positive, Positive]
    lesson_hours: Positive


class SocietyTuning(Tuning):
    section: ClassVar[str] = "society"
    money: Annotated[str, ref("supply")]
    scrap: Annotated[str, ref("supply")]
    outlaws: Annotated[str, ref("faction")]
    bystanders: Annotated[str, ref("faction")]
    talk_range: Positive
    talk_ap: Positive
    partial: StoryEffects
    most_companions: Count
    quits_at: Shift
    bed_doctor: Count
    treatment_hours: Positive
    sells_for: Chance
    per_negotiation: Annotated[float, Field(ge=0, le=0.05)]
    per_standing: Annotated[float, Field(ge=0, le=0.02)]
    wanted_at: Shift
    murder: Positive
    restock_days: Positive
    unstocked: Chance
    wanderer_loses: Chance


class Work(Fields):
    """One kind of contract. Its words may use {town}, {goal}, {subject} and {pay}."""

    name: Name
    words: Text
    pay: Count
    pay_per_cell: Count
    xp: Count
    days: Positive

    def audit(self, content: Content) -> Iterator[Flaw]:
        if odd := set(re.findall(r"\{(.*?)\}", self.words)) - {"town", "goal", "subject", "pay"}:
            yield Flaw(("words",), f"{{{min(odd)}}} means nothing. Use {{town}}, {{goal}}, {{subject}} or {{pay}}.")


class Contracts(Fields):
    escort: Work
    bounty: Work
    recovery: Work
    smuggling: Work


class EconomyTuning(Tuning):
    section: ClassVar[str] = "economy"
    days_in_store: Positive
    elasticity: Amount
    prices: tuple[Weight, Weight]
    gear_prices: tuple[Weight, Weight]
    load_margin: Annotated[float, Field(ge=0.15, le=0.9)]
    head_start: Count
    caravan_pace: Weight
    worth_sending: Chance
    caravan_band: Annotated[str, ref("band")]
    cart: Annotated[str, ref("fixture")]
    most_loot: Positive
    caravan_sight: Count
    lair_chance: Chance
    most_lairs: Count
    lair_days: Positive
    lair_takes: Chance
    news_from: Annotated[int, Field(ge=3, le=20)]
    news_days: Positive
    survivors_cost: Count
    stolen_cargo: Annotated[str, ref("supply")]
    packet: Annotated[str, ref("supply")]
    most_contracts: Count
    work_range: Positive
    escort_danger: Amount
    escort_pace: Weight
    board_words: tuple[Text, Text, Text]
    contracts: Contracts

    def audit(self, content: Content) -> Iterator[Flaw]:
        for kind in Contracts.model_fields:
            for flaw in getattr(self.contracts, kind).audit(content):
                yield Flaw(("contracts", kind, *flaw.path), flaw.message)
