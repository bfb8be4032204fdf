"""Making things, and taking them apart."""

from wildlands.campaign.events import Exchanged
from wildlands.campaign.orders import Make, Salvage
from wildlands.campaign.party import companions
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import checks
from wildlands.campaign.story.checks import Attempt
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.growth import Recipe
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear

_SALVAGED = 0.4  # of an item's price, at best
_SALVAGE_NEED = 2
_SALVAGE_HOURS = 0.25


def attempt(run: Run, recipe: Recipe) -> Attempt:
    return checks.attempt(run, recipe.stat, recipe.need)


def _require_peace(run: Run) -> None:
    if run.world.clock.fighting:
        raise Refused("Not with enemies about.")


def make(run: Run, order: Make) -> Act:
    """A partial success takes twice as long. A failure spoils half of the materials."""
    if (recipe := run.content[Recipe].get(order.recipe)) is None:
        raise Refused("There is no such recipe.")
    _require_peace(run)
    companions.require_goods(run, recipe.take)
    tried = attempt(run, recipe)

    def work() -> None:
        result = checks.roll(run, tried)
        run.pass_time(recipe.hours * HOUR * (2 if result == "partial" else 1))
        if result == "failure":
            companions.exchange(run, {id: (count + 1) // 2 for id, count in recipe.take.items()}, {})
        else:
            companions.exchange(run, recipe.take, recipe.give)

    return Act(Price(), work, tried.chance)


def salvage(run: Run, order: Salvage) -> Act:
    """A Repair check turns a weapon or a piece of armour into scrap. Anything but a clean pass saves half as much."""
    kit = run.world.get(run.hero, Kit)
    item = gear.item_at(kit, order.slot)
    thing = kits.definition(run.content, item)
    if item.kind not in ("weapon", "armor") or not thing.price:
        raise Refused("There is nothing in that worth saving.")
    _require_peace(run)
    tried, most = (
        checks.attempt(run, "repair", _SALVAGE_NEED),
        thing.price * _SALVAGED / run.content[Supply][run.society.scrap].price,
    )

    def work() -> None:
        clean = checks.roll(run, tried) == "success"
        gear.strip(kit, item)
        kits.remove(kit, item)
        run.emit(Exchanged(((thing.name, -1),)))
        companions.exchange(run, {}, {run.society.scrap: int(min(most, 2 * thing.weight + 1) / (1 if clean else 2))})
        run.pass_time(_SALVAGE_HOURS * HOUR)

    return Act(Price(), work, tried.chance)
