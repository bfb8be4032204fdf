"""Keeping a weapon that works."""

from collections.abc import Iterator

from wildlands.content.gear import Use, Weapon
from wildlands.sim import kit as kits
from wildlands.sim.commands import Command, Equip, Reload, Take
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.systems import gear
from wildlands.sim.world import World


def arm(world: World, actor: Entity) -> Iterator[Command]:
    """Clears or reloads the gun, changes to something that works, or picks up what they dropped."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    held = kits.wielded(kit)
    if held and _works(world, kit, held):
        if held.jammed or not held.rounds:
            yield Reload()
        return
    spares = [slot for slot, item in enumerate(kit.items) if _works(world, kit, item)]
    yield from map(Equip, sorted(spares, key=lambda slot: not kit.items[slot].rounds))
    for source in () if spares else gear.within_reach(world, actor):
        items = world.get(source, Kit).items
        yield from (Take(source, slot) for slot, item in enumerate(items) if _works(world, kit, item))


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


def slots(world: World, actor: Entity, *uses: Use) -> list[int]:
    kit = world.find(actor, Kit)
    return [slot for slot, _ in kits.supplies(world.content, kit, *uses)] if kit else []
