"""Cheapest paths over a grid of step costs, where 0 cannot be entered."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import tcod.path

from wildlands.core.grid.points import Floats, Ints, Mask, Point

# A diagonal costs the same as a straight step, but a hair more here, so that paths do not zigzag.
_STRAIGHT, _DIAGONAL = 10_000, 10_001
_UNREACHED = np.iinfo(np.int32).max
_EDGES = ((_DIAGONAL, _STRAIGHT, _DIAGONAL), (_STRAIGHT, 0, _STRAIGHT), (_DIAGONAL, _STRAIGHT, _DIAGONAL))


@lru_cache(maxsize=128)
def _search(shape: tuple[int, ...]) -> tuple[Ints, tcod.path.Pathfinder]:
    """A grid to fill with costs, and its pathfinder. Making one takes as long as a search, so they are kept.

    `tcod.path.dijkstra2d` would be shorter, but in tcod 21.2 it leaks 4 KB at every call.
    """
    costs = np.zeros(shape, dtype=np.int32)
    graph = tcod.path.CustomGraph(shape)
    graph.add_edges(edge_map=_EDGES, cost=costs)
    return costs, tcod.path.Pathfinder(graph)


class Reach:
    """The cost of walking from one tile to those within `radius` of it, or to the whole map."""

    def __init__(self, costs: Ints, origin: Point, radius: int | None = None, blocked: Iterable[Point] = ()) -> None:
        x, y = origin
        if radius is None:
            radius = max(costs.shape)
        self._map_shape = costs.shape
        self._left = max(0, x - radius)
        self._top = max(0, y - radius)
        # Slicing first matters: the search takes time in proportion to the area.
        part = costs[self._top : y + radius + 1, self._left : x + radius + 1]
        window, finder = _search(part.shape)
        window[:] = part
        self._shape = part.shape
        for point in blocked:
            if cell := self._cell(point):
                window[cell] = 0
        finder.clear()
        finder.add_root((y - self._top, x - self._left))
        finder.resolve()
        self._spent: Ints = finder.distance.copy()

    def _cell(self, point: Point) -> tuple[int, int] | None:
        """Where a point of the map lies in the searched window, or None if it is outside."""
        row, column = point[1] - self._top, point[0] - self._left
        height, width = self._shape
        return (row, column) if 0 <= row < height and 0 <= column < width else None

    def cost(self, point: Point) -> int | None:
        """What the cheapest walk to a tile costs, or None if it is out of reach."""
        cell = self._cell(point)
        if cell is None:
            return None
        spent = self._spent.item(cell)
        return None if spent == _UNREACHED else int(spent) // _STRAIGHT

    def costs(self, xs: Ints, ys: Ints) -> Floats:
        """The cost of many tiles. One that is out of reach costs very much."""
        height, width = self._shape
        if (height, width) == self._map_shape:
            return np.asarray(self._spent.take(ys * width + xs) // float(_STRAIGHT))
        rows, columns = ys - self._top, xs - self._left
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        # The mask sends tiles outside the window to cell (0, 0), so that the look-up stays in bounds.
        spent = self._spent[rows * inside, columns * inside]
        return np.where(inside, spent, _UNREACHED) // float(_STRAIGHT)

    def within(self, budget: int | None = None) -> tuple[Ints, Ints, Ints]:
        """The x, y and cost of every tile that can be reached for `budget`, or at all."""
        spent = self._spent.ravel()
        too_much = _UNREACHED if budget is None else (budget + 1) * _STRAIGHT
        cells = (spent < too_much).nonzero()[0]
        rows, columns = np.divmod(cells.astype(np.int32), self._shape[1])
        return columns + self._left, rows + self._top, spent.take(cells) // _STRAIGHT

    def nearest_first(self) -> Iterator[Point]:
        """Every tile that can be reached, from the cheapest. Equals come in reading order."""
        xs, ys, costs = self.within()
        return ((int(xs[n]), int(ys[n])) for n in costs.argsort(kind="stable"))

    def path_to_nearest(self, wanted: Mask) -> list[Point]:
        """The steps to the cheapest wanted tile. There are none if it is the origin, or none is in reach."""
        xs, ys, costs = self.within()
        candidates = np.flatnonzero(wanted[ys, xs])
        if not candidates.size:
            return []
        nearest = candidates[costs[candidates].argmin()]
        return self.path_to((int(xs[nearest]), int(ys[nearest])))

    def path_to(self, goal: Point, mirror: int = 0) -> list[Point]:
        """The steps to `goal`, without the origin. Empty if it cannot be reached.

        Among equal paths the search leans to one side. `mirror`, from 0 to 3, flips it across, down or both, so a
        caller who draws it by lot has no favourite direction.
        """
        cell = self._cell(goal)
        if cell is None or self._spent.item(cell) == _UNREACHED:
            return []
        height, width = self._shape
        flip_rows = mirror & 2
        flip_columns = mirror & 1

        def flipped(row: int, column: int) -> tuple[int, int]:
            if flip_rows:
                row = height - 1 - row
            if flip_columns:
                column = width - 1 - column
            return row, column

        spent = self._spent
        if flip_rows:
            spent = spent[::-1]
        if flip_columns:
            spent = spent[:, ::-1]
        way_back = tcod.path.hillclimb2d(spent, flipped(*cell), cardinal=True, diagonal=True)
        cells = [flipped(*step) for step in way_back.tolist()]
        return [(column + self._left, row + self._top) for row, column in reversed(cells[:-1])]


def connected(passable: Mask, origin: Point) -> Mask:
    """Every tile that can be walked to from `origin`."""
    xs, ys, _ = Reach(passable.astype(np.int32), origin).within()
    reached = np.zeros_like(passable)
    reached[ys, xs] = True
    return reached
