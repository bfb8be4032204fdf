"""What a technique that lands can do, besides damage. `content.kinds.arts.Effect` is the list."""

from collections.abc import Callable

from wildlands.combat.character import fatigue
from wildlands.combat.character.sheet import spend_edge
from wildlands.combat.ground import landings
from wildlands.combat.melee import stances
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import bleeding, damage, pinning
from wildlands.content.kinds.arts import GROUND, BlowEffect, Hold
from wildlands.core.grid.points import DIRECTIONS, add, octant
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Kit
from wildlands.sim.events import Did, Handled, Suffered
from wildlands.sim.systems import action_points, grapples
from wildlands.sim.systems.dying import fall
from wildlands.sim.world import World

WORDS: dict[BlowEffect, str] = {
    "daze": "dazes",
    "wind": "winds",
    "cut": "cuts",
    "floor": "floors",
    "push": "pushes back",
    "open": "opens their guard",
    "disarm": "disarms",
    "seize": "takes their weapon",
    "submit": "puts them out",
    "withdraw": "you step away",
}


def _daze(world: World, actor: Entity, target: Entity, part: int) -> None:
    pinning.daze(world, target, world.content.tuning(MeleeTuning).daze_ap)
    world.emit(Suffered(target, "stunned"))


def _wind(world: World, actor: Entity, target: Entity, part: int) -> None:
    world.emit(Suffered(target, "winded"))
    fatigue.strain(world, target, world.content.tuning(MeleeTuning).wind_strain)


def _back_off(world: World, mover: Entity, other: Entity, *, forced: bool) -> bool:
    """Moves someone a tile straight away from the other. Returns whether there was room. Only force takes them down."""
    away = DIRECTIONS[octant(world.where(other), world.where(mover))]
    there = add(world.where(mover), away)
    if not world.terrain.is_open(there) or world.standing_at(there):
        return False
    rise = world.terrain.rise(world.where(mover), there)
    if rise < 0 or (rise > 0 and not forced):
        return False
    landings.force_along(world, other, mover, [there])
    return True


def _push(world: World, actor: Entity, target: Entity, part: int) -> None:
    """Pushes the target back a tile. Into a wall, it dazes instead."""
    world.emit(Suffered(target, "pushed"))
    if not _back_off(world, target, actor, forced=True):
        _daze(world, actor, target, part)


def _withdraw(world: World, actor: Entity, target: Entity, part: int) -> None:
    if _back_off(world, actor, target, forced=False):
        world.emit(Did(actor, "step", "out of reach"))


def _open(world: World, actor: Entity, target: Entity, part: int) -> None:
    stances.of(world, target).opened = True
    world.emit(Suffered(target, "opened"))


def _seize(world: World, actor: Entity, target: Entity, part: int) -> None:
    theirs = world.get(target, Kit)
    weapon = kits.wielded(theirs)
    if weapon is None or kits.is_natural(world.content, weapon) or kits.is_mounted(world.content, weapon):
        damage.disarm(world, target)
        return
    kits.add(world.get(actor, Kit), kits.remove(theirs, weapon))
    world.emit(Handled(actor, "seize", kits.definition(world.content, weapon).name))


def _submit(world: World, actor: Entity, target: Entity, part: int) -> None:
    if spend_edge(world, target):
        grapples.let_go(world, target)
        world.emit(Suffered(target, "slipped"))
    else:
        change_hold(world, actor, target, "free")
        fall(world, target)


_EFFECTS: dict[BlowEffect, Callable[[World, Entity, Entity, int], None]] = {
    "daze": _daze,
    "wind": _wind,
    "cut": lambda world, actor, target, part: bleeding.cut(world, target, part),
    "floor": lambda world, actor, target, part: damage.knock_down(world, target),
    "push": _push,
    "open": _open,
    "disarm": lambda world, actor, target, part: damage.disarm(world, target),
    "seize": _seize,
    "submit": _submit,
    "withdraw": _withdraw,
}


def apply(world: World, effect: BlowEffect, actor: Entity, target: Entity, part: int) -> None:
    """Applies one effect of a blow that struck `part`. Once either fighter is down, it does nothing."""
    if world.is_up(actor) and world.is_up(target):
        _EFFECTS[effect](world, actor, target, part)


def change_hold(world: World, actor: Entity, target: Entity, hold: Hold) -> None:
    """Moves the actor to this place in a grapple with the target. "free" ends the grapple."""
    if not (world.is_up(actor) and world.is_up(target)):
        return
    if hold != "free":
        action_points.empty(world, target)  # whatever they were waiting to do, they are busy now
        grapples.take_hold(world, actor, target, hold)
        return
    if grapples.hold_of(world, actor) in GROUND:
        world.get(actor, Actor).stance = "crouched"
    grapples.let_go(world, actor)
