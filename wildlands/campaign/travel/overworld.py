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
    """The geography that every run on the same data shares. Get one from `overworld`."""

    def __init__(self, content: Content) -> None:
        region = content[Region][content.tuning(CampaignTuning).region]
        self.region = region
        self.width, self.height = region.plan.size
        self.towns: dict[Point, Town] = {}
        land_ids = dict(region.legend)
        for symbol, town_id in region.towns.items():
            town = content[Town][town_id]
            self.towns[region.plan.find(symbol)[0]] = town
            land_ids[symbol] = town.land
        self.lands = [[content[Land][land_ids[symbol]] for symbol in row] for row in region.plan.rows]

    def holds(self, cell: Point) -> bool:
        """Whether a cell is within the region's edges."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height

    def land(self, cell: Point) -> Land:
        """The kind of country on a cell. A town stands on some kind too."""
        x, y = cell
        return self.lands[y][x]

    def name(self, cell: Point) -> str:
        """What to call a cell, such as "Forest near Bleen". It never gives a hidden town away."""
        open_towns = {town_cell: town for town_cell, town in self.towns.items() if not town.hidden}
        if cell in open_towns:
            return open_towns[cell].name
        land = capital(self.land(cell).name)
        if not open_towns:
            return land
        nearest = min(open_towns, key=lambda town_cell: distance(town_cell, cell))
        return f"{land} near {open_towns[nearest].name}"

    def remoteness(self, cell: Point, home: Point | None) -> int:
        """The distance to the cell where a run began, or to the region's own start if that is nearer.

        The region's quests are laid out around its start, so a run from far away must not find that country deadly.
        """
        return min(distance(cell, self.region.start), distance(cell, home or self.region.start))

    def ways(self, cell: Point) -> list[Point]:
        """The directions in which a road goes on from here."""

        def is_paved(direction: Point) -> bool:
            there = add(cell, direction)
            return self.holds(there) and (there in self.towns or self.land(there).track is not None)

        def cuts_a_corner(direction: Point) -> bool:
            dx, dy = direction
            is_diagonal = dx != 0 and dy != 0
            return is_diagonal and (is_paved((dx, 0)) or is_paved((0, dy)))

        return [direction for direction in DIRECTIONS if is_paved(direction) and not cuts_a_corner(direction)]

    @cached_property
    def minutes(self) -> Ints:
        """How long each cell takes to cross. It is 0 where there is no way across."""
        return np.array([[land.minutes or 0 for land in row] for row in self.lands], dtype=np.int32)

    @cached_property
    def plagued(self) -> Mask:
        """The cells that sicken whoever crosses them unprotected."""
        return np.array([[land.plague > 0 for land in row] for row in self.lands])

    def routes(self, origin: Point, *, immune: bool = False) -> Reach:
        """The quickest ways from a cell, costed in minutes. They keep out of plague, unless they start in it."""
        x, y = origin
        costs = self.minutes.copy()
        if not immune and not self.plagued[y, x]:
            costs[self.plagued] = 0
        return Reach(costs, origin)

    def find(self, place: str) -> Point:
        """The cell of a town, or the stretch of some land that is nearest to the start."""
        cells = self._cells_by_id
        if place.casefold() not in cells:
            raise InputError(f"There is no town or land '{place}'. {suggest(place, cells)}")
        return cells[place.casefold()]

    @cached_property
    def _cells_by_id(self) -> dict[str, Point]:
        every_cell = [(x, y) for y in range(self.height) for x in range(self.width)]
        nearest_of_each_land: dict[str, Point] = {}
        for cell in sorted(every_cell, key=lambda cell: distance(cell, self.region.start)):
            land = self.land(cell)
            if land.minutes and cell not in self.towns:
                nearest_of_each_land.setdefault(land.id, cell)
        return nearest_of_each_land | {town.id: cell for cell, town in self.towns.items()}


@lru_cache(maxsize=4)
def overworld(content: Content) -> Overworld:
    """The overworld that this data draws. It is built once and shared, so it must not be changed."""
    return Overworld(content)
