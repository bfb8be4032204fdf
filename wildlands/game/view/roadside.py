"""The view of the country between places: the signs of the war, known caches, and prisoners."""

from wildlands.campaign.roadside import prisoners
from wildlands.campaign.run import Run
from wildlands.campaign.state import FormerPrisoner
from wildlands.campaign.war import unrest
from wildlands.content.kinds.trade import Good
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity

_LEAST_TO_REMARK_ON = 0.05  # of a price


class RoadsideView:
    """What the party knows of the road. Smoke and a column of refugees can be seen from anywhere."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def burnt_farms(self) -> list[Point]:
        """Returns the cells whose farms have been burnt."""
        return unrest.burnt_farms(self._run)

    def refugees(self) -> dict[Point, str]:
        """Names each column of refugees, by its cell."""
        run = self._run
        return {cell: f"{run.town_name(town)} refugees" for cell, town in unrest.refugees(run).items()}

    def caches(self) -> list[Point]:
        """Returns the cells of the caches that the party has been told of, and has yet to dig up."""
        return [cache.cell for cache in self._run.campaign.roadside.caches]

    def prisoners(self) -> list[Entity]:
        """Returns those here who have given up, and can be dealt with now."""
        return [] if self._run.world.clock.fighting else prisoners.held(self._run)

    def spared(self) -> list[FormerPrisoner]:
        """Returns the former prisoners who have yet to turn up again."""
        return list(self._run.campaign.roadside.spared)

    @property
    def recruit(self) -> FormerPrisoner | None:
        """The prisoner who is serving with the party, if there is one."""
        return self._run.campaign.roadside.recruit

    def war_share(self, good: str) -> float:
        """Returns what the war adds to a good's price in the nearest town. It is 0 while that is next to nothing."""
        run = self._run
        share = run.economy.war_bias.get(run.nearest_town.id, {}).get(good, 1) - 1
        return share if abs(share) >= _LEAST_TO_REMARK_ON else 0

    def war_prices(self) -> str:
        """Says what the war has done to prices in the nearest town, if it has done anything."""
        goods = self._run.content[Good].values()
        changes = [f"{good.name} {self.war_share(good.id):+.0%}" for good in goods if self.war_share(good.id)]
        return f"At {self._run.nearest_town.name}: {', '.join(changes)}." if changes else ""
