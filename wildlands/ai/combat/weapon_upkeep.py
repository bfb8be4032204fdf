"""Keeping a weapon that works, and reading what else is in an actor's kit."""

from collections.abc import Iterator
from typing import Literal

from wildlands.ai.combat import loads
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.gear import Use as Purpose
from wildlands.content.kinds.gear import Weapon
from wildlands.core.grid.points import distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import kit as kits
from wildlands.sim.commands import Command, Equip, Take, Use
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.systems import gear
from wildlands.sim.world import World

_CLEARLY_BETTER = 1.3  # times as good, for a change of weapon to be worth its AP
_FAR_BETTER_UNARMED = 4  # levels
_SHORT_WALK = 4  # tiles that the range may be changed by
_OUT_OF_RANGE_WEIGHT = 0.001  # so that with nothing in range, the better weapon still wins


def get_ready(world: World, actor: Entity) -> Iterator[Command]:
    """Reboots a shield. Clears or reloads the gun, changes to something that works, or picks up what they dropped."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    shields = supply_slots(world, actor, "shield")
    if shields and not any(kit.items[slot].equipped for slot in shields):
        yield Use(shields[0])

    held = kits.wielded(kit)
    if held and _is_usable(world, kit, held):
        if held.jammed or not held.rounds:
            yield loads.best_reload(world, actor)
        return

    spares = [slot for slot, item in enumerate(kit.items) if _is_worth_drawing(world, actor, kit, item)]
    if not spares:
        yield from _pick_up_weapon(world, actor, kit)
        return
    if not held:
        # Empty hands may be a choice, so only a gun is drawn here. `change_weapon` weighs the rest.
        spares = [slot for slot in spares if world.content[Weapon][kit.items[slot].id].caliber]
    loaded_first = sorted(spares, key=lambda slot: not kit.items[slot].rounds)
    for slot in loaded_first:
        yield Equip(slot)


def _pick_up_weapon(world: World, actor: Entity, kit: Kit) -> Iterator[Command]:
    for source in gear.within_reach(world, actor):
        for slot, item in enumerate(world.get(source, Kit).items):
            if _is_worth_drawing(world, actor, kit, item):
                yield Take(source, slot)


def change_weapon(world: World, actor: Entity, enemy: KnownEnemy) -> Iterator[Command]:
    """Changes to whatever is clearly best where the enemy is, or soon will be: a sidearm up close, a rifle far off."""
    kit = world.find(actor, Kit)
    fieldcraft = world.rules.fieldcraft
    if kit is None or fieldcraft is None or not enemy.contact.exact:
        return
    stowed = [slot for slot, item in enumerate(kit.items) if not item.equipped]
    spares = [slot for slot in stowed if _is_worth_drawing(world, actor, kit, kit.items[slot])]
    if not spares or emplacement(world, actor):
        return
    apart = max(1, min(SIGHT, distance(world.where(actor), enemy.contact.point)))
    walk = 0 if apart <= 1 else _SHORT_WALK
    likely_ranges = slice(max(1, apart - walk), apart + walk + 1)

    def worth_per_point(item: Item | None) -> float:
        threat = fieldcraft.threat_with(world, actor, enemy.entity, item)
        in_range = float(threat.worth[0, likely_ranges].max())
        return (in_range + _OUT_OF_RANGE_WEIGHT * threat.best) / threat.price.points

    best = max(spares, key=lambda slot: worth_per_point(kit.items[slot]))
    if worth_per_point(kit.items[best]) > _CLEARLY_BETTER * worth_per_point(kits.wielded(kit)):
        yield Equip(best)


def _is_worth_drawing(world: World, actor: Entity, kit: Kit, item: Item) -> bool:
    """A wrestler who is carrying a rifle to market is better off leaving it on their back."""
    if not _is_usable(world, kit, item):
        return False
    sheet = world.find(actor, Sheet)
    if sheet is None:
        return True
    bare_hands = max(sheet.levels["striking"], sheet.levels["grappling"])
    return bare_hands - sheet.levels[world.content[Weapon][item.id].stat] < _FAR_BETTER_UNARMED


def _is_usable(world: World, kit: Kit, item: Item) -> bool:
    """Returns whether the item is a weapon that is loaded, needs no ammunition, or has some in this kit."""
    if item.kind != "weapon":
        return False
    if item.rounds or not world.content[Weapon][item.id].caliber:
        return True
    return bool(kits.fitting_ammo(world.content, kit, item))


def held_weapon(world: World, actor: Entity) -> Item | None:
    """Returns the weapon in the actor's hand. Under rules that have no kits there never is one."""
    kit = world.find(actor, Kit)
    return kits.wielded(kit) if kit else None


def emplacement(world: World, actor: Entity) -> Literal["mounted", "set up"] | None:
    """Returns what ties the actor's gun to the spot, if anything does."""
    held = held_weapon(world, actor)
    if held is None:
        return None
    if kits.is_mounted(world.content, held):
        return "mounted"
    return "set up" if held.set_up else None


def runs_low(world: World, actor: Entity) -> bool:
    """Returns whether the weapon in hand has a third of its magazine left, or less."""
    held = held_weapon(world, actor)
    if held is None:
        return False
    magazine = kits.weapon(world.content, held).magazine or 0
    return 3 * len(held.rounds) <= magazine


def supply_slots(world: World, actor: Entity, use: Purpose) -> list[int]:
    """Returns the places in the actor's kit of the supplies that have this use."""
    kit = world.find(actor, Kit)
    if kit is None:
        return []
    return [slot for slot, _ in kits.supplies(world.content, kit, use)]
