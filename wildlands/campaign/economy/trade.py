"""Buying, selling and lessons."""

from math import ceil, floor, fsum
from typing import NamedTuple

from wildlands.campaign.economy import markets
from wildlands.campaign.events import Exchanged, Learned
from wildlands.campaign.orders import Buy, Sell, Study
from wildlands.campaign.party import companions, record
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import reputation
from wildlands.campaign.story.conditions import holds, whose
from wildlands.combat.character import advancement
from wildlands.combat.character.sheet import Sheet
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Gear, find_gear
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.trade import Good, Lesson, Shop
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import stats
from wildlands.core.dice import Dice
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear

_MOST_STANDING = 10  # that counts toward a price
_FEW = 8  # wares: a shop with no more always has them all
_RANKS = ("advanced", "expert", "master")


class Terms(NamedTuple):
    """Shares of an item's price. The best buying share is above the best selling share, so no trade loop pays."""

    buying: float
    selling: float


def terms(run: Run, *, loads: bool = False) -> Terms:
    """Whole `loads` of a town's goods are traded on a narrow margin, which is what makes carrying them pay."""
    society, standing = run.society, reputation.standing_in(run, whose(run, "here"))
    skill = max(run.world.get(member, Sheet).levels["negotiation"] for member in run.party)
    favour = (
        skill * society.per_negotiation + max(-_MOST_STANDING, min(_MOST_STANDING, standing)) * society.per_standing
    )
    if loads:
        margin = run.trade.load_margin * max(0.5, 1 - favour)
        return Terms(1 + margin / 2, 1 - margin / 2)
    buying = max(0.5, 1 - favour)
    return Terms(buying, min(society.sells_for + favour / 2, buying * run.trade.gear_prices[0] * 0.9))


def forbidden(run: Run, place: Town | Site | None) -> list[Good]:
    """The goods that no shop in a town will touch, since they are contraband to whoever holds it today."""
    if not isinstance(place, Town):
        return []
    return [good for good in run.content[Good].values() if run.holder(place) in good.contraband]


def _is_forbidden(run: Run, id: str, place: Town | Site | None) -> bool:
    return any(good.id == id for good in forbidden(run, place))


def _require_lawful(run: Run, id: str) -> None:
    if _is_forbidden(run, id, run.inside):
        raise Refused("That is contraband here. No shop will touch it.")


def _market(run: Run) -> dict[str, float]:
    return run.economy.stock.get(run.inside.id, {}) if run.inside and open_shop(run).market else {}


def scarcity(run: Run, thing: Gear) -> float:
    """What the town's stock of some good does to the price of this."""
    town, (least, most) = whose(run, "here") or "", run.trade.gear_prices
    goods = (good for good in run.content[Good].values() if good.sets_price_of(thing))
    return max(
        least, min(most, next((markets.price_factor(run.content, run.economy, town, good.id) for good in goods), 1))
    )


def _loads(run: Run, good: Gear, changes: range) -> float:
    """Each load is priced by the stock that it leaves, so buying and selling back can only lose."""
    town = whose(run, "here") or ""
    return good.price * fsum(
        markets.price_factor(run.content, run.economy, town, good.id, change) for change in changes
    )


def open_shop(run: Run) -> Shop:
    if not (now := run.campaign.conversation) or not now.shop:
        raise Refused("You are not in a shop.")
    return run.content[Shop][now.shop]


def _bought(run: Run, shop: Shop) -> dict[str, int]:
    fresh = run.campaign.day >= run.campaign.commerce.stocked.get(shop.id, 0) + run.society.restock_days
    return {} if fresh else run.campaign.commerce.bought.get(shop.id, {})


def _is_stocked(run: Run, shop: Shop, id: str) -> bool:
    varies = find_gear(run.content, id).kind in ("weapon", "armor") and len(shop.stock) > _FEW
    return not (varies and Dice(run.campaign.seed, "shelf", shop.id, id).chance(run.society.unstocked))


def stock(run: Run) -> dict[str, int]:
    shop = open_shop(run)
    goods = {id: count for id, count in shop.stock.items() if _is_stocked(run, shop, id)}
    for shelf in (shelf for shelf in shop.extra if holds(run, shelf.when)):
        goods |= {id: goods.get(id, 0) + count for id, count in shelf.stock.items()}
    left = {id: count - _bought(run, shop).get(id, 0) for id, count in goods.items()}
    return {
        id: count
        for id, count in (left | {good: int(held) for good, held in _market(run).items()}).items()
        if count > 0 and not _is_forbidden(run, id, run.inside)
    }


def levy(run: Run) -> float:
    """What an army of occupation adds to every price."""
    return run.war.markup if whose(run, "here") in run.campaign.war.taken else 1


def fee(run: Run, price: float) -> int:
    return ceil(price * open_shop(run).markup * levy(run) * terms(run).buying - 1e-9)


def asking(run: Run, thing: Gear, count: int) -> int:
    if thing.id in _market(run):
        return ceil(_loads(run, thing, range(-count, 0)) * terms(run, loads=True).buying)
    return fee(run, thing.price * count * scarcity(run, thing))


def offering(run: Run, item: Item, count: int) -> int:
    """Scarcity raises what a shop asks for gear, but never what it gives."""
    thing = kits.definition(run.content, item)
    if _is_forbidden(run, item.id, run.inside):
        return 0
    if item.id in _market(run):
        return floor(_loads(run, thing, range(1, count + 1)) * terms(run, loads=True).selling)
    if item.kind not in open_shop(run).buys or item.id in (run.society.money, *run.content[Good]):
        return 0
    return floor(
        thing.price * count * item.condition / NEW_CONDITION * terms(run).selling * min(1, scarcity(run, thing))
    )


def best_markets(run: Run, good: str) -> list[tuple[str, int]]:
    """The other towns on the party's map that deal in a good, with what one load fetches there today, dearest first."""
    load, others = find_gear(run.content, good), (town for town in run.towns.values() if town.id != whose(run, "here"))
    share = load.price * terms(run, loads=True).selling
    offers = (
        (town.name, floor(share * markets.price_factor(run.content, run.economy, town.id, good, 1)))
        for town in others
        if good in run.economy.stock.get(town.id, ()) and not _is_forbidden(run, good, town)
    )
    return sorted(offers, key=lambda pair: -pair[1])


def buy(run: Run, order: Buy) -> Act:
    shop = open_shop(run)
    _require_lawful(run, order.item)
    if not 0 < order.count <= stock(run).get(order.item, 0):
        raise Refused("They have not that many.")
    cost = {run.society.money: asking(run, find_gear(run.content, order.item), order.count)}
    companions.require_goods(run, cost)

    def deal() -> None:
        kit = run.world.get(run.hero, Kit)
        if not (bought := _bought(run, shop)):
            run.campaign.commerce.stocked[shop.id] = run.campaign.day
        run.campaign.commerce.bought[shop.id] = bought | {order.item: bought.get(order.item, 0) + order.count}
        companions.exchange(run, cost, {order.item: order.count})
        if order.item in _market(run):
            _market(run)[order.item] -= order.count
        if find_gear(run.content, order.item).kind == "weapon":
            for gun in kit.items[-order.count :]:
                gun.rounds.clear()  # rounds are sold apart
        record.use(run, "negotiation")

    return Act(Price(), deal)


def sell(run: Run, order: Sell) -> Act:
    kit = run.world.get(run.hero, Kit)
    item = gear.item_at(kit, order.slot)
    _require_lawful(run, item.id)
    if not 0 < order.count <= item.count:
        raise Refused("You have not that many.")
    if not (takings := offering(run, item, order.count)):
        raise Refused("They will give you nothing for that.")

    def deal() -> None:
        gear.strip(kit, item)
        if item.id in _market(run):
            _market(run)[item.id] += order.count
        name = kits.definition(run.content, kits.remove(kit, item, order.count)).name
        run.emit(Exchanged(((name, -order.count),)))
        companions.exchange(run, {}, {run.society.money: takings})
        record.use(run, "negotiation")

    return Act(Price(), deal)


def lessons(run: Run) -> list[Lesson]:
    return [lesson for lesson in open_shop(run).lessons if holds(run, lesson.when)]


def subject(run: Run, lesson: Lesson) -> tuple[str, Technique | tuple[str, int]]:
    if lesson.mastery:
        return f"{stats.title(lesson.mastery)}: {_RANKS[lesson.rank - 1]}", (lesson.mastery, lesson.rank)
    technique = run.content[Technique][lesson.technique or ""]
    return technique.name, technique


def study(run: Run, order: Study) -> Act:
    if not 0 <= order.lesson < len(offered := lessons(run)):
        raise Refused("They teach no such thing.")
    name, matter = subject(run, offered[order.lesson])
    cost = {run.society.money: fee(run, offered[order.lesson].price)}
    advancement.require_readiness(run.world, run.hero, matter)
    companions.require_goods(run, cost)

    def learn() -> None:
        companions.exchange(run, cost, {})
        advancement.learn(run.world, run.hero, matter)
        run.pass_time(run.content.tuning(GrowthTuning).lesson_hours * HOUR)
        run.emit(Learned(name))

    return Act(Price(), learn)
