"""Having the party's gear improved: by a smith, with attachments off the shelf, and by their own hands."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.campaign.orders import Buy, Rework
from wildlands.content.kinds.gear import Build, Supply, Trait
from wildlands.content.kinds.gear.smiths import GearTuning, Smith
from wildlands.content.kinds.gear.stats import objection, with_part
from wildlands.game.view.figures import Thing
from wildlands.lab.bot import gear
from wildlands.lab.bot.seat import Seat

_MOST_JOBS = 4  # in one visit
_GAIN_FOR_THE_PURSE = 0.25  # for which it would spend all that it can spare
_LIKELY = 0.6  # the chance at which the party tries a job themselves
_ROUNDS_TO_RECHAMBER = 40  # that must be in the pack already


class _Deal(NamedTuple):
    """One way to improve a thing. An attachment that is not yet the party's is bought first."""

    gain: float
    price: int
    order: Rework
    buys: bool = False


def _gear_in_use(seat: Seat) -> list[Thing]:
    """What is about to be replaced by something in the pack is left out."""
    party = seat.party  # Nothing is spent on a follower who is no companion.
    things = [thing for thing in seat.view.workshop.things() if thing.owner in party]
    spares = [thing for thing in things if not thing.item.equipped and thing.owner == seat.story.hero]
    outgoing = {(gear.user(seat, thing), thing.item.kind) for thing in spares}
    return [thing for thing in things if thing.item.equipped and (thing.owner, thing.item.kind) not in outgoing]


def _is_worth(gain: float, price: float, budget: int) -> bool:
    return price <= max(0, budget) and gain > max(gear.LEAST_GAIN, _GAIN_FOR_THE_PURSE * price / max(1, budget))


def _jobs(seat: Seat, thing: Thing) -> Iterator[_Deal]:
    workshop = seat.view.workshop
    for job in workshop.jobs(thing):
        donor = workshop.donor(job)
        if (donor and gear.is_of_use(seat, donor)) or (job.attempt and job.attempt.chance < _LIKELY):
            continue
        if job.order.work == "rechamber" and gear.rounds(seat, thing.owner, job.order.id) < _ROUNDS_TO_RECHAMBER:
            continue
        yield _Deal(gear.share_gained(seat, thing, job.result), job.cost.get(seat.story.money_id, 0), job.order)


def _with(seat: Seat, thing: Thing, part: Supply | Trait) -> Build | None:
    build = thing.item.build
    return None if objection(seat.content, build, part) else with_part(build, part)


def _fitting_fee(seat: Seat, attachment: Supply) -> int:
    """The list price of the work, which is near enough."""
    return attachment.fitting_need * seat.content.tuning(GearTuning).jobs.fit.fee


def _purchases(seat: Seat, thing: Thing, prices: dict[str, int]) -> Iterator[_Deal]:
    for id, price in prices.items():
        attachment = seat.content[Supply][id]
        if result := _with(seat, thing, attachment):
            order = Rework(thing.owner, thing.slot, "fit", id)
            yield _Deal(gear.share_gained(seat, thing, result), price + _fitting_fee(seat, attachment), order, True)


def improve(seat: Seat, reserve: int, *, before_selling: bool = False) -> None:
    """Has the best jobs done, one at a time. With a smith they are paid for, and else the party does them."""
    for _ in range(_MOST_JOBS):
        prices = {}
        if seat.view.workshop.has_smith:
            supplies = seat.content[Supply]
            wares = seat.story.wares()
            prices = {ware.id: ware.price for ware in wares if ware.id in supplies and supplies[ware.id].place}
        deals = [
            deal for thing in _gear_in_use(seat) for deal in (*_jobs(seat, thing), *_purchases(seat, thing, prices))
        ]
        if before_selling:
            deals = [deal for deal in deals if deal.order.work in ("mend", "move")]
        budget = seat.story.money - reserve
        fair = [deal for deal in deals if _is_worth(deal.gain, deal.price, budget)]
        for deal in sorted(fair, key=lambda deal: deal.gain, reverse=True):
            if deal.buys and not seat.do(Buy(deal.order.id)):
                continue
            if seat.do(deal.order):
                break
        else:
            return


def has_business(seat: Seat, smith: Smith, reserve: int) -> bool:
    """Guesses from list prices whether a smith could do anything that is worth the walk."""
    budget = seat.story.money - reserve
    tuning = seat.content.tuning(GearTuning)
    in_the_pack = (thing.item.id for thing in seat.view.things(seat.story.hero) if thing.item.kind == "supply")
    supplies = seat.content[Supply]
    offers: list[tuple[Supply | Trait, float]] = [(supplies[id], supplies[id].price) for id in smith.stock]
    offers += [(supplies[id], _fitting_fee(seat, supplies[id])) for id in in_the_pack if supplies[id].place]
    traits = seat.content[Trait]
    offers += [(traits[id], traits[id].price * tuning.work_markup) for id in smith.works]
    for thing in _gear_in_use(seat):
        if budget > tuning.jobs.mend.fee * 2 and any(traits[id].tone == "bad" for id in thing.item.traits):
            return True
        for part, price in offers:
            result = _with(seat, thing, part) if price <= budget else None
            if result and _is_worth(gear.share_gained(seat, thing, result), price, budget):
                return True
    return False
