"""What people say. Every rumour is read from the state of the world, so none can be false."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.campaign.economy import caravans, markets
from wildlands.campaign.events import Rumoured, Told
from wildlands.campaign.generated import back_ways, delves
from wildlands.campaign.run import Run
from wildlands.campaign.state import Delve, Lair
from wildlands.campaign.story import dealing
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import hearsay, occupation
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.trade import Good
from wildlands.content.kinds.war import Ending
from wildlands.core.grid.points import Point, distance

_RANGE = 16  # the cells over which news carries
_LOCAL = 6  # the cells within which people know the lie of a place
_DEAR = 1.2  # times the list price
_CHEAP = 0.7
_TALK_OF_THE_WAR = 0.6  # the chance that a rumour is of a way to win, while any is unheard of

# How much people like to tell each kind of thing. A price is told by the cube of its factor.
_DELVE_WEIGHT = 40
_DANGER_WEIGHT = 6
_BACK_WAY_WEIGHT = 6
_DEED_WEIGHT = 3
_KNOWN_LAIR_WEIGHT = 2
_WORK_WEIGHT = 1
_CARAVAN_WEIGHT = 0.3


class Rumour(NamedTuple):
    """One thing that might be told."""

    weight: float
    event: Rumoured
    lair: Lair | None = None  # that it puts on the party's map
    delve: Delve | None = None  # likewise
    back_way: str | None = None  # the place whose back way it gives away


def tell(run: Run) -> None:
    """Tells of the war, or of a way to end it, while the party has yet to hear. Otherwise it is the local news."""
    war = run.campaign.war
    if war.is_unheard_of:
        hearsay.hear_of_the_army(run)
    elif war.unheard_ways and run.campaign.dice().chance(_TALK_OF_THE_WAR):
        ending = run.content[Ending][run.campaign.dice().pick(war.unheard_ways)]
        run.emit(Told(ending.rumour))
        hearsay.hear_of(run, ending)
    else:
        _tell_local_news(run)


def _tell_local_news(run: Run) -> None:
    rumours = list(current(run)) or [Rumour(1, Rumoured("nothing"))]
    weights = {index: rumour.weight for index, rumour in enumerate(rumours)}
    told = rumours[run.campaign.dice().weighted(weights)]
    if told.lair:
        told.lair.known = True
    if told.delve:
        told.delve.known = True
    if told.back_way:
        back_ways.learn(run, told.back_way)
    run.emit(told.event)


def current(run: Run) -> Iterator[Rumour]:
    """Yields every rumour that is going round where the party is."""
    near_towns = [town.id for cell, town in run.towns.items() if _is_near(run, cell)]
    yield from _of_lairs(run)
    yield from _of_delves(run)
    yield from _of_back_ways(run)
    yield from _of_prices(run, near_towns)
    yield from _of_caravans(run, near_towns)
    yield from _of_deeds(run)
    yield from _of_work(run, near_towns)


def _is_near(run: Run, cell: Point) -> bool:
    return distance(run.campaign.location.cell, cell) <= _RANGE


def _of_lairs(run: Run) -> Iterator[Rumour]:
    for lair in run.economy.lairs:
        if not _is_near(run, lair.cell):
            continue
        where = run.region.name(lair.cell)
        if lair.taken:
            cargo = caravans.cargo(run.content, lair.taken[-1])
            yield Rumour(_DANGER_WEIGHT, Rumoured("robbed", lair.chief, where, cargo), lair)
        else:
            weight = _KNOWN_LAIR_WEIGHT if lair.known else _DANGER_WEIGHT
            yield Rumour(weight, Rumoured("lair", lair.chief, where, run.content[Band][lair.band].name), lair)


def _of_delves(run: Run) -> Iterator[Rumour]:
    for cell, place in delves.by_cell(run).items():
        delve = place.delve
        if delve and not delve.known and distance(run.campaign.location.cell, cell) <= _LOCAL:
            town = run.content[Town].get(delve.town)
            where = town.name if town else "here"
            prize = f"a fine {delves.prize_name(run, place)}"
            yield Rumour(_DELVE_WEIGHT, Rumoured("delve", place.name, where, prize), delve=delve)


def _of_back_ways(run: Run) -> Iterator[Rumour]:
    """Only of places on the party's map that it has yet to enter."""
    for id, (cell, name) in back_ways.untold(run, delves.known(run)).items():
        if distance(run.campaign.location.cell, cell) <= _LOCAL:
            yield Rumour(_BACK_WAY_WEIGHT, Rumoured("back way", name), back_way=id)


def _of_prices(run: Run, near_towns: list[str]) -> Iterator[Rumour]:
    for town in near_towns:
        for good in run.economy.stock.get(town, ()):
            factor = markets.price_factor(run.content, run.economy, town, good)
            if _CHEAP < factor < _DEAR:
                continue
            event = Rumoured("dear" if factor > 1 else "cheap", run.content[Good][good].name, run.town_name(town))
            yield Rumour(factor**3, event)


def _of_caravans(run: Run, near_towns: list[str]) -> Iterator[Rumour]:
    for caravan in run.economy.caravans:
        if caravan.origin in near_towns and not caravan.escorted:
            cargo = caravans.cargo(run.content, caravan)
            event = Rumoured("caravan", cargo, run.town_name(caravan.origin), run.town_name(caravan.destination))
            yield Rumour(_CARAVAN_WEIGHT, event)


def _of_deeds(run: Run) -> Iterator[Rumour]:
    for deed in run.campaign.story.deeds:
        if run.place and run.place.id in deed.heard_in:
            yield Rumour(_DEED_WEIGHT, Rumoured("deed", deed.cause, run.town_name(deed.town)))


def _of_work(run: Run, near_towns: list[str]) -> Iterator[Rumour]:
    """Work in a town that the party has seen is in its journal already."""
    campaign = run.campaign
    for quest in run.content[Quest].values():
        if not quest.hook or quest.town not in near_towns:
            continue
        if quest.id in campaign.story.quests or quest.town in campaign.places.towns_seen:
            continue
        if dealing.is_dealt(run, quest.id) and holds(run, quest.when) and not occupation.has_lapsed(run, quest):
            yield Rumour(_WORK_WEIGHT, Rumoured("work", quest.hook, run.town_name(quest.town)))
