"""What people say. Every rumour is read from the state of the world, so none can be false."""

from collections.abc import Iterator

from wildlands.campaign.economy import caravans, markets
from wildlands.campaign.events import Rumoured
from wildlands.campaign.run import Run
from wildlands.campaign.state import Lair
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import occupation
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.trade import Good
from wildlands.core.grid.points import distance

_DEAR, _CHEAP = 1.2, 0.7
_CARRIES = 16  # cells


def current(run: Run) -> Iterator[tuple[float, Rumoured, Lair | None]]:
    """Each with how much people like to tell it, and the lair that it gives away."""
    content, here, towns = run.content, run.campaign.location.cell, run.content[Town]
    near = [town.id for cell, town in run.towns.items() if distance(here, cell) <= _CARRIES]
    for lair in (lair for lair in run.economy.lairs if distance(here, lair.cell) <= _CARRIES):
        where = run.region.name(lair.cell)
        if lair.taken:
            yield 6, Rumoured("robbed", lair.chief, where, caravans.cargo(content, lair.taken[-1])), lair
        else:
            yield 2 if lair.known else 6, Rumoured("lair", lair.chief, where, content[Band][lair.band].name), lair
    for town in near:
        for good in run.economy.stock.get(town, ()):
            factor = markets.price_factor(content, run.economy, town, good)
            if not _CHEAP < factor < _DEAR:
                yield (
                    factor**3,
                    Rumoured("dear" if factor > 1 else "cheap", content[Good][good].name, towns[town].name),
                    None,
                )
    for caravan in (c for c in run.economy.caravans if c.origin in near and not c.escorted):
        names = towns[caravan.origin].name, towns[caravan.destination].name
        yield 0.3, Rumoured("caravan", caravans.cargo(content, caravan), *names), None
    for deed in run.campaign.story.deeds:
        if run.place and run.place.id in deed.heard_in:
            yield 3, Rumoured("deed", deed.cause, towns[deed.town].name), None
    for quest in content[Quest].values():
        unheard = quest.id not in run.campaign.story.quests and quest.town not in run.campaign.places.towns_seen
        if (
            quest.hook
            and quest.town in near
            and unheard
            and holds(run, quest.when)
            and not occupation.has_lapsed(run, quest)
        ):
            yield 1, Rumoured("work", quest.hook, towns[quest.town].name), None


def tell(run: Run) -> None:
    told = list(current(run)) or [(1, Rumoured("nothing"), None)]
    _, rumour, lair = told[run.campaign.dice().weighted({n: weight for n, (weight, _, _) in enumerate(told)})]
    if lair:
        lair.known = True
    run.emit(rumour)
