"""Work that comes of the real state of the world: escorts, bounties, recoveries and smuggling."""

from collections.abc import Iterator

from wildlands.campaign.economy import caravans, markets
from wildlands.campaign.events import Advanced
from wildlands.campaign.party import companions, experience
from wildlands.campaign.run import Run
from wildlands.campaign.state import Caravan, Contract
from wildlands.campaign.story import reputation
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import SEARCH
from wildlands.content.kinds.trade import Good
from wildlands.content.kinds.tuning import Work
from wildlands.core.grid.points import Point, distance

_PACKET_DAYS = 8  # before a town has another


def terms(run: Run, contract: Contract) -> Work:
    work: Work = getattr(run.trade.contracts, contract.kind)
    return work


def wording(run: Run, contract: Contract) -> str:
    towns = run.content[Town]
    goal = towns[contract.goal].name if contract.goal in towns else contract.goal[0].lower() + contract.goal[1:]
    values = {"town": towns[contract.town].name, "goal": goal, "subject": contract.subject, "pay": str(contract.pay)}
    words = terms(run, contract).words
    for key, value in values.items():
        words = words.replace(f"{{{key}}}", value)
    return words


def _priced(run: Run, contract: Contract, start: Point) -> Contract:
    work = terms(run, contract)
    rise = 1 + run.war.pay_rise * (run.campaign.day - 1)
    contract.pay = round(rise * (work.pay + work.pay_per_cell * distance(start, contract.cell)))
    contract.due = run.campaign.day + work.days
    return contract


def _escort(run: Run, caravan: Caravan) -> Contract:
    goods, cell = caravans.cargo(run.content, caravan), run.region.find(caravan.destination)
    contract = Contract("escort", caravan.origin, caravan.destination, cell, goods, 0, 0, caravan)
    return _priced(run, contract, run.campaign.location.cell)


def escorted(run: Run) -> Caravan | None:
    return next((contract.caravan for contract in run.campaign.commerce.contracts if contract.kind == "escort"), None)


def on_offer(run: Run) -> list[Contract]:
    town, held = run.inside, run.campaign.commerce.contracts
    if not isinstance(town, Town) or len(held) >= run.trade.most_contracts or town.id in run.campaign.war.taken:
        return []
    passing = (caravan for caravan in caravans.in_sight(run).values() if caravan.destination != town.id)
    own = markets.consignment(run.content, run.economy, town.id, guarded=True)
    caravan = None if escorted(run) else own or next(passing, None)
    others = (
        _priced(run, contract, run.campaign.location.cell)
        for contract in (*_against_lairs(run, town), *_packets(run, town))
    )
    taken = {(contract.kind, contract.cell) for contract in held}
    return [*([_escort(run, caravan)] if caravan else []), *(c for c in others if (c.kind, c.cell) not in taken)]


def _against_lairs(run: Run, town: Town) -> Iterator[Contract]:
    for lair in run.economy.lairs:
        where = run.region.name(lair.cell)
        if distance(lair.cell, run.campaign.location.cell) <= run.trade.work_range:
            yield Contract("bounty", town.id, where, lair.cell, lair.chief, 0, 0)
        lost = next((caravan for caravan in lair.taken if town.id in (caravan.origin, caravan.destination)), None)
        if lost and not lair.met:
            yield Contract("recovery", town.id, where, lair.cell, caravans.cargo(run.content, lost), 0, 0, lost)


def _packets(run: Run, town: Town) -> Iterator[Contract]:
    """Of whatever is dearest where it is forbidden, against its price here."""
    if run.campaign.day < run.campaign.commerce.smuggled.get(town.id, -_PACKET_DAYS) + _PACKET_DAYS:
        return
    if any(contract.kind == "smuggling" for contract in run.campaign.commerce.contracts):
        return
    gains = [
        (markets.price_factor(run.content, run.economy, other.id, good.id) / here, cell, other.id, good.name)
        for good in run.content[Good].values()
        if good.id in run.economy.stock.get(town.id, ()) and town.allegiance not in good.contraband
        if (here := markets.price_factor(run.content, run.economy, town.id, good.id))
        for cell, other in run.towns.items()
        if run.holder(other) in good.contraband and good.id in run.economy.stock.get(other.id, ())
    ]
    if gains and (best := max(gains))[0] > 1:
        yield Contract("smuggling", town.id, best[2], best[1], best[3], 0, 0)


def accept(run: Run, contract: Contract) -> None:
    campaign = run.campaign
    campaign.commerce.contracts.append(contract)
    if contract.kind == "escort" and (caravan := contract.caravan):
        markets.strike_off(run.economy, caravan)
        if not caravan.step:
            markets.send(run.economy, caravan, campaign.seconds)
        else:
            run.economy.caravans.append(caravan)
        caravan.escorted = True
    if contract.kind == "smuggling":
        campaign.commerce.smuggled[contract.town] = campaign.day
        companions.exchange(run, {}, {run.trade.packet: 1})
    for lair in (lair for lair in run.economy.lairs if lair.cell == contract.cell):
        lair.known, lair.until = True, max(lair.until, contract.due + 1)
    run.emit(Advanced(terms(run, contract).name, wording(run, contract), "begun"))


def join_caravan(run: Run) -> None:
    visit = run.campaign.commerce.visit
    caravan = next((c for c in run.economy.caravans if visit and c.id == visit.caravan.id), None)
    if caravan and not escorted(run):
        accept(run, _escort(run, caravan))


def rout(run: Run, cell: Point) -> None:
    """The band here has been dealt with."""
    for lair in [lair for lair in run.economy.lairs if lair.cell == cell]:
        run.economy.lairs.remove(lair)
        for contract in (
            c for c in run.campaign.commerce.contracts if c.kind == "bounty" and c.cell == cell and not c.met
        ):
            contract.met = True
            run.emit(
                Advanced(
                    terms(run, contract).name, f"Collect your pay in {run.content[Town][contract.town].name}.", "open"
                )
            )


def is_ready(run: Run, contract: Contract) -> bool:
    """Whether all that is left is to go back and be paid."""
    return contract.met or (contract.kind == "recovery" and run.carried(run.trade.stolen_cargo) > 0)


def at_the_gate(run: Run) -> None:
    if run.inside and any(c.kind == "smuggling" and c.goal == run.inside.id for c in run.campaign.commerce.contracts):
        reputation.stop_at_the_gate(run, SEARCH)


def settle(run: Run) -> None:
    campaign, here = run.campaign, run.place.id if run.place else None
    for contract in list(campaign.commerce.contracts) if not campaign.conversation else ():
        if contract.kind == "smuggling" and not run.carried(run.trade.packet):
            fail(run, contract, "The packet is lost.")
        elif is_ready(run, contract) and here == contract.town:
            _pay(run, contract, {run.trade.stolen_cargo: 1} if contract.kind == "recovery" else {})
        elif contract.kind == "escort" and here == contract.goal:
            _pay(run, contract, {})
        elif contract.kind == "smuggling" and here == contract.goal and run.inside:
            _pay(run, contract, {run.trade.packet: 1})
        elif campaign.day > contract.due and not is_ready(run, contract):
            fail(run, contract, "It is too late now.")


def _close(run: Run, contract: Contract) -> None:
    run.campaign.commerce.contracts[:] = [other for other in run.campaign.commerce.contracts if other is not contract]
    if contract.kind == "escort" and contract.caravan:
        markets.strike_off(run.economy, contract.caravan)


def _pay(run: Run, contract: Contract, handed_over: dict[str, int]) -> None:
    work = terms(run, contract)
    _close(run, contract)
    if contract.caravan:
        markets.deliver(run.economy, contract.caravan)
    run.emit(Advanced(work.name, "", "done"))
    companions.exchange(run, handed_over, {run.society.money: contract.pay})
    experience.earn(run, work.xp, work.name)
    if contract.kind != "smuggling":
        reputation.change(run, contract.town, 1, work.name)


def fail(run: Run, contract: Contract, reason: str) -> None:
    _close(run, contract)
    run.emit(Advanced(terms(run, contract).name, reason, "failed"))
    if contract.kind in ("escort", "smuggling"):  # they were trusted with something
        companions.exchange(
            run, {run.trade.packet: run.carried(run.trade.packet)} if contract.kind == "smuggling" else {}, {}
        )
        reputation.change(run, contract.town, -2, terms(run, contract).name)
