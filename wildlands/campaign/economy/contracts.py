"""Work that comes of the real state of the world: escorts, bounties, recoveries and smuggling."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.campaign.economy import caravans, markets
from wildlands.campaign.events import Advanced
from wildlands.campaign.party import experience, goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import Caravan, Contract
from wildlands.campaign.story import reputation
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import SEARCH
from wildlands.content.kinds.trade import Good
from wildlands.content.kinds.tuning import Work
from wildlands.core.grid.points import Point, distance

_PACKET_DAYS = 8  # before a town has another to smuggle
_STANDING_FOR_WORK_DONE = 1
_STANDING_FOR_BROKEN_TRUST = -2


def terms(run: Run, contract: Contract) -> Work:
    """What the designer has set for this kind of contract."""
    work: Work = getattr(run.trade.contracts, contract.kind)
    return work


def wording(run: Run, contract: Contract) -> str:
    """A contract as the board and the journal put it."""
    if contract.goal in run.content[Town]:
        goal = run.town_name(contract.goal)
    else:
        goal = contract.goal[0].lower() + contract.goal[1:]  # It stands in the middle of a sentence.
    values = {"town": run.town_name(contract.town), "goal": goal, "subject": contract.subject, "pay": str(contract.pay)}
    words = terms(run, contract).words
    for key, value in values.items():
        words = words.replace("{" + key + "}", value)
    return words


def escorted(run: Run) -> Caravan | None:
    """The caravan that the party is escorting. It can escort only one."""
    return next((contract.caravan for contract in run.campaign.commerce.contracts if contract.kind == "escort"), None)


def on_offer(run: Run) -> list[Contract]:
    """The work on this town's board now. Asking changes nothing."""
    town = run.inside
    held = run.campaign.commerce.contracts
    if not isinstance(town, Town) or town.id in run.campaign.war.taken or len(held) >= run.trade.most_contracts:
        return []
    offered = []
    if caravan := _caravan_to_escort(run, town):
        offered.append(_escort(run, caravan))
    already_held = {(contract.kind, contract.cell) for contract in held}
    for contract in (*_against_lairs(run, town), *_smuggling(run, town)):
        if (contract.kind, contract.cell) not in already_held:
            offered.append(_with_pay_and_deadline(run, contract))
    return offered


def _with_pay_and_deadline(run: Run, contract: Contract) -> Contract:
    """Pay goes by distance, and rises as the war goes on."""
    work = terms(run, contract)
    rise = 1 + run.war.pay_rise * (run.campaign.day - 1)
    cells = distance(run.campaign.location.cell, contract.cell)
    contract.pay = round(rise * (work.pay + work.pay_per_cell * cells))
    contract.due = run.campaign.day + work.days
    return contract


def _caravan_to_escort(run: Run, town: Town) -> Caravan | None:
    """One that the town would send if it had a guard, or else one in sight that is bound elsewhere."""
    if escorted(run):
        return None
    if own := markets.consignment(run.content, run.economy, town.id, guarded=True):
        return own
    return next((caravan for caravan in caravans.in_sight(run).values() if caravan.destination != town.id), None)


def _escort(run: Run, caravan: Caravan) -> Contract:
    cargo = caravans.cargo(run.content, caravan)
    cell = run.region.find(caravan.destination)
    contract = Contract("escort", caravan.origin, caravan.destination, cell, cargo, pay=0, due=0, caravan=caravan)
    return _with_pay_and_deadline(run, contract)


def _against_lairs(run: Run, town: Town) -> Iterator[Contract]:
    for lair in run.economy.lairs:
        where = run.region.name(lair.cell)
        if distance(lair.cell, run.campaign.location.cell) <= run.trade.work_range:
            yield Contract("bounty", town.id, where, lair.cell, lair.chief, pay=0, due=0)
        lost = next((caravan for caravan in lair.taken if town.id in (caravan.origin, caravan.destination)), None)
        if lost and not lair.met:
            cargo = caravans.cargo(run.content, lost)
            yield Contract("recovery", town.id, where, lair.cell, cargo, pay=0, due=0, caravan=lost)


class _SmugglingRun(NamedTuple):
    gain: float  # the price there, over the price here
    cell: Point
    town: str
    good_name: str


def _smuggling(run: Run, town: Town) -> Iterator[Contract]:
    """A packet of whatever is dearest where it is forbidden, against its price here."""
    commerce = run.campaign.commerce
    last_sent = commerce.smuggled.get(town.id)
    if last_sent is not None and run.campaign.day < last_sent + _PACKET_DAYS:
        return
    if any(contract.kind == "smuggling" for contract in commerce.contracts):
        return
    best = max(_smuggling_runs(run, town), default=None)
    if best and best.gain > 1:
        yield Contract("smuggling", town.id, best.town, best.cell, best.good_name, pay=0, due=0)


def _smuggling_runs(run: Run, town: Town) -> Iterator[_SmugglingRun]:
    stock = run.economy.stock
    for good in run.content[Good].values():
        if good.id not in stock.get(town.id, ()) or town.allegiance in good.contraband:
            continue
        price_here = markets.price_factor(run.content, run.economy, town.id, good.id)
        if not price_here:
            continue
        for cell, other in run.towns.items():
            if run.holder(other) in good.contraband and good.id in stock.get(other.id, ()):
                price_there = markets.price_factor(run.content, run.economy, other.id, good.id)
                yield _SmugglingRun(price_there / price_here, cell, other.id, good.name)


def accept(run: Run, contract: Contract) -> None:
    """Takes on a contract, with the caravan or the packet that goes with it."""
    campaign = run.campaign
    campaign.commerce.contracts.append(contract)
    if contract.kind == "escort" and contract.caravan:
        _take_charge_of(run, contract.caravan)
    if contract.kind == "smuggling":
        campaign.commerce.smuggled[contract.town] = campaign.day
        goods.exchange(run, take={}, give={run.trade.packet: 1})
    if lair := markets.lair_at(run.economy, contract.cell):
        lair.known = True
        lair.until = max(lair.until, contract.due + 1)  # It must not move on while there is still time.
    run.emit(Advanced(terms(run, contract).name, wording(run, contract), "begun"))


def _take_charge_of(run: Run, caravan: Caravan) -> None:
    markets.take_off_the_road(run.economy, caravan)
    has_set_off = caravan.step > 0
    if has_set_off:
        run.economy.caravans.append(caravan)
    else:
        markets.send(run.economy, caravan, run.campaign.seconds)
    caravan.escorted = True


def join_caravan(run: Run) -> None:
    """Takes on the escort of the caravan that the party has stopped."""
    visit = run.campaign.commerce.visit
    if visit is None or escorted(run):
        return
    caravan = next((caravan for caravan in run.economy.caravans if caravan.id == visit.caravan.id), None)
    if caravan:
        accept(run, _escort(run, caravan))


def clear_lair(run: Run, cell: Point) -> None:
    """Removes the lair on a cell whose band has been beaten, and earns any bounty on it."""
    lair = markets.lair_at(run.economy, cell)
    if lair is None:
        return
    run.economy.lairs.remove(lair)
    for contract in run.campaign.commerce.contracts:
        if contract.kind == "bounty" and contract.cell == cell and not contract.met:
            contract.met = True
            journal = f"Collect your pay in {run.town_name(contract.town)}."
            run.emit(Advanced(terms(run, contract).name, journal, "open"))


def is_ready(run: Run, contract: Contract) -> bool:
    """Whether all that is left is to go back and be paid."""
    return contract.met or (contract.kind == "recovery" and run.carried(run.trade.stolen_cargo) > 0)


def search_smugglers(run: Run) -> None:
    """Has the guards stop a party that is bringing a packet into this town."""
    held = run.campaign.commerce.contracts
    if run.inside and any(contract.kind == "smuggling" and contract.goal == run.inside.id for contract in held):
        reputation.stop_at_the_gate(run, SEARCH)


def settle(run: Run) -> None:
    """Pays each contract that is done, and fails each that is past hope. A talk, such as a search, comes first."""
    if run.campaign.conversation:
        return
    for contract in list(run.campaign.commerce.contracts):
        _settle_one(run, contract)


def _settle_one(run: Run, contract: Contract) -> None:
    here = run.place.id if run.place else None
    if contract.kind == "smuggling" and not run.carried(run.trade.packet):
        fail(run, contract, "The packet is lost.")
    elif is_ready(run, contract) and here == contract.town:
        cargo = {run.trade.stolen_cargo: 1} if contract.kind == "recovery" else {}
        _pay(run, contract, handed_over=cargo)
    elif contract.kind == "escort" and here == contract.goal:
        _pay(run, contract, handed_over={})
    elif contract.kind == "smuggling" and here == contract.goal and run.inside:
        _pay(run, contract, handed_over={run.trade.packet: 1})
    elif run.campaign.day > contract.due and not is_ready(run, contract):
        fail(run, contract, "It is too late now.")


def _close(run: Run, contract: Contract) -> None:
    held = run.campaign.commerce.contracts
    held[:] = [other for other in held if other is not contract]
    if contract.kind == "escort" and contract.caravan:
        markets.take_off_the_road(run.economy, contract.caravan)


def _pay(run: Run, contract: Contract, handed_over: dict[str, int]) -> None:
    work = terms(run, contract)
    _close(run, contract)
    if contract.caravan:
        markets.deliver(run.economy, contract.caravan)
    run.emit(Advanced(work.name, "", "done"))
    goods.exchange(run, take=handed_over, give={run.society.money: contract.pay})
    experience.earn(run, work.xp, work.name)
    if contract.kind != "smuggling":
        reputation.change(run, contract.town, _STANDING_FOR_WORK_DONE, work.name)


def fail(run: Run, contract: Contract, reason: str) -> None:
    """Ends a contract unpaid. It costs standing only if the party was trusted with something."""
    name = terms(run, contract).name
    _close(run, contract)
    run.emit(Advanced(name, reason, "failed"))
    if contract.kind == "smuggling":
        goods.exchange(run, take={run.trade.packet: run.carried(run.trade.packet)}, give={})
    if contract.kind in ("escort", "smuggling"):
        reputation.change(run, contract.town, _STANDING_FOR_BROKEN_TRUST, name)
