"""Outsider shields, which leak: each hit wears one down, and it recharges unless it has been brought to nothing.

An item's condition is its charge, and it is switched on while it is equipped.
"""

from typing import NamedTuple

from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.events import Befell, Did
from wildlands.sim.ruleset import Act, Price
from wildlands.sim.world import World


class Shield(NamedTuple):
    """A shield that is switched on."""

    item: Item
    supply: Supply

    @property
    def charge(self) -> int:
        """The points left. A new item's condition may be more than the shield can hold."""
        return min(self.item.condition, self.supply.charge)


def active(world: World, actor: Entity) -> Shield | None:
    """Finds the shield that the actor has switched on, if any."""
    for item in world.get(actor, Kit).items:
        if item.equipped and item.kind == "supply":
            supply = world.content[Supply][item.id]
            if supply.use == "shield":
                return Shield(item, supply)
    return None


def drain(world: World, victim: Entity, hits: int) -> None:
    """Each hit takes a point of charge. With none left, the shield switches off."""
    shield = active(world, victim)
    if shield is None or not hits:
        return
    shield.item.condition = max(0, shield.charge - hits)
    if shield.item.condition == 0:
        shield.item.equipped = False
        if world.is_up(victim):
            world.emit(Befell(victim, "lose", "the shield"))


def recharge(world: World) -> None:
    """Runs once a round, for every shield that is still on."""
    for entity, _ in world.each(Kit):
        shield = active(world, entity)
        if shield and shield.charge < shield.supply.charge:
            shield.item.condition = min(shield.supply.charge, shield.charge + shield.supply.recharge)


def switch(world: World, actor: Entity, item: Item, shield: Supply) -> Act:
    """Switches a shield on or off. It comes on with one point of charge, in place of any other."""

    def run() -> None:
        switching_on = not item.equipped
        kit = world.get(actor, Kit)
        for slot, _ in kits.supplies(world.content, kit, "shield"):
            kit.items[slot].equipped = False
        item.equipped = switching_on
        item.condition = 1
        direction = "on" if switching_on else "off"
        world.emit(Did(actor, "switch", f"{direction} the {shield.name}"))

    return Act(Price(world.content.tuning(StenTuning).ap.reload), run)
