"""Looking into a kit, and moving items in and out of one."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import (
    GEAR_KINDS,
    Ammo,
    Armor,
    Build,
    Caliber,
    Gear,
    ItemStats,
    Loot,
    Supply,
    Use,
    Weapon,
    find_gear,
    item_stats,
)
from wildlands.core.dice import Dice
from wildlands.sim.components import Item, Kit

_STACKING = ("ammo", "supply")
_ROUNDS_WEIGHED = 100  # a calibre's weight is that of so many rounds


def stats(content: Content, item: Item) -> ItemStats:
    """An item's figures, from its model, make, traits, attachments and condition."""
    return item_stats(content, item.build, item.condition)


def definition(content: Content, item: Item) -> Gear:
    """The entry that an item is an instance of, with the item's own parts worked into its fields."""
    if item.traits or item.fittings or item.make or item.caliber:
        return item_stats(content, item.build).gear
    return content[GEAR_KINDS[item.kind]][item.id]


def weapon(content: Content, item: Item) -> Weapon:
    """The `definition` of an item that is known to be a weapon."""
    return cast(Weapon, definition(content, item))


def armor(content: Content, item: Item) -> Armor:
    """The `definition` of an item that is known to be armour."""
    return cast(Armor, definition(content, item))


def room_in(content: Content, gun: Item) -> int:
    """How many more rounds a gun would hold."""
    return max(0, (weapon(content, gun).magazine or 0) - len(gun.rounds))


def is_natural(content: Content, item: Item) -> bool:
    """Whether an item is part of its owner, as fangs and hides are."""
    gear = definition(content, item)
    return isinstance(gear, Weapon | Armor) and gear.natural


def weight(content: Content, item: Item) -> float:
    """The kilograms of a whole stack, with any fittings."""
    gear = definition(content, item)
    if isinstance(gear, Ammo):
        return content[Caliber][gear.caliber].weight / _ROUNDS_WEIGHED * item.count
    return gear.weight * item.count


def is_mounted(content: Content, item: Item) -> bool:
    """Whether an item is a gun that is fixed to the ground."""
    return item.kind == "weapon" and content[Weapon][item.id].mounted


def supplies(content: Content, kit: Kit, *uses: Use) -> list[tuple[int, Supply]]:
    """The supplies with these uses, each with its place in the kit."""
    held = ((slot, content[Supply][item.id]) for slot, item in enumerate(kit.items) if item.kind == "supply")
    return [(slot, supply) for slot, supply in held if supply.use in uses]


def prizes(content: Content, kit: Kit) -> list[Item]:
    """The items that a quest may need."""
    return [kit.items[slot] for slot, _ in supplies(content, kit, "prize")]


def wake_relic(content: Content, kit: Kit, id: str) -> None:
    """Wakes a relic that is in the kit. Nobody can bear two awake, so any other goes to sleep."""
    for slot, relic in supplies(content, kit, "relic"):
        kit.items[slot].equipped = relic.id == id


def count(kit: Kit, id: str) -> int:
    """How many of a thing the kit holds."""
    return sum(item.count for item in kit.items if item.id == id)


def stock(content: Content, kit: Kit, goods: Mapping[str, int]) -> Kit:
    """Adds so many new items of each id, and returns the kit."""
    for id, number in goods.items():
        for item in make(content, find_gear(content, id), number):
            add(kit, item)
    return kit


def wielded(kit: Kit) -> Item | None:
    """The weapon in hand, if there is one."""
    for item in kit.items:
        if item.equipped and item.kind == "weapon":
            return item
    return None


def worn(kit: Kit) -> list[Item]:
    """The armour that is being worn."""
    return [item for item in kit.items if item.equipped and item.kind == "armor"]


def fitting_ammo(content: Content, kit: Kit, gun: Item) -> list[Item]:
    """The stacks of ammunition that fit this gun."""
    caliber = weapon(content, gun).caliber
    return [item for item in kit.items if item.kind == "ammo" and content[Ammo][item.id].caliber == caliber]


def add(kit: Kit, item: Item) -> None:
    """Puts an item in. Ammunition and supplies join a stack of their own kind."""
    if item.kind in _STACKING:
        for held in kit.items:
            if (held.kind, held.id) == (item.kind, item.id):
                held.count += item.count
                return
    kit.items.append(item)


def remove(kit: Kit, item: Item, count: int | None = None) -> Item:
    """Takes out an item, or part of a stack."""
    if count is not None and count < item.count:
        item.count -= count
        return replace(item, count=count, rounds=[], fittings=[], equipped=False)
    kit.items[:] = [held for held in kit.items if held is not item]  # by identity: two guns can be equal
    item.equipped = item.set_up = False
    return item


def make(content: Content, gear: Gear, count: int = 1, load: str | None = None) -> list[Item]:
    """New items. A gun comes loaded, with this load or its calibre's first."""
    if gear.kind in _STACKING:
        return [Item(gear.kind, gear.id, count)] if count else []
    return [built(content, Build(gear.kind, gear.id), load) for _ in range(count)]


def built(content: Content, build: Build, load: str | None = None) -> Item:
    """A new weapon or piece of armour with these parts. A gun comes loaded, as from `make`."""
    item = Item(build.kind, build.id)
    rebuild(item, build)
    gear = definition(content, item)
    if isinstance(gear, Weapon) and gear.caliber and gear.magazine:
        load = load or content[Caliber][gear.caliber].loads(content)[0].id
        item.rounds = [load] * gear.magazine
    return item


def rebuild(item: Item, build: Build) -> None:
    """Gives an item these parts. For one that may have rounds in it, use `systems.gear.alter`."""
    item.make = build.make
    item.traits = build.traits
    item.fittings = list(build.fittings)
    item.caliber = build.caliber


def draw_loot(content: Content, loot: Loot, dice: Dice) -> Kit:
    """A new kit, with what the table always gives and some of its finds."""
    certain = {id: dice.between(*span) for id, span in loot.always.items()}
    kit = stock(content, Kit(), certain)
    weights = {index: find.weight for index, find in enumerate(loot.finds)}
    for _ in range(dice.between(*loot.draws)):
        find = loot.finds[dice.weighted(weights)]
        stock(content, kit, {find.item: dice.between(*find.count)})
    return kit
