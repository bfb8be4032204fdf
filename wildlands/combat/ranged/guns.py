"""Keeping a gun: firing wears it, and it can be set up, fitted and repaired."""

from wildlands.combat.character import skills
from wildlands.combat.character.sheet import Body
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.kinds.gear import Ammo, Supply, Weapon
from wildlands.core import check, odds
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim import kit as kits
from wildlands.sim.commands import Use
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Did, Handled
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection, gear, line_of_fire
from wildlands.sim.world import World


def require_ready(world: World, actor: Entity) -> None:
    if world.get(actor, Body).sprinting:
        raise Refused("You cannot attack in a turn that you sprint.")


def held_gun(world: World, actor: Entity) -> tuple[Item, Weapon]:
    gun = kits.wielded(world.get(actor, Kit))
    if gun is None or not (weapon := world.content[Weapon][gun.id]).caliber:
        raise Refused("You have no gun in hand.")
    return gun, weapon


def ready_gun(world: World, actor: Entity) -> tuple[Item, Weapon]:
    require_ready(world, actor)
    gun, weapon = held_gun(world, actor)
    if gun.jammed:
        raise Refused(f"The {weapon.name} is jammed. Reloading clears it.")
    return gun, weapon


def noise(tuning: StenTuning, arms: WeaponStats) -> int:
    return tuning.quiet_noise if arms.quiet else tuning.shot_noise


def discharge(world: World, actor: Entity, gun: Item, count: int, arms: WeaponStats) -> None:
    rate = world.content.tuning(StenTuning).gun_wear * world.content[Weapon][gun.id].wear
    for _ in range(count):
        gun.fouling += rate * world.content[Ammo][gun.rounds.pop()].wear
    if not arms.quiet:
        line_of_fire.flash(world, actor)


def wear_down(world: World, actor: Entity) -> None:
    """Fouling turns into lost condition only as a turn begins, so that odds once shown hold until then."""
    if (gun := kits.wielded(world.get(actor, Kit))) and gun.fouling >= 1:
        gun.condition, gun.fouling = max(1, gun.condition - int(gun.fouling)), gun.fouling % 1


def set_up(world: World, actor: Entity) -> Act:
    gun, weapon = held_gun(world, actor)
    if not weapon.brace or weapon.mounted or gun.set_up:
        raise Refused("There is nothing to set up.")

    def run() -> None:
        who = world.get(actor, Actor)
        gun.set_up, who.stance = True, "crouched" if who.stance == "standing" else who.stance
        world.emit(Did(actor, "set", f"up the {weapon.name}"))
        detection.exchange_looks(world, actor)

    return Act(Price(world.content.tuning(StenTuning).ap.set_up), run)


def use(world: World, actor: Entity, command: Use) -> Act:
    item = gear.item_at(world.get(actor, Kit), command.item)
    supply = kits.definition(world.content, item)
    if isinstance(supply, Supply) and supply.use == "shield":
        return shields.switch(world, actor, item, supply)
    if not isinstance(supply, Supply) or supply.use not in ("lamp", "repair", "scope", "suppressor"):
        raise Refused(f"The {supply.name} is not used like that.")
    if supply.use != "lamp":
        return (_clean if supply.use == "repair" else _fit)(world, actor, item, supply)

    def run() -> None:
        item.equipped = not item.equipped
        world.emit(Handled(actor, "light" if item.equipped else "douse", supply.name))
        detection.look_around(world)

    return Act(Price(world.content.tuning(StenTuning).ap.take), run)


def _fit(world: World, actor: Entity, item: Item, fitting: Supply) -> Act:
    gun, weapon = held_gun(world, actor)
    built_in = weapon.scope if fitting.use == "scope" else weapon.suppressed
    if built_in or any(world.content[Supply][id].use == fitting.use for id in gun.fittings):
        raise Refused(f"The {weapon.name} already has a {fitting.use}.")
    if weapon.stat not in fitting.fits:
        raise Refused(f"It does not fit the {weapon.name}.")

    def run() -> None:
        gun.fittings.append(kits.remove(world.get(actor, Kit), item, 1).id)
        world.emit(Handled(actor, "fit", fitting.name))

    return Act(Price(world.content.tuning(StenTuning).ap.wear), run)


def _clean(world: World, actor: Entity, item: Item, tools: Supply) -> Act:
    """A Repair check on whatever in use is most worn. A pass restores twice its quality. The kit is used up."""
    tuning, kit = world.content.tuning(StenTuning), world.get(actor, Kit)
    in_use = (thing for thing in kit.items if thing.equipped and thing.kind != "supply")
    worst = min(in_use, key=lambda thing: thing.condition, default=None)
    if world.clock.fighting:
        raise Refused("Not in a fight.")
    if worst is None or worst.condition >= NEW_CONDITION:
        raise Refused("Your weapon and your armour are as good as new.")
    dice, name = skills.pool(world, actor, "repair", tools.dice), kits.definition(world.content, worst).name
    need = tuning.repair_need + (worst.kind == "armor")

    def run() -> None:
        kits.remove(kit, item, 1)
        if grade := check.roll(world.dice("combat"), dice).against(need):
            worst.condition, worst.fouling = min(NEW_CONDITION, worst.condition + 2 * grade.quality), 0.0
        world.emit(Handled(actor, "clean" if grade else "fumble", name))

    return Act(Price(tuning.ap.wear), run, odds.success(dice, need))
