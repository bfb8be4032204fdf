"""Drugs and remedies: supplies that are used up for their effects."""

from wildlands.combat.effects import resolution, wording
from wildlands.combat.effects.occasion import Occasion
from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Handled
from wildlands.sim.rows import Outlook
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.world import World


def occasion_for(world: World, giver: Entity, dose: Supply, patient: Entity) -> Occasion:
    """The giving of a dose to the giver or to a friend in reach. Raises `Refused`."""
    theirs = world.find(patient, Actor)
    if theirs is None or theirs.side != world.get(giver, Actor).side:
        raise Refused("That is for one of your own side.")
    if distance(world.where(giver), world.where(patient)) > 1:
        raise Refused("Out of reach: that needs the next tile.")
    return Occasion.on(world, dose.name, giver, patient)


def give(world: World, giver: Entity, item: Item, dose: Supply, patient: Entity) -> Act:
    """Uses one dose up. It is refused if it could do nothing, so that none is wasted."""
    occasion = occasion_for(world, giver, dose, patient)
    if not any(resolution.reach(occasion, dose.on_use)):
        raise Refused(f"The {dose.name} would do nothing now.")

    def outlook() -> Outlook:
        return Outlook([], wording.prediction_rows(occasion, resolution.preview(occasion, dose.on_use)))

    def run() -> None:
        kits.remove(world.get(giver, Kit), item, 1)
        world.emit(Handled(giver, "dose", dose.name))
        resolution.apply(occasion, dose.on_use)

    return Act(Price(dose.ap), run, outlook=outlook, worth=lambda: resolution.value(occasion, dose.on_use))
