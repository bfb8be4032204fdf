"""The one place where an item's figures are worked out, from its model, make, traits, attachments and condition.

The result holds an ordinary `Weapon` or `Armor` whose fields have been changed. So the rules read an item's magazine or
its protection in the same way, whatever has been done to it.
"""

from functools import lru_cache
from math import fsum
from typing import Literal, NamedTuple, TypeAlias

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear.armor import Armor
from wildlands.content.kinds.gear.base import Gear
from wildlands.content.kinds.gear.parts import MOST_TRAITS, Make, Trait
from wildlands.content.kinds.gear.supplies import Supply
from wildlands.content.kinds.gear.weapons import Ammo, Caliber, Weapon
from wildlands.core.impact import NEW_CONDITION, Protection, worn

GEAR_KINDS: dict[str, type[Gear]] = {model.kind: model for model in (Weapon, Ammo, Armor, Supply)}

AnyPart: TypeAlias = Make | Trait | Supply
Rarity = Literal["shoddy", "plain", "odd", "good", "fine", "rare", "unique"]

_DL_THAT_KICKS = 2  # over what the gun was made for
_MOST_SHRINKING = 2  # times fewer rounds, after rechambering
_RARITY_BY_MERIT: tuple[Rarity, ...] = ("odd", "good", "fine", "rare")


class Build(NamedTuple):
    """All that lasts of an item, by id. It is a plain value, so it can be the key of a cache."""

    kind: str
    id: str
    make: str = ""
    traits: tuple[str, ...] = ()
    fittings: tuple[str, ...] = ()
    caliber: str = ""  # that it has been rechambered for

    def entries(self) -> tuple[tuple[str, str], ...]:
        """The kind and the id of its model, and of each of its parts."""
        found = [(self.kind, self.id)]
        if self.make:
            found.append(("make", self.make))
        found += [("trait", id) for id in self.traits]
        found += [("supply", id) for id in self.fittings]
        return tuple(found)


class ItemStats(NamedTuple):
    """One item, summed up."""

    gear: Gear  # with its parts worked into its fields. Its price leaves out attachments, which are sold apart
    parts: tuple[AnyPart, ...]  # its make, traits and attachments
    rarity: Rarity
    condition: int

    @property
    def worth(self) -> float:
        """The list price of one, in this condition."""
        return self.gear.price * self.condition / NEW_CONDITION

    @property
    def protection(self) -> Protection | None:
        """What armour still gives. It is None once it is ruined, and for anything but armour."""
        if not isinstance(self.gear, Armor):
            return None
        return worn(Protection(self.gear.pt, self.gear.da), self.condition, self.gear.wear_rate)


@lru_cache(maxsize=4096)
def item_stats(content: Content, build: Build, condition: int = NEW_CONDITION) -> ItemStats:
    """Works out an item's figures. `sim.kit.stats` asks this of an `Item`."""
    model = content[GEAR_KINDS[build.kind]][build.id]
    make = [content[Make][build.make]] if build.make else []
    traits = [content[Trait][id] for id in build.traits]
    fittings = [content[Supply][id] for id in build.fittings]
    parts: tuple[AnyPart, ...] = (*make, *traits, *fittings)
    rarity = _rarity(model, make, traits)
    if not isinstance(model, Weapon | Armor) or not (parts or build.caliber):
        return ItemStats(model, (), rarity, condition)

    gear = model
    if build.caliber and isinstance(gear, Weapon):
        gear = _rechambered(content, gear, build.caliber)
    for part in parts:
        gear = part.all_changes.applied_to(gear)
    totals = {
        "name": model.name if rarity in ("plain", "unique") else f"{rarity} {model.name}",
        "weight": gear.weight + fsum(fitting.weight for fitting in fittings),
        "price": gear.price + fsum(trait.price for trait in traits) if model.price else 0,
    }
    return ItemStats(gear.model_copy(update=totals), parts, rarity, condition)


def weapon_of(content: Content, build: Build) -> Weapon:
    """The figures of a build that is known to be a weapon."""
    weapon = item_stats(content, build).gear
    assert isinstance(weapon, Weapon)
    return weapon


def _rarity(model: Gear, make: list[Make], traits: list[Trait]) -> Rarity:
    if model.unique:
        return "unique"
    flaws = sum(1 for trait in traits if trait.tone == "bad")
    merit = sum(each.grade for each in make) + (len(traits) - flaws) - flaws
    if merit < 0:
        return "shoddy"
    if not merit and not traits:
        return "plain"
    return _RARITY_BY_MERIT[min(merit, len(_RARITY_BY_MERIT) - 1)]


def _rechambered(content: Content, gun: Weapon, caliber: str) -> Weapon:
    """A gun that fires a stronger round than it was made for holds fewer, wears faster, and may kick off its aim."""
    old, new = content[Caliber][gun.caliber or caliber], content[Caliber][caliber]
    strain = max(1.0, (new.pl + new.dl) / max(1, old.pl + old.dl))
    kicks = new.dl - old.dl >= _DL_THAT_KICKS
    changed = {
        "caliber": caliber,
        "magazine": max(1, round((gun.magazine or 1) / min(strain, _MOST_SHRINKING))),
        "wear": gun.wear * strain,
        "accuracy": gun.accuracy - 1 if kicks else gun.accuracy,
    }
    return gun.model_copy(update=changed)


def with_part(build: Build, part: AnyPart) -> Build:
    """The same build with a make, or with one more trait or attachment."""
    if isinstance(part, Make):
        return build._replace(make=part.id)
    if isinstance(part, Trait):
        return build._replace(traits=(*build.traits, part.id))
    return build._replace(fittings=(*build.fittings, part.id))


def without_part(build: Build, part: AnyPart) -> Build:
    """The same build without its make, or with one trait or attachment fewer."""
    if isinstance(part, Make):
        return build._replace(make="")
    if isinstance(part, Trait):
        return build._replace(traits=tuple(id for id in build.traits if id != part.id))
    return build._replace(fittings=tuple(id for id in build.fittings if id != part.id))


def objection(content: Content, build: Build, part: AnyPart, *, already_on: bool = False) -> str | None:
    """Why a make, a trait or an attachment cannot be added to a build. It is None if it can.

    One that is `already_on` need not make any difference, as a scope does not on a gun with a better one built in.
    """
    stats = item_stats(content, build)
    gear = stats.gear
    is_a_part = not isinstance(part, Supply) or part.place is not None
    if not (is_a_part and isinstance(gear, Weapon | Armor) and part.is_made_for(gear)):
        return f"It does not fit the {gear.name}."
    if rival := in_the_way(stats, part):
        return f"The {gear.name} already has the {rival.name.lower()}."
    if isinstance(part, Trait) and len(build.traits) >= MOST_TRAITS:
        return f"The {gear.name} has no room for another trait."
    if not (already_on or part.suits(gear)):
        return f"It would do nothing for the {gear.name}."
    return None


def in_the_way(stats: ItemStats, part: AnyPart) -> AnyPart | None:
    """The part of an item that has the place which this one would take."""
    for other in stats.parts:
        if type(other) is not type(part):
            continue
        if isinstance(other, Make) or isinstance(part, Make):
            return other
        if other.id == part.id or (part.place and other.place == part.place):
            return other
    return None
