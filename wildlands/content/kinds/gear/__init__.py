"""Things that can be carried: weapons, ammunition, armour and supplies, and the loot tables that draw them.

`base.py` has the fields that all four share. `weapons.py` is the best example of a model.
"""

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear.armor import Armor
from wildlands.content.kinds.gear.base import Gear, GearId, GearKind
from wildlands.content.kinds.gear.loot import Loot
from wildlands.content.kinds.gear.supplies import Supply, Use
from wildlands.content.kinds.gear.weapons import GUN_STATS, Ammo, Caliber, Mode, Weapon

__all__ = [
    "GEAR_KINDS",
    "GUN_STATS",
    "Ammo",
    "Armor",
    "Caliber",
    "Gear",
    "GearId",
    "GearKind",
    "Loot",
    "Mode",
    "Supply",
    "Use",
    "Weapon",
    "find_gear",
]

GEAR_KINDS: dict[str, type[Gear]] = {model.kind: model for model in (Weapon, Ammo, Armor, Supply)}


def find_gear(content: Content, id: str) -> Gear:
    """Looks an id up among all four kinds of gear. Raises `KeyError` if none has it."""
    for model in GEAR_KINDS.values():
        if id in content[model]:
            return content[model][id]
    raise KeyError(id)
