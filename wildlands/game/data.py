"""Opens the shipped data, with mods laid over it, for every installed ruleset."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from wildlands.content.catalog import Content, Schema
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.clouds import CloudKind
from wildlands.content.effects.phases import Phase
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.conversion import Conversion, Squad
from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Loot, Make, Supply, Trait, Weapon
from wildlands.content.kinds.gear.smiths import GearTuning, Smith
from wildlands.content.kinds.generated.delves import DelveTuning
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.party import PartyTuning
from wildlands.content.kinds.generated.pieces import Piece
from wildlands.content.kinds.generated.rooms import Room
from wildlands.content.kinds.growth import Perk, Ploy, Recipe, Skill
from wildlands.content.kinds.maps import Fixture, Map, Tile
from wildlands.content.kinds.people import Archetype, Background, Companion, Doctrine, Physique, Playbook, Template
from wildlands.content.kinds.pictures import Picture
from wildlands.content.kinds.places import Cast, Land, Opening, Region, Site, Town, Zone
from wildlands.content.kinds.roadside import PrisonerTuning, RoadEvent, RoadTuning, Sight, UnrestTuning
from wildlands.content.kinds.sides import Band, Faction, Names
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.trade import Gambler, Good, Market, Shop
from wildlands.content.kinds.tuning import (
    AiTuning,
    CampaignTuning,
    EconomyTuning,
    FieldTuning,
    FireTuning,
    GrowthTuning,
    MoraleTuning,
    SceneryTuning,
    SocietyTuning,
)
from wildlands.content.kinds.tuning.treasure import TreasureTuning
from wildlands.content.kinds.war import Ending, Epilogue, Rival, RunVariant, Setback, WarTuning
from wildlands.content.loading.cache import load_or_build
from wildlands.content.loading.loader import Loader
from wildlands.content.locations import DATA, PACKAGE
from wildlands.rulesets import installed

_GEAR = (Caliber, Ammo, Weapon, Armor, Supply, Make, Trait, Smith, Loot)
_PEOPLE = (School, Technique, Physique, Archetype, Doctrine, Names, Faction, Template, Background, Band, Playbook)
_EFFECTS = (Status, CloudKind, Ability, Phase)
_SKIRMISH = (Conversion, Squad)
_PLACES = (Tile, Fixture, Map, Land, Town, Site, Zone, Cast, Region, Opening, Picture)
_GENERATED = (Generator, Room, Piece, Garrison)
_STORY = (Skill, Perk, Ploy, Recipe, Companion, Shop, Gambler, Good, Market, Talk, Quest)
_ROAD = (RoadEvent, Sight)
_WAR = (Setback, Ending, Epilogue, Rival, RunVariant)


@cache
def schema() -> Schema:
    """Returns every kind of entry and tuning that data files may hold: the game's own, and each ruleset's."""
    rulesets = installed().values()
    return Schema(
        kinds=(
            *_GEAR,
            *_PEOPLE,
            *_EFFECTS,
            *_PLACES,
            *_GENERATED,
            *_STORY,
            *_ROAD,
            *_WAR,
            *_SKIRMISH,
            *(kind for rules in rulesets for kind in rules.kinds),
        ),
        tunings=(
            FieldTuning,
            FireTuning,
            SceneryTuning,
            MoraleTuning,
            AiTuning,
            CampaignTuning,
            GrowthTuning,
            SocietyTuning,
            EconomyTuning,
            GearTuning,
            WarTuning,
            UnrestTuning,
            RoadTuning,
            PrisonerTuning,
            PartyTuning,
            DelveTuning,
            TreasureTuning,
            *(tuning for rules in rulesets for tuning in rules.tunings),
        ),
        actors={rules.id: rules.role for rules in rulesets},
    )


@cache
def _shipped() -> Loader:
    return Loader.of(schema(), DATA)


def forget() -> None:
    """Makes the next load read the shipped files again. Call it when they have changed."""
    _shipped.cache_clear()


def loader(mods: Sequence[Path] = ()) -> Loader:
    """Returns a loader of the shipped data with the mods laid over it, in order."""
    return _shipped().under(mods)


def content(mods: Sequence[Path] = ()) -> Content:
    """Returns the same as `loader(mods).content()`. With no mods it is quicker, because it comes from a cache."""
    if mods:
        return loader(mods).content()
    return load_or_build((DATA, PACKAGE), lambda: loader().content())
