"""Caravans as the party meets them: seen on the road, stopped, and robbed."""

from copy import copy

from wildlands.campaign.economy import markets
from wildlands.campaign.events import Passed
from wildlands.campaign.places import building, fixtures, naming
from wildlands.campaign.run import Run
from wildlands.campaign.state import Caravan, Lair, Visit
from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import Good
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Identity, Kit, Visitor
from wildlands.sim.systems import gear

_AHEAD = 5  # tiles from the party, that the carts have stopped


def cargo(content: Content, caravan: Caravan) -> str:
    return " and ".join(content[Good][good].name for good in caravan.goods)


def in_sight(run: Run) -> dict[Point, Caravan]:
    far = run.campaign.day <= run.campaign.places.surveyed_until
    moving = ((markets.whereabouts(run.content, c), c) for c in run.economy.caravans if c.step and not c.escorted)
    return {
        cell: caravan
        for cell, caravan in moving
        if far or distance(cell, run.campaign.location.cell) <= run.trade.caravan_sight
    }


def known_lairs(run: Run) -> list[Lair]:
    far = run.campaign.day <= run.campaign.places.surveyed_until
    return [lair for lair in run.economy.lairs if lair.known or far]


def beside(run: Run) -> Caravan | None:
    near = (caravan for cell, caravan in in_sight(run).items() if distance(cell, run.campaign.location.cell) <= 1)
    return None if run.place else next(near, None)


def passing(run: Run, caravan: Caravan) -> Passed:
    towns = run.content[Town]
    return Passed(cargo(run.content, caravan), towns[caravan.origin].name, towns[caravan.destination].name)


def muster(run: Run, caravan: Caravan, at: Point) -> list[Entity]:
    """Its people, the master first. They are the same wherever it is met."""
    world, dice = run.world, Dice(run.campaign.seed, "caravan", caravan.id)
    roles = [
        id for id, span in run.content[Band][run.trade.caravan_band].members.items() for _ in range(dice.between(*span))
    ]
    people = [
        building.place_person(world, id, point, dice, {})
        for id, point in zip(roles, building.room_at(world, at, len(roles)), strict=True)
    ]
    for person in people:
        world.attach(person, Visitor())
    for master in people[:1]:
        world.get(master, Identity).name = naming.draw(run.content, run.content[Town][caravan.origin].allegiance, dice)
    return people


def stop(run: Run, caravan: Caravan) -> None:
    world = run.world
    at = building.room_at(world, world.where(run.hero), 4 * _AHEAD**2)[-1]
    cart = fixtures.place(world, run.trade.cart, at)
    world.attach(cart, Visitor())
    people = muster(run, caravan, building.room_at(world, at, 2)[-1])
    run.campaign.commerce.visit = Visit(copy(caravan), cart, at, people[0] if people else cart)
    run.emit(passing(run, caravan))


def mind_the_cart(run: Run) -> None:
    """A caravan that has lost its master, or its load, goes no further. Its town will feel the want."""
    visit, world = run.campaign.commerce.visit, run.world
    if visit is None:
        return
    emptied = visit.cart not in world
    if emptied or world.get(visit.master, Actor).state != "up":
        markets.strike_off(run.economy, visit.caravan)
    if emptied and visit.caravan.goods:
        loads = {good: min(count, run.trade.most_loot) for good, count in visit.caravan.goods.items()}
        gear.leave_heap(world, visit.at, "the load", kits.stock(run.content, Kit(), loads))
        visit.caravan.goods = {}
