"""Reloading, wielding, wearing, taking and dropping."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Armor, Build, Caliber, Supply, Weapon
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, Equip, Reload, Take, Unload
from wildlands.sim.components import Actor, Discarded, Entity, Follower, Identity, Item, Kit, Position
from wildlands.sim.events import Handled
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import limits
from wildlands.sim.world import World


def reload(world: World, actor: Entity, command: Reload) -> Act:
    """Fills the gun in hand, or clears it if it is jammed."""
    price = world.rules.price(world, actor, "reload")
    kit = world.get(actor, Kit)
    gun = kits.wielded(kit)
    weapon = kits.weapon(world.content, gun) if gun else None
    if not (gun and weapon and weapon.caliber and weapon.magazine):
        raise Refused("You have no gun in hand.")
    if gun.jammed:
        return Act(price, lambda: _clear(world, actor, gun))

    magazine = weapon.magazine
    changing_load = command.ammo is not None and any(load != command.ammo for load in gun.rounds)
    if len(gun.rounds) >= magazine and not changing_load:
        raise Refused(f"The {weapon.name} is full.")
    stack = next_stack(world.content, kit, gun, command.ammo)
    if stack is None:
        caliber = world.content[Caliber][weapon.caliber].name
        which = " of that load" if changing_load else ""
        raise Refused(f"You have no spare {caliber} rounds{which}.")

    def run() -> None:
        if changing_load:
            empty(kit, gun)
        loaded = kits.remove(kit, stack, magazine - len(gun.rounds))
        gun.rounds += [loaded.id] * loaded.count
        world.emit(Handled(actor, "reload", world.content[Ammo][loaded.id].name, loaded.count))

    return Act(Price(max(1, (weapon.reload_ap or price.points) + limits.of(world, actor).reload)), run)


def next_stack(content: Content, kit: Kit, gun: Item, load: str | None = None) -> Item | None:
    """The rounds that a gun would be filled from: those of this load, or else of the one in it, or else plain ones."""
    stacks = [stack for stack in kits.fitting_ammo(content, kit, gun) if load in (None, stack.id)]
    return max(stacks, key=lambda stack: (stack.id in gun.rounds, not content[Ammo][stack.id].is_special), default=None)


def top_up(content: Content, kit: Kit, most: int) -> int:
    """Moves up to so many spare rounds into the gun in hand, and returns how many went in."""
    gun = kits.wielded(kit)
    stack = next_stack(content, kit, gun) if gun else None
    if gun is None or stack is None or not kits.room_in(content, gun):
        return 0
    loaded = kits.remove(kit, stack, min(most, kits.room_in(content, gun)))
    gun.rounds += [loaded.id] * loaded.count
    return loaded.count


def alter(content: Content, kit: Kit, item: Item, build: Build) -> None:
    """Gives an item in a kit other parts. Rounds that no longer fit it go into the kit."""
    kits.rebuild(item, build)
    if item.kind != "weapon":
        return
    weapon = kits.weapon(content, item)
    if any(content[Ammo][load].caliber != weapon.caliber for load in item.rounds):
        empty(kit, item)
    while len(item.rounds) > (weapon.magazine or 0):
        kits.add(kit, Item("ammo", item.rounds.pop()))
    if not weapon.brace:
        item.set_up = False


def take_off(content: Content, kit: Kit, item: Item, fitting: str) -> None:
    """Moves one attachment from an item into the kit."""
    kept = tuple(id for id in item.fittings if id != fitting)
    alter(content, kit, item, item.build._replace(fittings=kept))
    kits.add(kit, Item("supply", fitting))


def _clear(world: World, actor: Entity, gun: Item) -> None:
    gun.jammed = False
    world.emit(Handled(actor, "clear", kits.definition(world.content, gun).name))


def unload(world: World, actor: Entity, command: Unload) -> Act:
    """Takes the rounds out of a gun, and takes off the attachments that only clip on."""
    price = world.rules.price(world, actor, "reload")
    kit = world.get(actor, Kit)
    gun = item_at(kit, command.item)
    clipped_on = [id for id in gun.fittings if not world.content[Supply][id].fitting_need]
    if not gun.rounds and not clipped_on:
        raise Refused("There is nothing to take out of that.")

    def run() -> None:
        empty(kit, gun)
        for id in clipped_on:
            take_off(world.content, kit, gun, id)
        world.emit(Handled(actor, "unload", kits.definition(world.content, gun).name))

    return Act(price, run)


def strip(kit: Kit, gun: Item) -> None:
    """Moves a gun's rounds and fittings into the kit."""
    empty(kit, gun)
    while gun.fittings:
        kits.add(kit, Item("supply", gun.fittings.pop()))


def spend(kit: Kit, id: str, amount: int) -> None:
    """Uses up so many of a thing. What is not in use goes first, the plainest before the rest.

    A gun's rounds and attachments are kept.
    """
    matching = [item for item in kit.items if item.id == id]
    for item in sorted(matching, key=lambda item: (item.equipped, len(item.traits))):
        if amount > 0:
            strip(kit, item)
            amount -= kits.remove(kit, item, amount).count


def empty(kit: Kit, gun: Item) -> None:
    """Moves the rounds that are in a gun into a kit."""
    while gun.rounds:
        kits.add(kit, Item("ammo", gun.rounds.pop()))


def equip(world: World, actor: Entity, command: Equip) -> Act:
    """Wields or wears an item in place of whatever is in its way. An item that is in use is put away."""
    price = world.rules.price(world, actor, "wield")
    kit = world.get(actor, Kit)
    item = _loose_item(world, kit, command.item)
    gear = kits.definition(world.content, item)
    if isinstance(gear, Armor):
        price = world.rules.price(world, actor, "wear")
    elif not isinstance(gear, Weapon):
        raise Refused(f"The {gear.name} is not something to wield or wear.")
    elif gear.draw_ap and not item.equipped:
        price = Price(max(0, price.points + gear.draw_ap))

    def run() -> None:
        if item.equipped:
            item.equipped = False
            world.emit(Handled(actor, "stow", gear.name))
            return
        for other in _in_the_way_of(world, kit, gear):
            _put_away(other)
        item.equipped = True
        world.emit(Handled(actor, "wear" if item.kind == "armor" else "wield", gear.name))

    return Act(price, run)


def _in_the_way_of(world: World, kit: Kit, gear: Weapon | Armor) -> list[Item]:
    if isinstance(gear, Armor):
        # Where a piece is worn goes by its model, whatever has been sewn on to it.
        models = world.content[Armor]
        return [item for item in kits.worn(kit) if set(models[item.id].covers) & set(models[gear.id].covers)]
    held = kits.wielded(kit)
    return [held] if held else []


def _put_away(item: Item) -> None:
    item.equipped = False
    item.set_up = False


def within_reach(world: World, actor: Entity) -> list[Entity]:
    """The heaps and the fallen that can be searched from where an actor stands."""
    here = world.where(actor)
    return [e for e, _ in world.each(Kit) if distance(here, world.where(e)) <= 1 and can_be_searched(world, e)]


def can_be_searched(world: World, holder: Entity) -> bool:
    """Whether a kit lies in a heap, or on someone who cannot object."""
    actor = world.find(holder, Actor)
    return actor is None or actor.state in ("down", "dead", "yielded")


def take(world: World, actor: Entity, command: Take) -> Act:
    """Moves an item from a heap or a body into the actor's kit. Taking a mounted gun means manning it."""
    price = world.rules.price(world, actor, "take")
    if command.source not in within_reach(world, actor):
        raise Refused("There is nothing within reach to take.")
    source = world.get(command.source, Kit)
    kit = world.get(actor, Kit)
    item = _loose_item(world, source, command.item)
    mounted = kits.is_mounted(world.content, item)
    if mounted and world.where(actor) != world.where(command.source):
        raise Refused("It is fixed to its mount. Stand there to use it.")

    def run() -> None:
        name = kits.definition(world.content, item).name
        world.emit(Handled(actor, "wield" if mounted else "take", name, item.count))
        held = kits.wielded(kit)
        if mounted and held:
            _put_away(held)
        kits.add(kit, kits.remove(source, item))
        item.equipped = mounted
        is_a_heap = not world.find(command.source, Actor)
        if is_a_heap and not source.items:
            world.remove(command.source)

    return Act(price, run)


def require_ground(world: World) -> None:
    """Raises `Refused` on the overworld. Its one tile is not kept, so nothing may be left on it."""
    if world.terrain.kinds.size == 1:
        raise Refused("You would never find it again. Enter a place to leave things there.")


def drop(world: World, actor: Entity, command: Drop) -> Act:
    """Leaves an item on the ground."""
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
    """Moves an item from someone's kit to the ground, at their feet or at a point."""
    kits.add(heap_at(world, at or world.where(actor)), kits.remove(world.get(actor, Kit), item))


def leave_mount(world: World, actor: Entity) -> None:
    """A mounted gun stays on its tile when its gunner does not."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    mounted = [item for item in kit.items if kits.is_mounted(world.content, item)]
    for item in mounted:
        let_fall(world, actor, item)
        world.emit(Handled(actor, "drop", kits.definition(world.content, item).name))


def leave_heap(world: World, point: Point, name: str, kit: Kit) -> Kit:
    """Puts a kit on the ground, and returns it."""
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
    """The item at this place in a kit. Raises `Refused` if there is none."""
    if not 0 <= index < len(kit.items):
        raise Refused("There is no such item.")
    return kit.items[index]


def _loose_item(world: World, kit: Kit, index: int) -> Item:
    item = item_at(kit, index)
    if kits.is_natural(world.content, item):
        raise Refused("That is part of its owner.")
    return item
