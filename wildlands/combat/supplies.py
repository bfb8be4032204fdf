"""Using a supply from the pack: a dose, a lamp, a shield, a repair kit, or an attachment."""

from collections.abc import Callable

from wildlands.combat.character import skills
from wildlands.combat.effects import doses
from wildlands.combat.ranged import guns
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.gear.stats import objection, with_part
from wildlands.core import check, odds
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim import kit as kits
from wildlands.sim.commands import Use
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.events import Handled
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection, gear
from wildlands.sim.world import World

_CONDITION_PER_QUALITY = 2  # that a repair restores


def in_slot(world: World, actor: Entity, slot: int, *uses: str) -> tuple[Item, Supply]:
    """Returns the supply in this slot of the pack with its definition. It refuses one that has none of these uses."""
    item = gear.item_at(world.get(actor, Kit), slot)
    supply = kits.definition(world.content, item)
    if not isinstance(supply, Supply) or supply.use not in uses:
        raise Refused(f"The {supply.name} is not used like that.")
    return item, supply


def use(world: World, actor: Entity, command: Use) -> Act:
    """Does whatever the supply is for. Dressings and explosives have commands of their own."""
    item, supply = in_slot(world, actor, command.item, "dose", *_HANDLERS)
    if supply.use == "dose":
        return doses.give(world, actor, item, supply, patient=command.on or actor)
    return _HANDLERS[supply.use](world, actor, item, supply)


def _switch_lamp(world: World, actor: Entity, item: Item, lamp: Supply) -> Act:
    def run() -> None:
        item.equipped = not item.equipped
        world.emit(Handled(actor, "light" if item.equipped else "douse", lamp.name))
        detection.look_around(world)

    return Act(Price(world.content.tuning(StenTuning).ap.take), run)


def _switch_relic(world: World, actor: Entity, item: Item, relic: Supply) -> Act:
    """A fight must be fought with the relic or without, or its price could be dodged between turns."""
    if world.clock.fighting:
        raise Refused("Not in a fight.")

    def run() -> None:
        if item.equipped:
            item.equipped = False
        else:
            kits.wake_relic(world.content, world.get(actor, Kit), item.id)
        world.emit(Handled(actor, "wake" if item.equipped else "stow", relic.name))
        detection.look_around(world)

    return Act(Price(world.content.tuning(StenTuning).ap.wear), run)


def _fit(world: World, actor: Entity, item: Item, fitting: Supply) -> Act:
    """Clips an attachment on to whatever in use will take it."""
    if fitting.fitting_need:
        raise Refused(f"The {fitting.name} needs a workbench or a gunsmith.")
    kit = world.get(actor, Kit)
    in_use = kits.worn(kit) if "armor" in fitting.fits else [guns.held_gun(world, actor)[0]]
    if not in_use:
        raise Refused("You wear no armour.")
    objections = [objection(world.content, each.build, fitting) for each in in_use]
    if all(objections):
        raise Refused(objections[0])
    host = in_use[objections.index(None)]

    def run() -> None:
        kits.remove(kit, item, 1)
        gear.alter(world.content, kit, host, with_part(host.build, fitting))
        world.emit(Handled(actor, "fit", fitting.name))

    return Act(Price(world.content.tuning(StenTuning).ap.wear), run)


def _repair(world: World, actor: Entity, item: Item, tools: Supply) -> Act:
    """Makes a Repair check on the most worn thing in use. The tools are used up, pass or fail."""
    if world.clock.fighting:
        raise Refused("Not in a fight.")
    kit = world.get(actor, Kit)
    in_use = [thing for thing in kit.items if thing.equipped and thing.kind != "supply"]
    worst = min(in_use, key=lambda thing: thing.condition, default=None)
    if worst is None or worst.condition >= NEW_CONDITION:
        raise Refused("Your weapon and your armour are as good as new.")
    tuning = world.content.tuning(StenTuning)
    pool = skills.pool(world, actor, "repair", tools.dice)
    need = tuning.repair_need
    if worst.kind == "armor":
        need += 1

    def run() -> None:
        kits.remove(kit, item, 1)
        grade = check.roll(world.dice("combat"), pool).against(need)
        if grade:
            worst.condition = min(NEW_CONDITION, worst.condition + _CONDITION_PER_QUALITY * grade.quality)
            worst.fouling = 0.0
        world.emit(Handled(actor, "clean" if grade else "fumble", kits.definition(world.content, worst).name))

    return Act(Price(tuning.ap.wear), run, odds.success(pool, need))


_HANDLERS: dict[str, Callable[[World, Entity, Item, Supply], Act]] = {
    "shield": shields.switch,
    "lamp": _switch_lamp,
    "relic": _switch_relic,
    "repair": _repair,
    "scope": _fit,
    "suppressor": _fit,
    "attachment": _fit,
}
