"""Where on the overworld a site turns out to be."""

from wildlands.campaign.events import Revealed
from wildlands.campaign.run import Run
from wildlands.campaign.state import wilds_id
from wildlands.content.kinds.places import Land, Site, outermost
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance, octant

_SURVEY_DAYS = 10


def survey(run: Run) -> None:
    """From a height: the sites that can be seen from one, and for some days every caravan and lair."""
    run.campaign.places.surveyed_until = run.campaign.day + _SURVEY_DAYS
    for site in run.content[Site].values():
        if site.surveyed:
            reveal(run, site.id)


def reveal(run: Run, id: str, *, quietly: bool = False) -> None:
    """A site, or a hidden town."""
    campaign, region, id = run.campaign, run.region, outermost(run.content, id)
    if run.cell_of(id):
        return
    if site := run.content[Site].get(id):
        campaign.places.sites[id] = cell = site.cell or _somewhere(run, site)
    else:
        campaign.places.towns[id] = cell = region.find(id)
    near = region.find(site.near) if site else min(run.towns.keys() - {cell}, key=lambda at: (distance(at, cell), at))
    if not quietly:
        run.emit(Revealed((site or region.towns[cell]).name, region.towns[near].name, octant(near, cell)))


def _somewhere(run: Run, site: Site) -> Point:
    """In its own kind of land if there is any at the right distance, and never on ground that is already known."""
    campaign, region, town = run.campaign, run.region, run.region.find(site.near)
    immune = any(run.content[Land][land].plague for land in site.lands)
    xs, ys, _ = region.routes(town, immune=immune).within()
    fixed = (other.cell for other in run.content[Site].values())
    taken = {campaign.location.cell, *region.towns, *campaign.places.sites.values(), *fixed}
    cells = [cell for cell in zip(xs.tolist(), ys.tolist(), strict=True) if cell not in taken]

    def unfitness(cell: Point) -> tuple[int, ...]:
        apart, land = distance(cell, town), region.land(cell)
        off = max(0, site.distance[0] - apart, apart - site.distance[1])
        return (
            wilds_id(cell) in campaign.places.stored,
            off,
            land.track is not None and land.id not in site.lands,
            land.id not in site.lands,
        )

    best = min(map(unfitness, cells))
    return Dice(campaign.seed, "site", site.id).pick([cell for cell in cells if unfitness(cell) == best])
