"""Altering weapons and armour: for a fee in a smith's shop, or anywhere else with scrap and a check of Engineering.

No job pays for itself. A smith asks at least what the work adds to the list price, and a shop gives less for gear than
it would ask. What the party can do alone adds worth only by using up something that was found, and cannot be bought.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from wildlands.campaign.economy import trade
from wildlands.campaign.events import Exchanged, Told
from wildlands.campaign.orders import Rework, Work
from wildlands.campaign.party import goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import checks
from wildlands.campaign.story.checks import Attempt
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Build, Caliber, Supply, Trait, Weapon, item_stats
from wildlands.content.kinds.gear.smiths import GearTuning, JobCost
from wildlands.content.kinds.gear.stats import AnyPart, in_the_way, objection, with_part, without_part
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear

_FREE = JobCost.model_construct(fee=0, scrap=0, hours=0)


class Job(NamedTuple):
    """One piece of work that could be done on an item, with all that it would take."""

    order: Rework
    title: str
    part: AnyPart | None  # that goes on or comes off
    result: Build
    cost: dict[str, int]  # money or scrap, by id
    hours: float
    attempt: Attempt | None  # None for what cannot fail


def jobs(run: Run, owner: Entity, slot: int) -> list[Job]:
    """All that could be done to one of the party's things here, whether it can be afforded or not."""
    item = gear.item_at(run.world.get(owner, Kit), slot)
    if item.kind not in ("weapon", "armor") or kits.is_natural(run.content, item):
        return []
    offers = list(_attachment_offers(run, item))
    if not kits.definition(run.content, item).unique:
        offers += [*_trait_offers(run, item), *_caliber_offers(run.content, item.build)]
    return [_priced(run, item, Rework(owner, slot, *offer.what), offer) for offer in offers]


class _Offer(NamedTuple):
    """A job before its cost is known. `what` is the rest of its order: the sort of work, an id, and any donor."""

    what: tuple[Work, str, int | None]
    title: str
    part: AnyPart | None
    result: Build


def _attachment_offers(run: Run, item: Item) -> Iterator[_Offer]:
    content, build = run.content, item.build
    for spare in run.world.get(run.hero, Kit).items:
        fitting = content[Supply][spare.id] if spare.kind == "supply" else None
        if fitting is None or fitting.place is None or fitting.id in build.fittings:
            continue
        old = in_the_way(item_stats(content, build), fitting)
        cleared = without_part(build, old) if old else build
        if objection(content, cleared, fitting) is None:
            title = f"Swap in the {fitting.name}" if old else f"Fit the {fitting.name}"
            yield _Offer(("fit", fitting.id, None), title, fitting, with_part(cleared, fitting))
    for fitting in (content[Supply][id] for id in build.fittings):
        yield _Offer(("unfit", fitting.id, None), f"Take off the {fitting.name}", fitting, without_part(build, fitting))


def _trait_offers(run: Run, item: Item) -> Iterator[_Offer]:
    content, build = run.content, item.build
    for trait in (content[Trait][id] for id in build.traits):
        title = f"Mend: {trait.name}" if trait.tone == "bad" else f"Undo: {trait.name}"
        yield _Offer(("mend", trait.id, None), title, trait, without_part(build, trait))
    for slot, donor in enumerate(run.world.get(run.hero, Kit).items):
        if donor is item or donor.equipped or not donor.traits or kits.definition(content, donor).unique:
            continue
        for trait in (content[Trait][id] for id in donor.traits):
            if trait.tone != "bad" and objection(content, build, trait) is None:
                yield _Offer(("move", trait.id, slot), f"Move in: {trait.name}", trait, with_part(build, trait))
    maker = trade.smith(run)
    if maker is None:
        return
    for id in maker.works:
        trait = content[Trait][id]
        if objection(content, build, trait) is None:
            yield _Offer(("make", id, None), f"Make: {trait.name}", trait, with_part(build, trait))


def _caliber_offers(content: Content, build: Build) -> Iterator[_Offer]:
    if build.kind != "weapon":
        return
    original = content[Weapon][build.id].caliber
    groups = (group for group in content.tuning(GearTuning).calibers if original in group)
    for id in next(groups, ()):
        if id != (build.caliber or original):
            result = build._replace(caliber="" if id == original else id)
            yield _Offer(("rechamber", id, None), f"Rechamber for {content[Caliber][id].name}", None, result)


def _priced(run: Run, item: Item, order: Rework, offer: _Offer) -> Job:
    usual: JobCost = getattr(run.content.tuning(GearTuning).jobs, order.work, _FREE)
    need, times = usual.need, 1
    if isinstance(offer.part, Supply):
        need = times = offer.part.fitting_need if order.work == "fit" else 0
    attempt = None
    if not times:
        cost = {}
    elif trade.smith(run):
        list_price = times * usual.fee + _price_of_the_gain(run.content, item.build, order, offer)
        cost = {run.society.money: trade.fee(run, list_price)}
    else:
        cost = {run.society.scrap: times * usual.scrap}
        attempt = checks.attempt(run, "repair" if order.work == "mend" else "manufacturing", need)
    return Job(order, offer.title, offer.part, offer.result, cost, times * usual.hours, attempt)


def _price_of_the_gain(content: Content, before: Build, order: Rework, offer: _Offer) -> float:
    """What a smith adds to the fee: what the item gains in price, or a multiple of a trait that is made to order."""
    if order.work == "make" and offer.part:
        merits = sum(1 for id in before.traits if content[Trait][id].tone != "bad")
        return content[Trait][offer.part.id].price * content.tuning(GearTuning).work_markup * (1 + merits)
    return max(0.0, item_stats(content, offer.result).gear.price - item_stats(content, before).gear.price)


def rework(run: Run, order: Rework) -> Act:
    """Prepares to do a job. A partial success takes twice as long. A failure spoils half of the scrap, and no more."""
    if order.owner not in run.party:
        raise Refused("That is not the party's.")
    if run.world.clock.fighting:
        raise Refused("Not with enemies about.")
    if run.campaign.conversation and not trade.smith(run):
        raise Refused("There is no gunsmith here.")
    job = next((job for job in jobs(run, order.owner, order.slot) if job.order == order), None)
    if job is None:
        raise Refused("That cannot be done to it.")
    goods.require(run, job.cost)

    def work() -> None:
        result = checks.roll(run, job.attempt) if job.attempt else "success"
        if result == "failure":
            cost = {id: ceil(count / 2) for id, count in job.cost.items()}
        else:
            cost = job.cost
            _carry_out(run, job)
        goods.exchange(run, take=cost, give={})  # Last, since emptying a stack moves the slots after it.
        if job.hours:
            run.pass_time((2 * job.hours if result == "partial" else job.hours) * HOUR)

    return Act(Price(), work, job.attempt.chance if job.attempt else None)


def _carry_out(run: Run, job: Job) -> None:
    content, order = run.content, job.order
    pack = run.world.get(run.hero, Kit)
    owners_kit = run.world.get(order.owner, Kit)
    item = owners_kit.items[order.slot]
    name = kits.definition(content, item).name
    if order.donor is not None:
        donor = pack.items[order.donor]
        run.emit(Exchanged(((kits.definition(content, donor).name, -1),)))
        gear.strip(pack, donor)
        kits.remove(pack, donor)
    if order.work == "fit":
        gear.spend(pack, order.id, 1)
    for id in item.fittings:
        if id not in job.result.fittings:
            kits.add(pack, Item("supply", id))
    gear.alter(content, owners_kit, item, job.result)
    run.emit(Told(f"The work on the {name} is done. {job.title}."))
