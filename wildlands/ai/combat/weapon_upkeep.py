"""Keeping a weapon that works."""

from collections.abc import Iterator

from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.gear import Use as Purpose
from wildlands.content.kinds.gear import Weapon
from wildlands.core.grid.points import distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import kit as kits
from wildlands.sim.commands import Command, Equip, Reload, Take, Use
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.systems import gear
from wildlands.sim.world import World

_CLEARLY = 1.3  # better, for a change of weapon to be worth its AP
_WALK = 4  # tiles that the range may be changed by
_ANY_USE = 0.001  # so that with nothing in range, the better weapon still wins


def arm(world: World, actor: Entity) -> Iterator[Command]:
    """Reboots a shield. Clears or reloads the gun, changes to something that works, or picks up what they dropped."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    if (shields := slots(world, actor, "shield")) and not any(kit.items[slot].equipped for slot in shields):
        yield Use(shields[0])
    held = kits.wielded(kit)
    if held and _works(world, kit, held):
        if held.jammed or not held.rounds:
            yield Reload()
        return
    spares = [slot for slot, item in enumerate(kit.items) if _works(world, kit, item)]
    guns = [slot for slot in spares if world.content[Weapon][kit.items[slot].id].caliber]
    yield from map(Equip, sorted(spares if held else guns, key=lambda slot: not kit.items[slot].rounds))
    for source in () if spares else gear.within_reach(world, actor):
        items = world.get(source, Kit).items
        yield from (Take(source, slot) for slot, item in enumerate(items) if _works(world, kit, item))


def change_weapon(world: World, actor: Entity, foe: KnownEnemy) -> Iterator[Command]:
    """To whatever is clearly best where the enemy is, or soon will be: a sidearm up close, a rifle far off."""
    kit = world.find(actor, Kit)
    spares = [n for n, item in enumerate(kit.items) if not item.equipped and _works(world, kit, item)] if kit else []
    if not (kit and spares and foe.contact.exact) or any(is_dug_in(world, actor)):
        return
    apart = max(1, min(SIGHT, distance(world.where(actor), foe.contact.point)))

    def promise(item: Item | None) -> float:
        threat = world.rules.threat_with(world, actor, foe.entity, item)
        walk = 0 if apart <= 1 else _WALK
        in_range = float(threat.worth[0, max(1, apart - walk) : apart + walk + 1].max())
        return (in_range + _ANY_USE * threat.best) / threat.price.points

    best = max(spares, key=lambda slot: promise(kit.items[slot]))
    if promise(kit.items[best]) > _CLEARLY * promise(kits.wielded(kit)):
        yield Equip(best)


def _works(world: World, kit: Kit, item: Item) -> bool:
    if item.kind != "weapon":
        return False
    return bool(
        item.rounds or not world.content[Weapon][item.id].caliber or kits.fitting_ammo(world.content, kit, item)
    )


def is_dug_in(world: World, actor: Entity) -> tuple[bool, bool]:
    """Whether their gun is set up, and whether it is on a mount."""
    held = (kit := world.find(actor, Kit)) and kits.wielded(kit)
    return (held.set_up, kits.is_mounted(world.content, held)) if held else (False, False)


def runs_low(world: World, actor: Entity) -> bool:
    held = (kit := world.find(actor, Kit)) and kits.wielded(kit)
    return bool(held and 3 * len(held.rounds) <= (world.content[Weapon][held.id].magazine or 0))


def slots(world: World, actor: Entity, *uses: Purpose) -> list[int]:
    kit = world.find(actor, Kit)
    return [slot for slot, _ in kits.supplies(world.content, kit, *uses)] if kit else []
