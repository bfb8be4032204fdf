"""Items as the screens show them."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Armor, find_gear
from wildlands.core.impact import Protection
from wildlands.game.view.figures import Thing
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.world import World

_NOBODY = 0  # Entities are numbered from 1.


def carried_by(world: World, owner: Entity) -> list[Thing]:
    """Returns what a person or a heap holds, apart from natural weapons and armour."""
    kit = world.find(owner, Kit)
    if kit is None:
        return []
    return [
        thing_of(world.content, owner, slot, item)
        for slot, item in enumerate(kit.items)
        if not kits.is_natural(world.content, item)
    ]


def sample(content: Content, id: str) -> Thing:
    """Returns a new item of some kind, which nobody owns."""
    item = kits.make(content, find_gear(content, id))[0]
    return thing_of(content, _NOBODY, 0, item)


def replaced_by(content: Content, thing: Thing, carried: list[Thing]) -> Thing | None:
    """Returns the weapon or armour in use, out of those `carried`, that a thing would take the place of."""
    if thing.item.kind not in ("weapon", "armor"):
        return None
    in_use = [own for own in carried if own.item.equipped and own.item.kind == thing.item.kind]
    if thing.item.kind == "armor":
        covers = set(content[Armor][thing.item.id].covers)
        in_use = [own for own in in_use if covers.intersection(content[Armor][own.item.id].covers)]
    if not in_use or thing in in_use:
        return None
    return in_use[0]


def thing_of(content: Content, owner: Entity, slot: int, item: Item) -> Thing:
    """Returns an item with its name and its words, as if it were in this slot of this owner's kit."""
    stats = kits.stats(content, item)
    gear = stats.gear
    name = _armor_name(gear, stats.protection) if isinstance(gear, Armor) else gear.name
    return Thing(
        owner,
        slot,
        item,
        name,
        f"{gear.description} {gear.history}".strip(),
        gear.role,
        getattr(gear, "use", None),
        stats.rarity,
    )


def _armor_name(armor: Armor, left: Protection | None) -> str:
    """Armour that has lost any of its protection says so. The word comes first, where no list cuts it off."""
    when_new = Protection(armor.pt, armor.da)
    if left is None:
        return f"ruined {armor.name}"
    return armor.name if left == when_new else f"damaged {armor.name}"
