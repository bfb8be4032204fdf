"""Things that can be carried: weapons, ammunition, armour and supplies, and the loot tables that draw them.

`base.py` has the fields that all four share. `weapons.py` is the best example of a model. `parts.py` has the makes and
traits that set one item apart from another, and `stats.py` works out the figures of an item that has them.
"""

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear.armor import Armor
from wildlands.content.kinds.gear.base import Gear, GearId, GearKind
from wildlands.content.kinds.gear.loot import Loot
from wildlands.content.kinds.gear.parts import Make, Trait
from wildlands.content.kinds.gear.stats import GEAR_KINDS, Build, ItemStats, Rarity, item_stats
from wildlands.content.kinds.gear.supplies import Supply, Use
from wildlands.content.kinds.gear.weapons import GUN_STATS, Ammo, Caliber, Mode, Weapon

__all__ = [
    "GEAR_KINDS",
    "GUN_STATS",
    "Ammo",
    "Armor",
    "Build",
    "Caliber",
    "Gear",
    "GearId",
    "GearKind",
    "ItemStats",
    "Loot",
    "Make",
    "Mode",
    "Rarity",
    "Supply",
    "Trait",
    "Use",
    "Weapon",
    "find_gear",
    "item_stats",
]


def find_gear(content: Content, id: str) -> Gear:
    """Looks an id up among all four kinds of gear. Raises `KeyError` if none has it."""
    for model in GEAR_KINDS.values():
        if id in content[model]:
            return content[model][id]
    raise KeyError(id)
