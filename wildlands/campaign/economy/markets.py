"""Towns that make and use goods, the caravans between them, and the bands that prey on those.

It needs no player and no map in motion, so a year of it can be run by itself.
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

_SETTING_OFF = (7, 13)  # hours
_FULL = 2  # times the target: the stores are full, and work stops
_KEPT = 0.9  # times the target: what a town will not part with
_WANTED = 1.25  # times the target: what a town orders up to
_LAIR_ROOM = 3  # cells from any town


@lru_cache(maxsize=1024)
def target(content: Content, town: str, good: str) -> float:
    """The stock at which a good costs its list price. 0 where it is not traded."""
    market = content[Market].get(town)
    daily = max(market.uses.get(good, 0), market.makes.get(good, 0) / 2) if market else 0
    return daily * content.tuning(EconomyTuning).days_in_store


def price_factor(content: Content, economy: Economy, town: str, good: str, change: int = 0) -> float:
    """What the price is multiplied by, once the stock has changed by so many loads."""
    tuning, stock = content.tuning(EconomyTuning), economy.stock.get(town, {}).get(good)
    if stock is None:
        return 1.0
    scarcity = target(content, town, good) / max(0.01, stock + change)
    factor = scarcity**tuning.elasticity * economy.bias.get(town, {}).get(good, 1)
    return float(max(tuning.prices[0], min(tuning.prices[1], factor)))


@lru_cache(maxsize=512)
def route(content: Content, origin: str, destination: str) -> list[Point]:
    """From gate to gate. Empty if there is no way."""
    region = overworld(content)
    start = region.find(origin)
    path = region.routes(start).path_to(region.find(destination))
    return [start, *path] if path else []


def whereabouts(content: Content, caravan: Caravan) -> Point:
    return route(content, caravan.origin, caravan.destination)[caravan.step]


def begin(content: Content, seed: int) -> Economy:
    """Some days before the run, so that there are caravans on the road when it starts."""
    markets = content[Market].values()
    stock = {m.id: {good: target(content, m.id, good) for good in (*m.makes, *m.uses)} for m in markets}
    economy = Economy(-content.tuning(EconomyTuning).head_start, stock)
    list(advance(content, economy, seed, 0))
    economy.lairs.clear()
    return economy


def advance(content: Content, economy: Economy, seed: int, seconds: int) -> Iterator[Caravan]:
    """Brings it up to this time, and yields each caravan as it arrives."""
    while economy.day * DAY <= seconds:
        yield from _drive(content, economy, seed, economy.day * DAY)
        _work(content, economy)
        _settle(content, economy, Dice(seed, "lairs", economy.day))
        for town in economy.stock:
            for hour in _SETTING_OFF:
                if caravan := consignment(content, economy, town):
                    send(economy, caravan, economy.day * DAY + hour * HOUR)
        economy.day += 1
    yield from _drive(content, economy, seed, seconds)


def _work(content: Content, economy: Economy) -> None:
    """People use less of what is short, so a town that is cut off runs down slowly."""
    for town, stock in economy.stock.items():
        market = content[Market].get(town) or Market()
        for good, held in stock.items():
            usual = target(content, town, good) or 1
            used = market.uses.get(good, 0) * min(1, (held / usual) ** 0.5)
            stock[good] = max(0, held - used + min(market.makes.get(good, 0), max(0, _FULL * usual - held + used)))


def consignment(content: Content, economy: Economy, town: str, *, guarded: bool = False) -> Caravan | None:
    """What this town would send now, to whichever town is shortest of what it makes. With a guard, any want will do."""
    market, best, chosen = (
        content[Market].get(town),
        0 if guarded else content.tuning(EconomyTuning).worth_sending,
        None,
    )
    if market is None or not market.makes or content[Town][town].hidden:
        return None
    spare = {good: economy.stock[town].get(good, 0) - _KEPT * target(content, town, good) for good in market.makes}
    for other, stock in economy.stock.items():
        if other == town or content[Town][other].hidden or not route(content, town, other):
            continue
        inbound = [caravan.goods for caravan in economy.caravans if caravan.destination == other]
        goods, need = {}, 0.0
        for good in (good for good in spare if good in stock and good not in content[Market][other].makes):
            short = _WANTED * target(content, other, good) - stock[good] - fsum(load.get(good, 0) for load in inbound)
            if (count := int(min(short, spare[good]))) > 0:
                goods[good], need = count, max(need, short / target(content, other, good))
        if need > best:
            best, chosen = need, Caravan(economy.sent, town, other, goods, 0)
    return chosen


def send(economy: Economy, caravan: Caravan, seconds: int) -> None:
    economy.sent, caravan.due, caravan.left = economy.sent + 1, seconds, seconds
    economy.caravans.append(caravan)
    for good, count in caravan.goods.items():
        economy.stock[caravan.origin][good] -= count


def deliver(economy: Economy, caravan: Caravan) -> None:
    stock = economy.stock.get(caravan.destination, {})
    for good, count in caravan.goods.items():
        stock[good] = stock.get(good, 0) + count


def strike_off(economy: Economy, caravan: Caravan) -> None:
    economy.caravans[:] = [other for other in economy.caravans if other.id != caravan.id]


def _drive(content: Content, economy: Economy, seed: int, seconds: int) -> Iterator[Caravan]:
    tuning, region = content.tuning(EconomyTuning), overworld(content)
    for caravan in [caravan for caravan in economy.caravans if not caravan.escorted and caravan.due <= seconds]:
        path = route(content, caravan.origin, caravan.destination)
        while caravan.due <= seconds:
            caravan.step += 1
            if caravan.step >= len(path) - 1:
                strike_off(economy, caravan)
                deliver(economy, caravan)
                yield caravan
                break
            lair = next((lair for lair in economy.lairs if lair.cell == path[caravan.step]), None)
            if lair and Dice(seed, "raid", caravan.id, lair.cell).chance(tuning.lair_takes):
                strike_off(economy, caravan)
                lair.taken.append(caravan)
                break
            caravan.due += round(60 * tuning.caravan_pace * (region.land(path[caravan.step + 1]).minutes or 0))


def robs(content: Content, band: Band) -> bool:
    """People with somewhere to keep what they take."""
    role = content[Template][next(iter(band.members))]
    return band.loot is not None and role.body == "human"


def _settle(content: Content, economy: Economy, dice: Dice) -> None:
    """Bands move on in time, and new ones settle where the caravans pass."""
    tuning, region = content.tuning(EconomyTuning), overworld(content)
    economy.lairs[:] = [lair for lair in economy.lairs if lair.until > economy.day]
    if not economy.caravans or len(economy.lairs) >= tuning.most_lairs or not dice.chance(tuning.lair_chance):
        return
    prey = dice.pick(economy.caravans)
    cell = dice.pick(route(content, prey.origin, prey.destination))
    bands = {id: content[Band][id] for id in region.land(cell).bands}
    robbers = [
        band
        for band in bands.values()
        if robs(content, band) and band.from_distance <= distance(cell, region.region.start)
    ]
    crowded = (*region.towns, *(lair.cell for lair in economy.lairs))
    if robbers and all(distance(cell, other) >= _LAIR_ROOM for other in crowded):
        band = dice.pick(robbers)
        chief = naming.draw(content, content[Template][next(iter(band.members))].side, dice)
        economy.lairs.append(Lair(cell, band.id, chief, economy.day + tuning.lair_days))
