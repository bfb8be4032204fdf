"""Carries the items in a kit over to today's data."""

from wildlands.campaign.reconcile.likeness import Likeness
from wildlands.campaign.reconcile.translation import Kind, Translation
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import GEAR_KINDS, Ammo, Caliber, Make, Supply, Trait, Weapon
from wildlands.content.kinds.gear.stats import objection
from wildlands.content.kinds.tuning import SocietyTuning
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit


def translate_kit(translation: Translation, kit: Kit) -> None:
    """Every item is renamed, replaced by a similar one, or paid for."""
    old_items = kit.items
    kit.items = []
    for item in old_items:
        for result in _translate_item(translation, item):
            kits.add(kit, result)


def _translate_item(translation: Translation, item: Item) -> list[Item]:
    """What the item becomes: usually itself, followed by whatever no longer fits in it or on it."""
    rounds, fittings = item.rounds, item.fittings
    id = _todays_id(translation, item)
    item.rounds, item.fittings = [], []
    if id is None:
        results = _refund(translation, item)
    else:
        item.id = id
        _translate_parts(translation, item)
        results = [item]
    for fitting_id in fittings:
        for fitting in _translate_item(translation, Item("supply", fitting_id)):
            if id and _fits_on(translation.content, fitting, item):
                item.fittings.append(fitting.id)
            else:
                results.append(fitting)
    for load in rounds:
        for cartridge in _translate_item(translation, Item("ammo", load)):
            if id and _fits_in(translation.content, cartridge, item):
                item.rounds.append(cartridge.id)
            else:
                results.append(cartridge)
    return results


def _translate_parts(translation: Translation, item: Item) -> None:
    """A make, a trait or a calibre that is gone is dropped, and the player is told."""
    old_parts: list[tuple[Kind, str]] = [(Make, item.make), (Caliber, item.caliber)]
    old_parts += [(Trait, id) for id in item.traits]
    for kind, old_id in old_parts:
        if old_id and not translation.id(old_id, kind):
            name = translation.name_of(old_id, kind)
            translation.note(f"The game no longer has the {kind.kind} '{name}'. Gear that had it goes without.")
    item.make = translation.id(item.make, Make) or ""
    item.traits = tuple(translation.ids(item.traits, Trait))
    caliber = translation.id(item.caliber, Caliber)
    is_a_gun = item.kind == "weapon" and translation.content[Weapon][item.id].caliber
    can_be_loaded = caliber and translation.content[Caliber][caliber].loads(translation.content)
    item.caliber = caliber if caliber and is_a_gun and can_be_loaded else ""


def _fits_in(content: Content, cartridge: Item, gun: Item) -> bool:
    if cartridge.kind != "ammo" or gun.kind != "weapon":
        return False
    return content[Ammo][cartridge.id].caliber == kits.weapon(content, gun).caliber and kits.room_in(content, gun) > 0


def _fits_on(content: Content, fitting: Item, host: Item) -> bool:
    return objection(content, host.build, content[Supply][fitting.id], already_on=True) is None


def _todays_id(translation: Translation, item: Item) -> str | None:
    kind = GEAR_KINDS[item.kind]
    if renamed := translation.id(item.id, kind):
        return renamed
    stand_in = translation.id_or_stand_in(item.id, kind, _guess(translation, item))
    if stand_in:
        old_name = translation.name_of(item.id, kind)
        new_name = translation.content[kind][stand_in].name
        translation.note(f"The game no longer has the {old_name}. The {new_name} takes its place.")
    return stand_in


def _guess(translation: Translation, item: Item) -> Likeness | None:
    """A format 1 save has no likeness of a mod's weapon. The rounds in it still tell its calibre."""
    if item.kind != "weapon":
        return None
    load = translation.id(item.rounds[0], Ammo) if item.rounds else None
    if load is None:
        return Likeness(item.id, "hand")
    return Likeness(item.id, "gun", (translation.content[Ammo][load].caliber,))


def _refund(translation: Translation, item: Item) -> list[Item]:
    kind = GEAR_KINDS[item.kind]
    name = translation.name_of(item.id, kind)
    old = translation.likeness_of(item.id, kind)
    if old is None or not old.price:
        translation.note(f"The game no longer has the {name}, and nothing can take its place.")
        return []
    money = translation.content.tuning(SocietyTuning).money
    translation.note(f"The game no longer has the {name}. Whoever had it has its price instead.")
    return [Item("supply", money, max(1, round(old.price * item.count)))]
