"""Outsider shields, which leak: each hit wears one down, and it recharges unless it has been brought to nothing.

An item's condition is its charge, and it is switched on while it is equipped.
"""

from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.events import Befell, Did
from wildlands.sim.ruleset import Act, Price
from wildlands.sim.world import World


def active(world: World, actor: Entity) -> tuple[Item, Supply] | None:
    for item in world.get(actor, Kit).items:
        if item.equipped and item.kind == "supply" and (supply := world.content[Supply][item.id]).use == "shield":
            return item, supply
    return None


def charge(item: Item, shield: Supply) -> int:
    return min(item.condition, shield.charge)


def drain(world: World, victim: Entity, hits: int) -> None:
    if hits and (found := active(world, victim)):
        item = found[0]
        item.condition = max(0, charge(*found) - hits)
        item.equipped = item.condition > 0
        if not item.equipped and world.is_up(victim):
            world.emit(Befell(victim, "lose", "the shield"))


def recharge(world: World) -> None:
    """Once a round."""
    for entity, _ in world.each(Kit):
        if (found := active(world, entity)) and (now := charge(*found)) < found[1].charge:
            found[0].condition = min(found[1].charge, now + found[1].recharge)


def switch(world: World, actor: Entity, item: Item, shield: Supply) -> Act:
    """It comes up with one point, in place of any other."""

    def run() -> None:
        on, kit = not item.equipped, world.get(actor, Kit)
        for slot, _ in kits.supplies(world.content, kit, "shield"):
            kit.items[slot].equipped = False
        item.equipped, item.condition = on, 1
        world.emit(Did(actor, "switch", f"{'on' if on else 'off'} the {shield.name}"))

    return Act(Price(world.content.tuning(StenTuning).ap.reload), run)
