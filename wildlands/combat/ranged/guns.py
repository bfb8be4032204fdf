"""The gun itself: whether it is ready, what firing does to it, and setting it up."""

from wildlands.combat.character import fatigue
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Ammo, Weapon
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Did, StruckWith
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection, line_of_fire
from wildlands.sim.world import World


def held_gun(world: World, actor: Entity) -> tuple[Item, Weapon]:
    """Returns the gun in hand with its definition, or raises `Refused`."""
    gun = kits.wielded(world.get(actor, Kit))
    if gun is not None:
        weapon = kits.weapon(world.content, gun)
        if weapon.caliber:
            return gun, weapon
    raise Refused("You have no gun in hand.")


def ready_gun(world: World, actor: Entity) -> tuple[Item, Weapon]:
    """As `held_gun`, but it also refuses if the gun is jammed, or its owner is sprinting or swimming with it."""
    fatigue.require_not_sprinting(world, actor)
    gun, weapon = held_gun(world, actor)
    if gun.jammed:
        raise Refused(f"The {weapon.name} is jammed. Reloading clears it.")
    if world.terrain.has_deep_water and weapon.stat != "sidearms" and world.terrain.tile(world.where(actor)).deep:
        raise Refused(f"You cannot fire the {weapon.name} while you swim.")
    return gun, weapon


def noise(tuning: StenTuning, stats: WeaponStats) -> int:
    """How many tiles away a shot is heard."""
    return tuning.quiet_noise if stats.quiet else tuning.shot_noise


def struck_with(stats: WeaponStats, gun: Item | None) -> StruckWith:
    """The weapon with its parts, and a gun's next round. Any of them may do something on a hit."""
    if gun and gun.rounds:
        return (*stats.build.entries(), ("ammo", gun.rounds[-1]))
    return stats.build.entries()


def discharge(world: World, actor: Entity, gun: Item, count: int, stats: WeaponStats) -> None:
    """Fires `count` rounds. Each one fouls the gun, and the flash of a loud gun gives its owner away."""
    rate = world.content.tuning(StenTuning).gun_wear * kits.weapon(world.content, gun).wear
    for _ in range(count):
        gun.fouling += rate * world.content[Ammo][gun.rounds.pop()].wear
    if not stats.quiet:
        line_of_fire.flash(world, actor)


def wear_down(world: World, actor: Entity) -> None:
    """Turns fouling into lost condition. It happens only as a turn begins, so that odds once shown hold until then."""
    gun = kits.wielded(world.get(actor, Kit))
    if gun and gun.fouling >= 1:
        gun.condition = max(1, gun.condition - int(gun.fouling))
        gun.fouling %= 1


def can_be_set_up(gun: Item, weapon: Weapon) -> bool:
    """Whether it has a bipod that is still folded."""
    return bool(weapon.brace) and not weapon.mounted and not gun.set_up


def set_up(world: World, actor: Entity) -> Act:
    """Unfolds the gun's bipod. Someone standing crouches behind it."""
    gun, weapon = held_gun(world, actor)
    if not can_be_set_up(gun, weapon):
        raise Refused("There is nothing to set up.")

    def run() -> None:
        gun.set_up = True
        gunner = world.get(actor, Actor)
        if gunner.stance == "standing":
            gunner.stance = "crouched"
        world.emit(Did(actor, "set", f"up the {weapon.name}"))
        detection.exchange_looks(world, actor)

    return Act(Price(world.content.tuning(StenTuning).ap.set_up), run)
