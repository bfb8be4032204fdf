"""Giving someone a piece of gear, ready for use, in place of what they had."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Armor, Gear, Supply, Weapon
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit

_SPARE_MAGAZINES = 2


def outfit(content: Content, kit: Kit, gear: Gear) -> list[Item]:
    """Puts new gear to use in a kit, and returns the items that were added. What it replaces is gone."""
    match gear:
        case Weapon():
            added = _rearm(content, kit, gear)
        case Armor():
            added = _dress(content, kit, gear)
        case Ammo():
            _load(content, kit, gear)
            added = []
        case _:
            added = kits.make(content, gear)
    for item in added:
        kits.add(kit, item)
    if isinstance(gear, Supply) and gear.use == "relic":
        kits.wake_relic(content, kit, gear.id)
    return added


def with_spare_rounds(content: Content, gear: Gear) -> list[Item]:
    """One new item. If it is a gun, its spare rounds follow it."""
    [item] = kits.make(content, gear)
    if not item.rounds:
        return [item]
    return [item, *kits.make(content, content[Ammo][item.rounds[0]], _SPARE_MAGAZINES * len(item.rounds))]


def _rearm(content: Content, kit: Kit, weapon: Weapon) -> list[Item]:
    if old := kits.wielded(kit):
        for item in (*kits.fitting_ammo(content, kit, old), old):
            kits.remove(kit, item)
    added = with_spare_rounds(content, weapon)
    added[0].equipped = True
    return added


def _dress(content: Content, kit: Kit, armor: Armor) -> list[Item]:
    for old in kits.worn(kit):
        if set(kits.armor(content, old).covers) & set(armor.covers):
            kits.remove(kit, old)
    [piece] = kits.make(content, armor)
    piece.equipped = True
    return [piece]


def _load(content: Content, kit: Kit, load: Ammo) -> None:
    """A load that does not fit their gun is of no use to them, and is left out."""
    gun = kits.wielded(kit)
    if gun and kits.weapon(content, gun).caliber == load.caliber:
        [rounds] = kits.make(content, load, max(1, len(gun.rounds)))
        gun.rounds = [rounds.id] * rounds.count
