"""Buying, selling and lessons.

A shop deals in two things. Gear is on its own shelves, at a wide margin. Loads of goods are in its town's market, at a
narrow one, and every load that changes hands moves the price of the next.
"""

from math import ceil, floor, fsum
from typing import NamedTuple

from wildlands.campaign.economy import markets
from wildlands.campaign.events import Exchanged, Learned
from wildlands.campaign.orders import Buy, Sell, Study
from wildlands.campaign.party import goods, record
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import reputation
from wildlands.campaign.story.conditions import holds, whose
from wildlands.combat.character import advancement
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Gear, Supply, find_gear
from wildlands.content.kinds.gear.smiths import Smith, smith_in
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.script import HERE
from wildlands.content.kinds.trade import Good, Lesson, Shop
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import stats
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear

_MOST_STANDING = 10  # that counts toward a price
_LOWEST_BUYING_SHARE = 0.5
_BEST_RESALE = 0.9  # of the least that the same gear could be bought for
_ROUNDING_SLACK = 1e-9  # so that an error in the last digit does not round a whole price up
_SMALL_SHOP = 8  # wares: a shop with no more always has them all
_RANKS = ("advanced", "expert", "master")


class Terms(NamedTuple):
    """Shares of an item's price. The best buying share is above the best selling share, so no trade loop pays."""

    buying: float
    selling: float


def terms(run: Run, *, loads: bool = False) -> Terms:
    """The party's terms here, for its standing and its best Negotiation: on gear, or on whole `loads` of goods."""
    society = run.society
    skill = max(run.world.get(member, Sheet).levels["negotiation"] for member in run.party)
    standing = reputation.standing_in(run, whose(run, HERE))
    counted_standing = max(-_MOST_STANDING, min(_MOST_STANDING, standing))
    favour = skill * society.per_negotiation + counted_standing * society.per_standing
    buying = max(_LOWEST_BUYING_SHARE, 1 - favour)
    if loads:
        margin = run.trade.load_margin * buying
        return Terms(buying=1 + margin / 2, selling=1 - margin / 2)
    lowest_scarcity, _ = run.trade.gear_prices
    selling = min(society.sells_for + favour / 2, buying * lowest_scarcity * _BEST_RESALE)
    return Terms(buying, selling)


def forbidden(run: Run, place: Town | Site | None) -> list[Good]:
    """The goods that no shop in a town will touch, since they are contraband to whoever holds it today."""
    if not isinstance(place, Town):
        return []
    return [good for good in run.content[Good].values() if run.holder(place) in good.contraband]


def _is_forbidden(run: Run, item_id: str, place: Town | Site | None) -> bool:
    return any(good.id == item_id for good in forbidden(run, place))


def _require_lawful(run: Run, item_id: str) -> None:
    if _is_forbidden(run, item_id, run.inside):
        raise Refused("That is contraband here. No shop will touch it.")


def open_shop(run: Run) -> Shop:
    """The shop that the party is dealing with. Raises `Refused` if there is none."""
    conversation = run.campaign.conversation
    if conversation is None or not conversation.shop:
        raise Refused("You are not in a shop.")
    return run.content[Shop][conversation.shop]


def smith(run: Run) -> Smith | None:
    """The smith of the shop that is open, if one is open and has one."""
    conversation = run.campaign.conversation
    return smith_in(run.content, conversation.shop) if conversation else None


def _market_stock(run: Run) -> dict[str, float]:
    """The town's own stores, if the open shop deals in them. Changing this changes the economy."""
    if run.inside and open_shop(run).market:
        return run.economy.stock.get(run.inside.id, {})
    return {}


def _local_price_factor(run: Run, good_id: str, change: int = 0) -> float:
    return markets.price_factor(run.content, run.economy, whose(run, HERE) or "", good_id, change)


def scarcity(run: Run, thing: Gear) -> float:
    """What the town's stock of some good does to the price of this gear, as cartridges do to ammunition."""
    good = next((good for good in run.content[Good].values() if good.sets_price_of(thing)), None)
    factor = _local_price_factor(run, good.id) if good else 1
    lowest, highest = run.trade.gear_prices
    return max(lowest, min(highest, factor))


def _price_of_loads(run: Run, good: Gear, stock_changes: range) -> float:
    """Each load is priced by the stock that it leaves, so buying and selling back can only lose."""
    return good.price * fsum(_local_price_factor(run, good.id, change) for change in stock_changes)


def _bought_since_restocking(run: Run, shop: Shop) -> dict[str, int]:
    commerce = run.campaign.commerce
    restocked_on = commerce.stocked.get(shop.id, 0) + run.society.restock_days
    if run.campaign.day >= restocked_on:
        return {}
    return commerce.bought.get(shop.id, {})


def _is_stocked_in_this_run(run: Run, shop: Shop, item_id: str) -> bool:
    """A large shop lacks some of its weapons and armour, and which ones depends on the seed."""
    if len(shop.stock) <= _SMALL_SHOP or find_gear(run.content, item_id).kind not in ("weapon", "armor"):
        return True
    return not Dice(run.campaign.seed, "shelf", shop.id, item_id).chance(run.society.unstocked)


def stock(run: Run) -> dict[str, int]:
    """How many of each thing the open shop has for sale now."""
    shop = open_shop(run)
    wares = {item_id: count for item_id, count in shop.stock.items() if _is_stocked_in_this_run(run, shop, item_id)}
    shelves = [shelf.stock for shelf in shop.extra if holds(run, shelf.when)]
    if maker := smith(run):
        shelves.append(maker.stock)
    for shelf in shelves:
        for item_id, count in shelf.items():
            wares[item_id] = wares.get(item_id, 0) + count
    bought = _bought_since_restocking(run, shop)
    for item_id in wares:
        wares[item_id] -= bought.get(item_id, 0)
    for good_id, loads in _market_stock(run).items():
        wares[good_id] = int(loads)
    contraband = {good.id for good in forbidden(run, run.inside)}
    return {item_id: count for item_id, count in wares.items() if count > 0 and item_id not in contraband}


def levy(run: Run) -> float:
    """What an army of occupation multiplies every price by. It is 1 in a free town."""
    return run.war.markup if whose(run, HERE) in run.campaign.war.taken else 1


def fee(run: Run, price: float) -> int:
    """What the open shop charges the party for gear or a lesson with this list price."""
    return ceil(price * open_shop(run).markup * levy(run) * terms(run).buying - _ROUNDING_SLACK)


def asking_price(run: Run, thing: Gear, count: int) -> int:
    """What the open shop asks for so many of a thing."""
    if thing.id in _market_stock(run):
        return ceil(_price_of_loads(run, thing, range(-count, 0)) * terms(run, loads=True).buying)
    return fee(run, thing.price * count * scarcity(run, thing))


def selling_price(run: Run, item: Item, count: int) -> int:
    """What the open shop gives for so many of an item. It is 0 for what the shop will not buy."""
    thing = kits.definition(run.content, item)
    if _is_forbidden(run, item.id, run.inside):
        return 0
    if item.id in _market_stock(run):
        return floor(_price_of_loads(run, thing, range(1, count + 1)) * terms(run, loads=True).selling)
    is_for_the_smith = smith(run) is not None and isinstance(thing, Supply) and thing.place is not None
    is_wanted = is_for_the_smith or item.kind in open_shop(run).buys
    if not is_wanted or item.id == run.society.money or item.id in run.content[Good]:
        return 0
    worth = kits.stats(run.content, item).worth * count
    glut = min(1, scarcity(run, thing))  # Scarcity raises what a shop asks for gear, but never what it gives.
    return floor(worth * terms(run).selling * glut)


def best_markets(run: Run, good: str) -> list[tuple[str, int]]:
    """The other towns on the party's map that deal in a good, with what one load fetches there today, dearest first."""
    usual_takings = find_gear(run.content, good).price * terms(run, loads=True).selling
    offers = []
    for town in run.towns.values():
        deals_in_it = good in run.economy.stock.get(town.id, ()) and not _is_forbidden(run, good, town)
        if deals_in_it and town.id != whose(run, HERE):
            factor = markets.price_factor(run.content, run.economy, town.id, good, change=1)
            offers.append((town.name, floor(usual_takings * factor)))
    return sorted(offers, key=lambda offer: offer[1], reverse=True)


def buy(run: Run, order: Buy) -> Act:
    """Prepares to buy from the open shop. Any of the party may pay, and the hero gets the goods."""
    shop = open_shop(run)
    _require_lawful(run, order.item)
    if not 0 < order.count <= stock(run).get(order.item, 0):
        raise Refused("They have not that many.")
    thing = find_gear(run.content, order.item)
    cost = {run.society.money: asking_price(run, thing, order.count)}
    goods.require(run, cost)

    def deal() -> None:
        _note_purchase(run, shop, order)
        goods.exchange(run, take=cost, give={order.item: order.count})
        market = _market_stock(run)
        if order.item in market:
            market[order.item] -= order.count
        if thing.kind == "weapon":
            for weapon in run.world.get(run.hero, Kit).items[-order.count :]:
                weapon.rounds.clear()  # A new gun is made loaded, but rounds are sold apart.
        record.count_use(run, "negotiation")

    return Act(Price(), deal)


def _note_purchase(run: Run, shop: Shop, order: Buy) -> None:
    """The days until a shop is restocked count from the first purchase."""
    commerce = run.campaign.commerce
    bought = _bought_since_restocking(run, shop)
    if not bought:
        commerce.stocked[shop.id] = run.campaign.day
    commerce.bought[shop.id] = bought | {order.item: bought.get(order.item, 0) + order.count}


def sell(run: Run, order: Sell) -> Act:
    """Prepares to sell from the hero's kit. A gun's rounds and fittings are taken off it first."""
    kit = run.world.get(run.hero, Kit)
    item = gear.item_at(kit, order.slot)
    _require_lawful(run, item.id)
    if not 0 < order.count <= item.count:
        raise Refused("You have not that many.")
    takings = selling_price(run, item, order.count)
    if not takings:
        raise Refused("They will give you nothing for that.")

    def deal() -> None:
        gear.strip(kit, item)
        market = _market_stock(run)
        if item.id in market:
            market[item.id] += order.count
        sold = kits.remove(kit, item, order.count)
        name = kits.definition(run.content, sold).name
        run.emit(Exchanged(((name, -order.count),)))
        goods.exchange(run, take={}, give={run.society.money: takings})
        record.count_use(run, "negotiation")

    return Act(Price(), deal)


def lessons(run: Run) -> list[Lesson]:
    """The lessons that the open shop will give now."""
    return [lesson for lesson in open_shop(run).lessons if holds(run, lesson.when)]


def lesson_subject(run: Run, lesson: Lesson) -> tuple[str, Technique | tuple[str, int]]:
    """The title of a lesson, and what it teaches: a technique, or a specialisation with a rank of mastery."""
    if lesson.mastery:
        title = f"{stats.title(lesson.mastery)}: {_RANKS[lesson.rank - 1]}"
        return title, (lesson.mastery, lesson.rank)
    technique = run.content[Technique][lesson.technique or ""]
    return technique.name, technique


def study(run: Run, order: Study) -> Act:
    """Prepares to pay for a lesson, and to spend the hours that it takes."""
    offered = lessons(run)
    if not 0 <= order.lesson < len(offered):
        raise Refused("They teach no such thing.")
    lesson = offered[order.lesson]
    title, taught = lesson_subject(run, lesson)
    cost = {run.society.money: fee(run, lesson.price)}
    advancement.require_readiness(run.world, run.hero, taught)
    goods.require(run, cost)

    def learn() -> None:
        goods.exchange(run, take=cost, give={})
        advancement.learn(run.world, run.hero, taught)
        run.pass_time(run.content.tuning(GrowthTuning).lesson_hours * HOUR)
        run.emit(Learned(title))

    return Act(Price(), learn)
