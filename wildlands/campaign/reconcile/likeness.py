"""What a save remembers of each entry, so that a stand-in can be found after the entry has been removed."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from wildlands.campaign.treasure.dealing import is_one_of_a_kind
from wildlands.content.catalog import Content
from wildlands.content.fields import Definition
from wildlands.content.kinds.gear import GEAR_KINDS, Ammo, Armor, Supply, Weapon
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Archetype, Physique
from wildlands.content.kinds.story import Quest
from wildlands.content.renames import STAGE

UNIQUE = ""  # the sort of a thing that nothing else can replace


class Likeness(Struct, frozen=True, array_like=True):
    """A stand-in must be of the same `sort`. It should share as many `traits` as it can, and cost about as much."""

    name: str
    sort: str
    traits: tuple[str, ...] = ()
    price: float = 0


Likenesses = dict[str, dict[str, Likeness]]  # by kind and id


def _weapon(weapon: Weapon) -> Likeness:
    if weapon.natural:
        sort = "natural"
    elif weapon.mounted:
        sort = "mounted"
    else:
        sort = "gun" if weapon.caliber else "hand"
    return Likeness(weapon.name, sort, (weapon.stat, weapon.caliber or ""), weapon.price)


def _ammo(ammo: Ammo) -> Likeness:
    return Likeness(ammo.name, ammo.caliber, (), ammo.price)


def _armor(armor: Armor) -> Likeness:
    sort = "natural" if armor.natural else min(armor.covers, key=lambda part: (part != "torso", part))
    return Likeness(armor.name, sort, (*armor.covers, *armor.uniform), armor.price)


def _supply(supply: Supply) -> Likeness:
    if supply.use in ("prize", "stuff", "unknown"):
        return Likeness(supply.name, UNIQUE, (), supply.price)
    effects = [effect for effect in ("fragments", "shock", "smoke", "light") if getattr(supply, effect)]
    return Likeness(supply.name, " ".join((supply.use, *supply.aids)), tuple(effects), supply.price)


def _tile(tile: Tile) -> Likeness:
    if tile.opens_to:
        sort = "door"
    elif tile.solid:
        sort = "solid"
    else:
        sort = "open"
    traits = [f"{field} {getattr(tile, field)}" for field in ("opaque", "cover", "slow", "conceals", "light")]
    return Likeness(tile.name, sort, tuple(traits))


def _archetype(ai: Archetype) -> Likeness:
    habits = (f"guard {ai.leash is not None}", f"wanders {ai.wanders > 0}", *ai.suits)
    return Likeness(ai.id, f"acts {ai.acts}, talks {ai.surrenders}", habits)


def _physique(body: Physique) -> Likeness:
    return Likeness(body.id, f"machine {body.machine}, rooted {body.rooted}", (body.left_hand.name,))


_DESCRIBERS: dict[type[Definition], Callable[[Any], Likeness]] = {
    Weapon: _weapon,
    Ammo: _ammo,
    Armor: _armor,
    Supply: _supply,
    Tile: _tile,
    Archetype: _archetype,
    Physique: _physique,
}


@lru_cache(maxsize=4)
def describe(content: Content) -> Likenesses:
    """The likeness of every entry that may need a stand-in."""
    found = {
        kind.kind: {id: describer(entry) for id, entry in content[kind].items()}
        for kind, describer in _DESCRIBERS.items()
    }
    for kind in GEAR_KINDS.values():
        for gear in filter(is_one_of_a_kind, content[kind].values()):
            found[kind.kind][gear.id] = Likeness(gear.name, UNIQUE, (), gear.price)
    found[STAGE] = {
        f"{quest.id}.{label}": Likeness("", stage.end or "open")
        for quest in content[Quest].values()
        for label, stage in quest.stages.items()
    }
    return found


def most_like(old: Likeness, candidates: Mapping[str, Likeness]) -> str | None:
    """The id of the best stand-in, or None if nothing is of the same sort."""
    if old.sort == UNIQUE:
        return None

    def difference(id: str) -> tuple[int, float]:
        new = candidates[id]
        return len(set(old.traits) ^ set(new.traits)), abs(old.price - new.price)

    same_sort = [id for id, candidate in candidates.items() if candidate.sort == old.sort]
    return min(same_sort, key=difference, default=None)
