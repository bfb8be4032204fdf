"""Breaking unwanted rounds down, to load them again in a calibre that the party uses."""

from math import floor, fsum
from typing import NamedTuple

from wildlands.campaign.orders import BreakDown
from wildlands.campaign.party import goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.content.kinds.gear import Ammo, Caliber
from wildlands.content.kinds.tuning.treasure import TreasureTuning
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear


class Breakdown(NamedTuple):
    """What an order would take from the hero, and what it would give."""

    taken: dict[str, int]
    load: Ammo
    made: int


def calibers_in_use(run: Run) -> list[Caliber]:
    """Those of every gun that the party carries. Guns in hand come first, and the hero's before the others'."""
    carried = [item for member in run.party for item in run.world.get(member, Kit).items if item.kind == "weapon"]
    carried.sort(key=lambda item: not item.equipped)
    ids = [kits.weapon(run.content, item).caliber for item in carried]
    return [run.content[Caliber][id] for id in dict.fromkeys(ids) if id]


def _caliber_of(run: Run, stack: Item) -> Caliber:
    return run.content[Caliber][run.content[Ammo][stack.id].caliber]


def _stacks_for(run: Run, order: BreakDown) -> list[Item]:
    kit = run.world.get(run.hero, Kit)
    if order.slot is None:
        in_use = calibers_in_use(run)
        stacks = [item for item in kit.items if item.kind == "ammo" and _caliber_of(run, item) not in in_use]
        spare = [stack for stack in stacks if _caliber_of(run, stack).handloaded]
        if not spare:
            raise Refused("You have no rounds that fit none of the party's guns.")
        return spare
    stack = gear.item_at(kit, order.slot)
    if stack.kind != "ammo" or not _caliber_of(run, stack).handloaded:
        raise Refused("There is no powder in that.")
    return [stack]


def plan(run: Run, order: BreakDown) -> Breakdown:
    """Works an order out. The new rounds list at a share of the old ones' price, so it never pays. Raises `Refused`."""
    caliber = run.content[Caliber].get(order.caliber)
    if caliber is None or caliber not in calibers_in_use(run):
        raise Refused("None of the party has a gun of that calibre.")
    load = caliber.loads(run.content)[0]
    if not (caliber.handloaded and load.price):
        raise Refused(f"Nobody can make {load.name} out of other rounds.")
    taken = {stack.id: stack.count for stack in _stacks_for(run, order)}
    if load.id in taken:
        raise Refused(f"They are {load.name} already.")
    worth = fsum(run.content[Ammo][id].price * count for id, count in taken.items())
    made = floor(worth * run.content.tuning(TreasureTuning).breakdown_share / load.price)
    if not made:
        raise Refused(f"There is not enough in them for one {load.name}.")
    return Breakdown(taken, load, made)


def break_down(run: Run, order: BreakDown) -> Act:
    """Prepares to break rounds down. It needs no check and no tools."""
    planned = plan(run, order)
    if run.world.clock.fighting:
        raise Refused("Not with enemies about.")
    hours = run.content.tuning(TreasureTuning).breakdown_hours

    def outlook() -> Outlook:
        rows = [Row(f"Makes {planned.load.name}", str(planned.made))]
        rows += [Row(f"Takes {run.content[Ammo][id].name}", str(count)) for id, count in planned.taken.items()]
        return Outlook([], [*rows, Row("Time", f"{hours:g} h")])

    def work() -> None:
        goods.exchange(run, take=planned.taken, give={planned.load.id: planned.made})
        run.pass_time(hours * HOUR)

    return Act(Price(), work, outlook=outlook)
