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

_CART_DISTANCE = 5  # tiles from the party


def cargo(content: Content, caravan: Caravan) -> str:
    """What a caravan carries, in words."""
    return " and ".join(content[Good][good].name for good in caravan.goods)


def _has_surveyed(run: Run) -> bool:
    return run.campaign.day <= run.campaign.places.surveyed_until


def in_sight(run: Run) -> dict[Point, Caravan]:
    """The caravans on the road that the party's map shows, by cell."""
    sees_all = _has_surveyed(run)
    seen = {}
    for caravan in run.economy.caravans:
        if not caravan.step or caravan.escorted:
            continue
        cell = markets.whereabouts(run.content, caravan)
        if sees_all or distance(cell, run.campaign.location.cell) <= run.trade.caravan_sight:
            seen[cell] = caravan
    return seen


def known_lairs(run: Run) -> list[Lair]:
    """The lairs that the party's map shows."""
    return [lair for lair in run.economy.lairs if lair.known or _has_surveyed(run)]


def within_reach(run: Run) -> Caravan | None:
    """A caravan that is near enough to be stopped. None can be at a town or a site."""
    if run.place:
        return None
    for cell, caravan in in_sight(run).items():
        if distance(cell, run.campaign.location.cell) <= 1:
            return caravan
    return None


def sighting(run: Run, caravan: Caravan) -> Passed:
    """The event that tells the player what a caravan carries, and between which towns."""
    return Passed(cargo(run.content, caravan), run.town_name(caravan.origin), run.town_name(caravan.destination))


def place_crew(run: Run, caravan: Caravan, at: Point) -> list[Entity]:
    """Puts a caravan's people on the map, and returns them with the master first."""
    world = run.world
    dice = Dice(run.campaign.seed, "caravan", caravan.id)  # They are the same wherever it is met.
    template_ids = []
    for template_id, (fewest, most) in run.content[Band][run.trade.caravan_band].members.items():
        template_ids += [template_id for _ in range(dice.between(fewest, most))]

    crew = []
    for template_id, point in zip(template_ids, building.room_at(world, at, len(template_ids)), strict=True):
        crew.append(building.place_person(world, template_id, point, dice, {}))
    for person in crew:
        world.attach(person, Visitor())
    if crew:
        home_faction = run.content[Town][caravan.origin].allegiance
        world.get(crew[0], Identity).name = naming.draw(run.content, home_faction, dice)
    return crew


def stop(run: Run, caravan: Caravan) -> None:
    """Puts a caravan's cart and crew on the map, a little way from the party."""
    world = run.world
    tiles_within_distance = (2 * _CART_DISTANCE) ** 2
    cart_point = building.room_at(world, world.where(run.hero), tiles_within_distance)[-1]
    cart = fixtures.place(world, run.trade.cart, cart_point)
    world.attach(cart, Visitor())
    beside_the_cart = building.room_at(world, cart_point, 2)[-1]
    crew = place_crew(run, caravan, beside_the_cart)
    master = crew[0] if crew else cart
    run.campaign.commerce.visit = Visit(copy(caravan), cart, cart_point, master)
    run.emit(sighting(run, caravan))


def check_for_robbery(run: Run) -> None:
    """Ends the journey of a stopped caravan that has lost its master or its load. Its town will feel the want."""
    visit = run.campaign.commerce.visit
    if visit is None:
        return
    world = run.world
    cart_opened = visit.cart not in world
    if cart_opened or world.get(visit.master, Actor).state != "up":
        markets.take_off_the_road(run.economy, visit.caravan)
    if cart_opened and visit.caravan.goods:
        loads = {good: min(count, run.trade.most_loot) for good, count in visit.caravan.goods.items()}
        gear.leave_heap(world, visit.at, "the load", kits.stock(run.content, Kit(), loads))
        visit.caravan.goods = {}
