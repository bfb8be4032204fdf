"""Warnings of gear that a story asks for, and that nothing supplies."""

from collections.abc import Iterable, Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.checks.plot import Finding
from wildlands.content.fields import Fields
from wildlands.content.kinds.gear import Ammo, Loot, Weapon
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.pieces import all_dressings
from wildlands.content.kinds.generated.rooms import Room
from wildlands.content.kinds.growth import Ploy, Recipe
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.trade import Good, Shop
from wildlands.content.kinds.tuning import EconomyTuning, SocietyTuning
from wildlands.content.problems import Flaw, KeyPath


def review(content: Content) -> Iterator[Finding]:
    """Yields a warning for each place that asks for such gear."""
    supplied = _supplied(content)
    for entry, path, ids in _asked_for(content):
        for id in ids:
            if id not in supplied:
                message = f"nothing supplies '{id}'. Put it in a `give`, a `pack`, a shop or some loot."
                yield entry, Flaw(path, message, warning=True)


def _asked_for(content: Content) -> Iterator[tuple[Fields, KeyPath, Iterable[str]]]:
    for entry, path, piece in plot.pieces(content):
        if isinstance(piece, StoryEffects):
            yield entry, (*path, "take"), piece.take
        else:
            for part in piece.parts():
                yield entry, path, (*part.has, *part.wearing)
    for recipe in content[Recipe].values():
        yield recipe, ("take",), recipe.take
    for ploy in content[Ploy].values():
        yield ploy, ("take",), ploy.take
    for fixture in content[Fixture].values():
        if fixture.key:
            yield fixture, ("key",), [fixture.key]


def _supplied(content: Content) -> set[str]:
    """Returns all that a run can give the party, or put where it can be taken."""
    gear = _given_or_sold(content) | _found(content) | _carried(content)
    # A gun comes with rounds.
    calibers = {weapon.caliber for weapon in content[Weapon].values() if weapon.id in gear}
    return gear | {ammo.id for ammo in content[Ammo].values() if ammo.caliber in calibers}


def _given_or_sold(content: Content) -> set[str]:
    society = content.tuning(SocietyTuning)
    economy = content.tuning(EconomyTuning)
    gear = {society.money, society.scrap, economy.stolen_cargo, economy.packet, *content[Good]}
    for effect in plot.all_effects(content):
        gear.update(effect.give)
    for recipe in content[Recipe].values():
        gear.update(recipe.give)
    for shop in content[Shop].values():
        gear.update(shop.stock)
        for shelf in shop.extra:
            gear.update(shelf.stock)
    return gear


def _found(content: Content) -> set[str]:
    gear: set[str] = set()
    loot_in_use = {effect.loot for effect in plot.all_effects(content)}
    loot_in_use.update(band.loot for band in content[Band].values())
    for map in content[Map].values():
        loot_in_use.update(map.caches.values())
    loot_in_use.update(room.loot for room in content[Room].values())
    for generator in content[Generator].values():
        loot_in_use.update(generator.rewards, [generator.prize])
        gear.update(filter(None, (content[Fixture][id].key for id in generator.locks)))
    for dressing in all_dressings(content):
        loot_in_use.update(dressing.caches.values())
        gear.update(dressing.things.values())
    for fixture in content[Fixture].values():
        gear.update(fixture.holds)
        loot_in_use.add(fixture.loot)
    for loot in content[Loot].values():
        if loot.id in loot_in_use:
            gear.update(loot.always, loot.treasures)
            gear.update(find.item for find in loot.finds)
    return gear


def _carried(content: Content) -> set[str]:
    people = plot.placed(content)
    people.update(background.template for background in content[Background].values())
    for faction in content[Faction].values():
        people.update(faction.veterans)
    gear: set[str] = set()
    for template in content[Template].values():
        if template.id in people:
            gear.update(template.gear_ids(), template.treasures)
    return gear
