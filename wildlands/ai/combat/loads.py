"""Choosing which load to fill a gun with."""

from wildlands.content.kinds.gear import Ammo
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Reload
from wildlands.sim.components import Awareness, Entity, Item, Kit
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks
from wildlands.sim.world import World

_TIN_WORTH = 0.004  # as a share of one enemy's fight, so that a dear round is kept for when it matters
_ROUNDS_SUPPOSED = 3  # enough for any gun's plain attack


def best_reload(world: World, actor: Entity) -> Reload:
    """Names the load that would do most to the nearest enemy in view, if the actor has a special one to choose."""
    kit = world.find(actor, Kit)
    gun = kits.wielded(kit) if kit else None
    if kit is None or gun is None or gun.jammed:
        return Reload()
    loads = [world.content[Ammo][stack.id] for stack in kits.fitting_ammo(world.content, kit, gun)]
    if len(loads) < 2 or not any(load.is_special for load in loads):
        return Reload()
    in_view = [enemy for enemy, contact in world.get(actor, Awareness).contacts.items() if contact.seen]
    if not in_view:
        return Reload()
    enemy = min(in_view, key=lambda each: distance(world.where(actor), world.where(each)))
    best = max(loads, key=lambda load: _worth_loaded(world, actor, gun, load, enemy) - _TIN_WORTH * load.price)
    return Reload(best.id)


def _worth_loaded(world: World, actor: Entity, gun: Item, load: Ammo, enemy: Entity) -> float:
    """What a plain shot at the enemy would be worth, if the gun held this load."""
    real_rounds = gun.rounds
    gun.rounds = [load.id] * _ROUNDS_SUPPOSED
    try:
        return attacks.plan(world, actor, world.rules.attacks(world, actor, enemy)[0]).worth()
    except Refused:
        return 0.0
    finally:
        gun.rounds = real_rounds
