"""What a run remembers, as plain structs that go into a save as they are.

`Campaign` is the root, so start in `root`. It has one part for each subject, and each part has a module here.
The rules that change a part are in the package of the same subject: `campaign.story` changes `Story`, and so on.

A field's name is its key in the save. Renaming one needs a migration, and a new one needs a default.
"""

from wildlands.campaign.state.calendar import DAY, HOUR
from wildlands.campaign.state.commerce import Caravan, Commerce, Contract, Economy, Lair, Visit
from wildlands.campaign.state.party import Party, Record, Tie
from wildlands.campaign.state.places import (
    Delve,
    FloorNotes,
    GeneratedPlace,
    Layout,
    Location,
    Meeting,
    Places,
    floor_id,
    split_floor_id,
    wilds_cell,
    wilds_id,
)
from wildlands.campaign.state.roadside import Cache, FightDue, FormerPrisoner, Roadside
from wildlands.campaign.state.root import Campaign
from wildlands.campaign.state.story import Conversation, Crime, Fate, PokerTable, Progress, Story
from wildlands.campaign.state.war import RivalState, War

__all__ = [
    "DAY",
    "HOUR",
    "Cache",
    "Campaign",
    "Caravan",
    "Commerce",
    "Contract",
    "Conversation",
    "Crime",
    "Delve",
    "Economy",
    "Fate",
    "FightDue",
    "FloorNotes",
    "FormerPrisoner",
    "GeneratedPlace",
    "Lair",
    "Layout",
    "Location",
    "Meeting",
    "Party",
    "Places",
    "PokerTable",
    "Progress",
    "Record",
    "RivalState",
    "Roadside",
    "Story",
    "Tie",
    "Visit",
    "War",
    "floor_id",
    "split_floor_id",
    "wilds_cell",
    "wilds_id",
]
