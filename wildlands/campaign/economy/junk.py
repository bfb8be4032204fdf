"""Selling all the junk in the hero's pack at once."""

from wildlands.campaign.economy import trade
from wildlands.campaign.events import Exchanged
from wildlands.campaign.orders import SellJunk
from wildlands.campaign.party import appraisal, goods, record
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.content.kinds.gear import Ammo
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear


def for_sale(run: Run) -> list[Item]:
    """The hero's junk that the open shop would pay for. Rounds are kept for as long as any gun that fires them is."""
    items = run.world.get(run.hero, Kit).items
    verdicts = appraisal.appraise(run, items)
    junk = [item for item, verdict in zip(items, verdicts, strict=True) if verdict.grade == "junk"]
    saleable = [item for item in junk if trade.selling_price(run, item, item.count)]
    sold = {id(item) for item in saleable}
    kept = (item for member in run.party for item in run.world.get(member, Kit).items if id(item) not in sold)
    fired = appraisal.calibers_of(run.content, kept)
    return [item for item in saleable if item.kind != "ammo" or run.content[Ammo][item.id].caliber not in fired]


def sell(run: Run, order: SellJunk) -> Act:
    """Prepares to sell it. The guns go first, since the rounds that come out of them may be junk too."""
    trade.open_shop(run)
    if not for_sale(run):
        raise Refused("You have no junk that this shop would buy.")
    kit = run.world.get(run.hero, Kit)

    def deal() -> None:
        arms = [item for item in for_sale(run) if item.kind != "ammo"]
        for item in arms:
            gear.strip(kit, item)
        takings = _hand_over(run, arms)
        takings += _hand_over(run, [item for item in for_sale(run) if item.kind == "ammo"])
        goods.exchange(run, take={}, give={run.society.money: takings})
        record.count_use(run, "negotiation")

    return Act(Price(), deal)


def _hand_over(run: Run, items: list[Item]) -> int:
    """Returns what they fetch."""
    takings = sum(trade.selling_price(run, item, item.count) for item in items)
    for item in items:
        kits.remove(run.world.get(run.hero, Kit), item)
    if items:
        run.emit(Exchanged(tuple((name, -count) for name, count in possessions.listed(run.content, items))))
    return takings
