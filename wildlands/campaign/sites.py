"""Where on the overworld a site turns out to be."""

from wildlands.campaign.news import Revealed
from wildlands.campaign.run import Run
from wildlands.content.places import Site
from wildlands.grid.points import Point, distance, octant
from wildlands.rules.dice import Dice


def reveal(run: Run, id: str) -> None:
    """In its own kind of land if there is any at the right distance, and never on ground that is already known."""
    campaign, region, site = run.campaign, run.region, run.content[Site][id]
    if id in campaign.sites:
        return
    town = region.find(site.near)
    xs, ys, _ = region.routes(town).within()
    taken = {campaign.cell, *region.towns, *campaign.sites.values()}
    cells = [cell for cell in zip(xs.tolist(), ys.tolist(), strict=True) if cell not in taken]

    def unfitness(cell: Point) -> tuple[int, ...]:
        apart, land = distance(cell, town), region.land(cell)
        off = max(0, site.distance[0] - apart, apart - site.distance[1])
        return (
            "{},{}".format(*cell) in campaign.places,
            off,
            land.track is not None and land.id not in site.lands,
            land.id not in site.lands,
        )

    best = min(map(unfitness, cells))
    campaign.sites[id] = cell = Dice(campaign.seed, "site", id).pick([c for c in cells if unfitness(c) == best])
    campaign.places.pop("{},{}".format(*cell), None)
    run.emit(Revealed(site.name, region.towns[town].name, octant(town, cell)))
