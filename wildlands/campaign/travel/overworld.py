"""The region as a grid of lands and towns."""

from functools import cached_property, lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Land, Region, Town
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.content.problems import InputError, suggest
from wildlands.core.grammar import capital
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Ints, Mask, Point, add, distance


class Overworld:
    def __init__(self, content: Content) -> None:
        self.region = region = content[Region][content.tuning(CampaignTuning).region]
        self.width, self.height = region.plan.size
        self.towns = {region.plan.find(symbol)[0]: content[Town][id] for symbol, id in region.towns.items()}
        ids = region.legend | {symbol: content[Town][id].land for symbol, id in region.towns.items()}
        self.lands = [[content[Land][ids[symbol]] for symbol in row] for row in region.plan.rows]

    def holds(self, cell: Point) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def land(self, cell: Point) -> Land:
        return self.lands[cell[1]][cell[0]]

    def name(self, cell: Point) -> str:
        if cell in self.towns and not self.towns[cell].hidden:
            return self.towns[cell].name
        land = self.land(cell).name
        land = capital(land)
        nearest = min(
            (at for at, town in self.towns.items() if not town.hidden), key=lambda at: distance(at, cell), default=None
        )
        return f"{land} near {self.towns[nearest].name}" if nearest else land

    def ways(self, cell: Point) -> list[Point]:
        """The directions in which a road goes on from here."""

        def paved(direction: Point) -> bool:
            there = add(cell, direction)
            return self.holds(there) and (there in self.towns or self.land(there).track is not None)

        return [(x, y) for x, y in DIRECTIONS if paved((x, y)) and not (x and y and (paved((x, 0)) or paved((0, y))))]

    @cached_property
    def minutes(self) -> Ints:
        return np.array([[land.minutes or 0 for land in row] for row in self.lands], dtype=np.int32)

    @cached_property
    def plagued(self) -> Mask:
        return np.array([[land.plague > 0 for land in row] for row in self.lands])

    def routes(self, origin: Point, *, immune: bool = False) -> Reach:
        """The quickest ways from a cell, costed in minutes. They keep out of plague, unless they start in it."""
        barred = self.plagued & (not immune and not self.plagued[origin[::-1]])
        return Reach(np.where(barred, 0, self.minutes).astype(np.int32), origin)

    @cached_property
    def _places(self) -> dict[str, Point]:
        places: dict[str, Point] = {}
        cells = [(x, y) for y in range(self.height) for x in range(self.width) if (x, y) not in self.towns]
        for cell in sorted(cells, key=lambda cell: distance(cell, self.region.start)):
            if self.land(cell).minutes:
                places.setdefault(self.land(cell).id, cell)
        return places | {town.id: cell for cell, town in self.towns.items()}

    def find(self, place: str) -> Point:
        """The cell of a town, or the stretch of some land that is nearest to the start."""
        if place.casefold() not in (places := self._places):
            raise InputError(f"There is no town or land '{place}'. {suggest(place, places)}")
        return places[place.casefold()]


overworld = lru_cache(maxsize=4)(Overworld)
