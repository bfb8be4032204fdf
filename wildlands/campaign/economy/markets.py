"""Towns that make and use goods, the caravans between them, and the bands that prey on those.

It needs no player and no map in motion, so a year of it can be run by itself. Goods are counted in loads.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import fsum

from wildlands.campaign.places import naming
from wildlands.campaign.state import DAY, HOUR, Caravan, Economy, Lair
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import Market
from wildlands.content.kinds.tuning import EconomyTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance

_DEPARTURE_HOURS = (7, 13)
_FULL = 2  # times the target: the stores are full, and work stops
_KEPT = 0.9  # times the target: what a town will not part with
_WANTED = 1.25  # times the target: what a town orders up to
_LEAST_STOCK = 0.01  # an empty store is priced as if it held this, so that nothing is divided by zero
_LAIR_ROOM = 3  # cells from any town or other lair


@lru_cache(maxsize=1024)
def target(content: Content, town: str, good: str) -> float:
    """The stock at which a good costs its list price. It is 0 where the good is not traded."""
    market = content[Market].get(town)
    if market is None:
        return 0
    daily = max(market.uses.get(good, 0), market.makes.get(good, 0) / 2)
    return daily * content.tuning(EconomyTuning).days_in_store


def usual_stock(content: Content, market: Market) -> dict[str, float]:
    """The stock with which a market begins: the target of each good that it makes or uses."""
    return {good: target(content, market.id, good) for good in (*market.makes, *market.uses)}


def price_factor(content: Content, economy: Economy, town: str, good: str, change: int = 0) -> float:
    """What the list price is multiplied by, once the stock has changed by so many loads."""
    stock = economy.stock.get(town, {}).get(good)
    if stock is None:
        return 1.0
    tuning = content.tuning(EconomyTuning)
    scarcity = target(content, town, good) / max(_LEAST_STOCK, stock + change)
    bias = economy.bias.get(town, {}).get(good, 1)
    war_bias = economy.war_bias.get(town, {}).get(good, 1)
    factor = scarcity**tuning.elasticity * bias
    lowest, highest = tuning.prices
    return float(max(lowest, min(highest, factor))) * war_bias


@lru_cache(maxsize=512)
def route(content: Content, origin: str, destination: str) -> list[Point]:
    """The cells from one town to another, with both ends. It is empty if there is no way."""
    region = overworld(content)
    start = region.find(origin)
    path = region.routes(start).path_to(region.find(destination))
    return [start, *path] if path else []


def whereabouts(content: Content, caravan: Caravan) -> Point:
    """The cell that a caravan has reached."""
    return route(content, caravan.origin, caravan.destination)[caravan.step]


def begin(content: Content, seed: int) -> Economy:
    """Makes an economy that has been going for some days, so that there are caravans on the road from the start."""
    stock = {market.id: usual_stock(content, market) for market in content[Market].values()}
    economy = Economy(day=-content.tuning(EconomyTuning).head_start, stock=stock)
    list(advance(content, economy, seed, seconds=0))
    economy.lairs.clear()
    return economy


def advance(
    content: Content, economy: Economy, seed: int, seconds: int, home: Point | None = None
) -> Iterator[Caravan]:
    """Brings the economy up to this time, and yields each caravan as it arrives. `home` is where the run began."""
    while economy.day * DAY <= seconds:
        midnight = economy.day * DAY
        yield from _move_caravans(content, economy, seed, until=midnight)
        _make_and_use_goods(content, economy)
        _move_lairs(content, economy, Dice(seed, "lairs", economy.day), home)
        for town in economy.stock:
            for hour in _DEPARTURE_HOURS:
                if caravan := consignment(content, economy, town):
                    send(economy, caravan, midnight + hour * HOUR)
        economy.day += 1
    yield from _move_caravans(content, economy, seed, until=seconds)


def _make_and_use_goods(content: Content, economy: Economy) -> None:
    for town, stock in economy.stock.items():
        market = content[Market].get(town) or Market()
        for good, held in stock.items():
            usual = target(content, town, good) or 1
            # People use less of what is short, so a town that is cut off runs down slowly.
            used = market.uses.get(good, 0) * min(1, (held / usual) ** 0.5)
            room_in_store = max(0, _FULL * usual - held + used)
            made = min(market.makes.get(good, 0), room_in_store)
            stock[good] = max(0, held - used + made)


def consignment(content: Content, economy: Economy, town: str, *, guarded: bool = False) -> Caravan | None:
    """What this town would send now, to whichever town is shortest of what it makes. With a guard, any want will do."""
    market = content[Market].get(town)
    if market is None or not market.makes or content[Town][town].hidden:
        return None
    spare = {good: economy.stock[town].get(good, 0) - _KEPT * target(content, town, good) for good in market.makes}
    greatest_need = 0 if guarded else content.tuning(EconomyTuning).worth_sending
    chosen = None
    for buyer in economy.stock:
        if buyer == town or content[Town][buyer].hidden or not route(content, town, buyer):
            continue
        goods, need = _order_from(content, economy, buyer, spare)
        if need > greatest_need:
            greatest_need = need
            chosen = Caravan(economy.sent, town, buyer, goods, due=0)
    return chosen


def _order_from(
    content: Content, economy: Economy, buyer: str, spare: dict[str, float]
) -> tuple[dict[str, int], float]:
    """The loads that a town would take of what is spare, and its worst shortage as a share of the target."""
    stock = economy.stock[buyer]
    inbound = [caravan for caravan in economy.caravans if caravan.destination == buyer]
    goods = {}
    need = 0.0
    for good in spare:
        if good not in stock or good in content[Market][buyer].makes:
            continue
        usual = target(content, buyer, good)
        on_the_way = fsum(caravan.goods.get(good, 0) for caravan in inbound)
        shortage = _WANTED * usual - stock[good] - on_the_way
        count = int(min(shortage, spare[good]))
        if count > 0:
            goods[good] = count
            need = max(need, shortage / usual)
    return goods, need


def send(economy: Economy, caravan: Caravan, seconds: int) -> None:
    """Loads a caravan from its town's stores, to set off at this time."""
    economy.sent += 1
    caravan.due = seconds
    caravan.left = seconds
    economy.caravans.append(caravan)
    for good, count in caravan.goods.items():
        economy.stock[caravan.origin][good] -= count


def deliver(economy: Economy, caravan: Caravan) -> None:
    """Adds a caravan's goods to the stores of the town that it was bound for."""
    stock = economy.stock.get(caravan.destination, {})
    for good, count in caravan.goods.items():
        stock[good] = stock.get(good, 0) + count


def take_off_the_road(economy: Economy, caravan: Caravan) -> None:
    """Removes a caravan, if it is still there. It is matched by id, since a contract or a visit holds a copy."""
    economy.caravans[:] = [other for other in economy.caravans if other.id != caravan.id]


def _move_caravans(content: Content, economy: Economy, seed: int, until: int) -> Iterator[Caravan]:
    """Moves each caravan on, cell by cell, until it arrives, is robbed or has caught up with the clock."""
    tuning = content.tuning(EconomyTuning)
    region = overworld(content)
    moving = [caravan for caravan in economy.caravans if not caravan.escorted and caravan.due <= until]
    for caravan in moving:
        path = route(content, caravan.origin, caravan.destination)
        while caravan.due <= until:
            caravan.step += 1
            if caravan.step >= len(path) - 1:
                take_off_the_road(economy, caravan)
                deliver(economy, caravan)
                yield caravan
                break
            lair = lair_at(economy, path[caravan.step])
            if lair and Dice(seed, "raid", caravan.id, lair.cell).chance(tuning.lair_takes):
                take_off_the_road(economy, caravan)
                lair.taken.append(caravan)
                break
            minutes_on_foot = region.land(path[caravan.step + 1]).minutes or 0
            caravan.due += round(60 * tuning.caravan_pace * minutes_on_foot)


def lair_at(economy: Economy, cell: Point) -> Lair | None:
    """The lair on a cell. No two share one."""
    return next((lair for lair in economy.lairs if lair.cell == cell), None)


def _leader_of(content: Content, band: Band) -> Template:
    return content[Template][next(iter(band.members))]


def _robs_caravans(content: Content, band: Band) -> bool:
    """Only people do, and only those with somewhere to keep what they take."""
    return band.loot is not None and _leader_of(content, band).body == "human"


def _move_lairs(content: Content, economy: Economy, dice: Dice, home: Point | None) -> None:
    """Bands move on in time, and new ones settle where the caravans pass."""
    tuning = content.tuning(EconomyTuning)
    region = overworld(content)
    economy.lairs[:] = [lair for lair in economy.lairs if lair.until > economy.day]
    if not economy.caravans or len(economy.lairs) >= tuning.most_lairs or not dice.chance(tuning.lair_chance):
        return

    prey = dice.pick(economy.caravans)
    cell = dice.pick(route(content, prey.origin, prey.destination))
    neighbours = [*region.towns, *(lair.cell for lair in economy.lairs)]
    if any(distance(cell, neighbour) < _LAIR_ROOM for neighbour in neighbours):
        return

    remoteness = region.remoteness(cell, home)
    local_bands = [content[Band][band_id] for band_id in region.land(cell).bands]
    robbers = [band for band in local_bands if _robs_caravans(content, band) and band.from_distance <= remoteness]
    if robbers:
        band = dice.pick(robbers)
        chief = naming.draw(content, _leader_of(content, band).side, dice)
        economy.lairs.append(Lair(cell, band.id, chief, until=economy.day + tuning.lair_days))
