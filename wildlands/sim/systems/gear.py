"""Reloading, wielding, wearing, taking and dropping."""

from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Weapon
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, Equip, Reload, Take, Unload
from wildlands.sim.components import Actor, Discarded, Entity, Follower, Identity, Item, Kit, Position
from wildlands.sim.events import Handled
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.world import World


def reload(world: World, actor: Entity, command: Reload) -> Act:
    price = world.rules.price(world, actor, "reload")
    content, kit = world.content, world.get(actor, Kit)
    gun = kits.wielded(kit)
    weapon = content[Weapon][gun.id] if gun else None
    if not (gun and weapon and weapon.caliber and weapon.magazine):
        raise Refused("You have no gun in hand.")
    if gun.jammed:
        return Act(price, lambda: _clear(world, actor, gun))
    magazine, price = weapon.magazine, Price(weapon.reload_ap or price.points)
    stacks = [stack for stack in kits.fitting_ammo(content, kit, gun) if command.ammo in (None, stack.id)]
    changing = command.ammo is not None and any(load != command.ammo for load in gun.rounds)
    if len(gun.rounds) >= magazine and not changing:
        raise Refused(f"The {weapon.name} is full.")
    if not stacks:
        raise Refused(f"You have no spare {content[Caliber][weapon.caliber].name} rounds{' of that load' * changing}.")
    stack = max(stacks, key=lambda stack: stack.id in gun.rounds)

    def run() -> None:
        if changing:
            _empty(kit, gun)
        loaded = kits.remove(kit, stack, magazine - len(gun.rounds))
        gun.rounds += [loaded.id] * loaded.count
        world.emit(Handled(actor, "reload", content[Ammo][loaded.id].name, loaded.count))

    return Act(price, run)


def _clear(world: World, actor: Entity, gun: Item) -> None:
    gun.jammed = False
    world.emit(Handled(actor, "clear", kits.definition(world.content, gun).name))


def unload(world: World, actor: Entity, command: Unload) -> Act:
    price = world.rules.price(world, actor, "reload")
    kit = world.get(actor, Kit)
    gun = item_at(kit, command.item)
    if not gun.rounds and not gun.fittings:
        raise Refused("There is nothing to take out of that.")

    def run() -> None:
        strip(kit, gun)
        world.emit(Handled(actor, "unload", kits.definition(world.content, gun).name))

    return Act(price, run)


def strip(kit: Kit, gun: Item) -> None:
    _empty(kit, gun)
    while gun.fittings:
        kits.add(kit, Item("supply", gun.fittings.pop()))


def spend(kit: Kit, id: str, amount: int) -> None:
    """Uses up so many of a thing. What is not in use goes first, and a gun's rounds and fittings are kept."""
    for item in sorted((item for item in kit.items if item.id == id), key=lambda item: item.equipped):
        if amount > 0:
            strip(kit, item)
            amount -= kits.remove(kit, item, amount).count


def _empty(kit: Kit, gun: Item) -> None:
    while gun.rounds:
        kits.add(kit, Item("ammo", gun.rounds.pop()))


def equip(world: World, actor: Entity, command: Equip) -> Act:
    price = world.rules.price(world, actor, "wield")
    kit = world.get(actor, Kit)
    item = _loose_item(world, kit, command.item)
    gear = kits.definition(world.content, item)
    if isinstance(gear, Armor):
        price = world.rules.price(world, actor, "wear")
        replaced = [held for held in kits.worn(kit) if set(world.content[Armor][held.id].covers) & set(gear.covers)]
    elif isinstance(gear, Weapon):
        replaced = [held for held in [kits.wielded(kit)] if held]
    else:
        raise Refused(f"The {gear.name} is not something to wield or wear.")

    def run() -> None:
        putting_on = not item.equipped
        for held in replaced if putting_on else ():
            held.equipped = held.set_up = False
        item.equipped = putting_on
        world.emit(Handled(actor, ("wear" if item.kind == "armor" else "wield") if putting_on else "stow", gear.name))

    return Act(price, run)


def within_reach(world: World, actor: Entity) -> list[Entity]:
    """The heaps and the fallen that can be searched from where an actor stands."""
    here = world.where(actor)
    return [e for e, _ in world.each(Kit) if distance(here, world.where(e)) <= 1 and can_be_searched(world, e)]


def can_be_searched(world: World, holder: Entity) -> bool:
    actor = world.find(holder, Actor)
    return actor is None or actor.state in ("down", "dead", "yielded")


def take(world: World, actor: Entity, command: Take) -> Act:
    price = world.rules.price(world, actor, "take")
    if command.source not in within_reach(world, actor):
        raise Refused("There is nothing within reach to take.")
    source = world.get(command.source, Kit)
    item, kit = _loose_item(world, source, command.item), world.get(actor, Kit)
    mounted = kits.is_mounted(world.content, item)
    if mounted and world.where(actor) != world.where(command.source):
        raise Refused("It is fixed to its mount. Stand there to use it.")

    def run() -> None:
        world.emit(
            Handled(actor, "wield" if mounted else "take", kits.definition(world.content, item).name, item.count)
        )
        if mounted and (held := kits.wielded(kit)):
            held.equipped = held.set_up = False
        kits.add(kit, kits.remove(source, item))
        item.equipped = mounted
        if not source.items and not world.find(command.source, Actor):
            world.remove(command.source)

    return Act(price, run)


def require_ground(world: World) -> None:
    """The one tile of the overworld is not kept, so nothing may be left on it."""
    if world.terrain.kinds.size == 1:
        raise Refused("You would never find it again. Enter a place to leave things there.")


def drop(world: World, actor: Entity, command: Drop) -> Act:
    price = world.rules.price(world, actor, "drop")
    require_ground(world)
    item = _loose_item(world, world.get(actor, Kit), command.item)

    def run() -> None:
        world.emit(Handled(actor, "drop", kits.definition(world.content, item).name, item.count))
        here = world.where(actor)
        only_discards = all(world.find(heap, Discarded) for heap in _heaps_on(world, here))
        let_fall(world, actor, item)
        if only_discards and (world.get(actor, Actor).controlled or world.find(actor, Follower)):
            world.attach(_heaps_on(world, here)[0], Discarded())

    return Act(price, run)


def let_fall(world: World, actor: Entity, item: Item, at: Point | None = None) -> None:
    kits.add(heap_at(world, at or world.where(actor)), kits.remove(world.get(actor, Kit), item))


def leave_mount(world: World, actor: Entity) -> None:
    """A mounted gun stays on its tile when its gunner does not."""
    kit = world.find(actor, Kit)
    for item in [item for item in kit.items if kits.is_mounted(world.content, item)] if kit else ():
        let_fall(world, actor, item)
        world.emit(Handled(actor, "drop", kits.definition(world.content, item).name))


def leave_heap(world: World, point: Point, name: str, kit: Kit) -> Kit:
    world.spawn([Position(point), Identity(name, "*"), kit])
    return kit


def heap_at(world: World, point: Point) -> Kit:
    """What lies on a tile, for adding to. If nothing does, a new heap is begun."""
    heaps = _heaps_on(world, point)
    if not heaps:
        return leave_heap(world, point, "dropped gear", Kit())
    world.detach(heaps[0], Discarded)  # what is added may be worth a look
    return world.get(heaps[0], Kit)


def _heaps_on(world: World, point: Point) -> list[Entity]:
    return [heap for heap, _ in world.each(Kit) if world.where(heap) == point and not world.find(heap, Actor)]


def item_at(kit: Kit, index: int) -> Item:
    if not 0 <= index < len(kit.items):
        raise Refused("There is no such item.")
    return kit.items[index]


def _loose_item(world: World, kit: Kit, index: int) -> Item:
    item = item_at(kit, index)
    if kits.is_natural(world.content, item):
        raise Refused("That is part of its owner.")
    return item
