"""Making things, and taking them apart."""

from math import ceil

from wildlands.campaign.events import Exchanged
from wildlands.campaign.orders import Make, Salvage
from wildlands.campaign.party import goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import checks
from wildlands.campaign.story.checks import Attempt
from wildlands.content.kinds.gear import Gear, Supply
from wildlands.content.kinds.growth import Recipe
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear

_SALVAGED_SHARE = 0.4  # of an item's price, at best
_SCRAP_PER_KILOGRAM = 2
_SALVAGE_NEED = 2
_SALVAGE_HOURS = 0.25


def attempt(run: Run, recipe: Recipe) -> Attempt:
    """The check that a recipe calls for, by whoever of the party is best at it."""
    return checks.attempt(run, recipe.stat, recipe.need)


def _require_peace(run: Run) -> None:
    if run.world.clock.fighting:
        raise Refused("Not with enemies about.")


def make(run: Run, order: Make) -> Act:
    """Prepares to work at a recipe. A partial success takes twice as long. A failure spoils half of the materials."""
    recipe = run.content[Recipe].get(order.recipe)
    if recipe is None:
        raise Refused("There is no such recipe.")
    _require_peace(run)
    goods.require(run, recipe.take)
    tried = attempt(run, recipe)

    def work() -> None:
        result = checks.roll(run, tried)
        hours = 2 * recipe.hours if result == "partial" else recipe.hours
        run.pass_time(hours * HOUR)
        if result == "failure":
            spoilt = {item_id: ceil(count / 2) for item_id, count in recipe.take.items()}
            goods.exchange(run, take=spoilt, give={})
        else:
            goods.exchange(run, take=recipe.take, give=recipe.give)

    return Act(Price(), work, tried.chance)


def salvage(run: Run, order: Salvage) -> Act:
    """Prepares to turn a weapon or armour into scrap. Anything but a clean pass at Repair saves half as much."""
    kit = run.world.get(run.hero, Kit)
    item = gear.item_at(kit, order.slot)
    thing = kits.definition(run.content, item)
    if item.kind not in ("weapon", "armor") or not thing.price:
        raise Refused("There is nothing in that worth saving.")
    _require_peace(run)
    tried = checks.attempt(run, "repair", _SALVAGE_NEED)

    def work() -> None:
        gear.strip(kit, item)
        scrap = _most_scrap(run, kits.definition(run.content, item))
        if checks.roll(run, tried) != "success":
            scrap /= 2
        kits.remove(kit, item)
        run.emit(Exchanged(((thing.name, -1),)))
        goods.exchange(run, take={}, give={run.society.scrap: int(scrap)})
        run.pass_time(_SALVAGE_HOURS * HOUR)

    return Act(Price(), work, tried.chance)


def _most_scrap(run: Run, thing: Gear) -> float:
    """Both its price and its weight set a limit, so neither a cheap thing nor a small one yields much."""
    by_price = thing.price * _SALVAGED_SHARE / run.content[Supply][run.society.scrap].price
    by_weight = _SCRAP_PER_KILOGRAM * thing.weight + 1
    return min(by_price, by_weight)
