"""Putting sites and hidden towns on the party's map, and choosing where a site turns out to be."""

from wildlands.campaign.events import Revealed
from wildlands.campaign.run import Run
from wildlands.campaign.state import wilds_cell, wilds_id
from wildlands.content.kinds.places import Land, Site, outermost
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance, octant

_SURVEY_DAYS = 10


def survey(run: Run) -> None:
    """Shows the sites that can be seen from a height, and for some days every caravan and lair."""
    run.campaign.places.surveyed_until = run.campaign.day + _SURVEY_DAYS
    for site in run.content[Site].values():
        if site.surveyed:
            reveal(run, site.id)


def reveal_those_known(run: Run) -> None:
    """Puts on the map, without a word, the sites that everyone knows of."""
    for site in run.content[Site].values():
        if site.known:
            reveal(run, site.id, quietly=True)


def reveal(run: Run, place_id: str, *, quietly: bool = False) -> None:
    """Puts a site or a hidden town on the map. For a site within another place, it is that place which appears."""
    place_id = outermost(run.content, place_id)
    if run.cell_of(place_id):
        return
    region = run.region
    if site := run.content[Site].get(place_id):
        name = site.name
        cell = site.cell or _choose_cell(run, site)
        run.campaign.places.sites[place_id] = cell
        landmark = region.find(site.near)
    else:
        cell = region.find(place_id)
        name = region.towns[cell].name
        run.campaign.places.towns[place_id] = cell
        other_towns = run.towns.keys() - {cell}
        landmark = min(other_towns, key=lambda town: (distance(town, cell), town))
    if not quietly:
        run.emit(Revealed(name, region.towns[landmark].name, octant(landmark, cell)))


def _choose_cell(run: Run, site: Site) -> Point:
    """It is in its own kind of land if there is any at the right distance, and not on ground already walked."""
    town = run.region.find(site.near)
    nearest, furthest = site.distance

    def unfitness(cell: Point) -> tuple[bool, int, bool, bool]:
        """The faults of a cell, the worst first, so that tuples compare as they should."""
        land = run.region.land(cell)
        apart = distance(cell, town)
        visited = wilds_id(cell) in run.campaign.places.stored
        out_of_range_by = max(0, nearest - apart, apart - furthest)
        wrong_land = land.id not in site.lands
        on_a_road = wrong_land and land.track is not None
        return visited, out_of_range_by, on_a_road, wrong_land

    cells = _free_cells(run, site, town)
    best = min(map(unfitness, cells))
    best_cells = [cell for cell in cells if unfitness(cell) == best]
    return Dice(run.campaign.seed, "site", site.id).pick(best_cells)


def _free_cells(run: Run, site: Site, town: Point) -> list[Point]:
    """The cells that can be reached from the town, and that no other place has or will have."""
    campaign = run.campaign
    belongs_in_plague = any(run.content[Land][land].plague for land in site.lands)
    xs, ys, _ = run.region.routes(town, immune=belongs_in_plague).within()
    reserved = [other.cell for other in run.content[Site].values()]
    taken = {campaign.location.cell, *run.region.towns, *campaign.places.sites.values(), *reserved}
    taken.update(map(wilds_cell, campaign.places.generated))
    return [cell for cell in zip(xs.tolist(), ys.tolist(), strict=True) if cell not in taken]
