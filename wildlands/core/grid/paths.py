"""Cheapest paths over a grid of step costs, where 0 cannot be entered."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import tcod.path

from wildlands.core.grid.points import DIRECTIONS, Floats, Ints, Mask, Point
from wildlands.core.grid.ways import BARRED, MOVES, Ways

# A diagonal costs the same as a straight step, but a hair more here, so that paths do not zigzag.
_STRAIGHT, _DIAGONAL = 10_000, 10_001
_UNREACHED = np.iinfo(np.int32).max
_EDGES = ((_DIAGONAL, _STRAIGHT, _DIAGONAL), (_STRAIGHT, 0, _STRAIGHT), (_DIAGONAL, _STRAIGHT, _DIAGONAL))
_LENGTHS = tuple(_DIAGONAL if dx and dy else _STRAIGHT for dx, dy in MOVES)


@lru_cache(maxsize=128)
def _search(shape: tuple[int, ...]) -> tuple[Ints, tcod.path.Pathfinder]:
    """A grid to fill with costs, and its pathfinder. Making one takes as long as a search, so they are kept.

    `tcod.path.dijkstra2d` would be shorter, but in tcod 21.2 it leaks 4 KB at every call.
    """
    costs = np.zeros(shape, dtype=np.int32)
    graph = tcod.path.CustomGraph(shape)
    graph.add_edges(edge_map=_EDGES, cost=costs)
    return costs, tcod.path.Pathfinder(graph)


@lru_cache(maxsize=128)
def _search_by_move(shape: tuple[int, ...], has_levels: bool) -> tuple[Ints, tcod.path.Pathfinder]:
    """As `_search`, with a grid for each of the `MOVES`. On one level the eight steps share the last of theirs."""
    grids = np.zeros((len(MOVES), *shape), dtype=np.int32)
    graph = tcod.path.CustomGraph(shape)
    first = _first_move(has_levels)
    used = list(grids[first:])
    for number, (dx, dy) in enumerate(MOVES):
        graph.add_edge((dy, dx), _LENGTHS[number], cost=used[max(0, number - first)])
    return grids[first:], tcod.path.Pathfinder(graph)


def _first_move(has_levels: bool) -> int:
    """The first of the `MOVES` that needs a grid of its own."""
    return 0 if has_levels else len(DIRECTIONS) - 1


def _spread(finder: tcod.path.Pathfinder, root: tuple[int, int], goal: tuple[int, int] | None) -> Ints:
    """Returns the distance of each cell from the root, and leaves the finder ready for another search."""
    finder.add_root(root)
    finder.resolve(goal)
    spent: Ints = finder.distance.copy()
    finder.distance[...] = _UNREACHED  # `clear` would also rebuild the traversal array, which is slow and unused
    if goal:
        finder.rebuild_frontier()  # A search that stops early leaves cells waiting.
    return spent


class Reach:
    """The cost of walking from one tile to those within `radius` of it, or to the whole map.

    With no `ways`, the ground is flat and nothing can be vaulted. With a `goal`, the search stops on getting there,
    so nothing may be asked about a tile that is further off.
    """

    def __init__(
        self,
        costs: Ints,
        origin: Point,
        radius: int | None = None,
        blocked: Iterable[Point] = (),
        ways: Ways | None = None,
        goal: Point | None = None,
    ) -> None:
        x, y = origin
        if radius is None:
            radius = max(costs.shape)
        self._map_shape = costs.shape
        self._left = max(0, x - radius)
        self._top = max(0, y - radius)
        # Slicing first matters: the search takes time in proportion to the area.
        rows, columns = slice(self._top, y + radius + 1), slice(self._left, x + radius + 1)
        part = costs[rows, columns]
        window, finder = _search(part.shape)
        window[:] = part
        self._shape = part.shape
        for point in blocked:
            if cell := self._cell(point):
                window[cell] = 0
        self._tolls: Ints | None = None
        if ways and ways.notable[rows, columns].any():
            self._tolls = ways.tolls[:, rows, columns]
            grids, finder = _search_by_move(part.shape, ways.has_levels)
            tolls = self._tolls[_first_move(ways.has_levels) :]
            grids[:] = np.where((tolls != BARRED) & (window > 0), window + tolls, 0)
        self._spent = _spread(finder, (y - self._top, x - self._left), self._cell(goal) if goal else None)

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
        if self._tolls is not None:
            return list(self._retrace(self._tolls, cell, mirror))[::-1]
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

    def way_back(self, goal: Point) -> Iterator[Point]:
        """The tiles of `path_to`, from the goal backwards. Each is worked out only when it is asked for."""
        cell = self._cell(goal)
        if self._tolls is None or cell is None or self._spent.item(cell) == _UNREACHED:
            return reversed(self.path_to(goal))
        return self._retrace(self._tolls, cell, mirror=0)

    def _retrace(self, tolls: Ints, cell: tuple[int, int], mirror: int) -> Iterator[Point]:
        """Walks back to the origin by allowed moves alone. tcod's own way back would climb any wall."""
        height, width = self._shape
        spent = self._spent
        row, column = cell
        while spent.item(row, column):
            yield column + self._left, row + self._top
            tolls_here = tolls[:, row, column].tolist()
            least = _UNREACHED
            for number, dx, dy in _moves_in_order(mirror):
                from_row, from_column = row - dy, column - dx
                if tolls_here[number] != BARRED and 0 <= from_row < height and 0 <= from_column < width:
                    by_this_move = spent.item(from_row, from_column) + tolls_here[number] * _LENGTHS[number]
                    if by_this_move < least:
                        least = by_this_move
                        before = from_row, from_column
            row, column = before


@lru_cache(maxsize=4)
def _moves_in_order(mirror: int) -> list[tuple[int, int, int]]:
    """The number, dx and dy of each of the `MOVES`, in the order that breaks ties. Straight moves come first."""
    across = -1 if mirror & 1 else 1
    down = -1 if mirror & 2 else 1
    mirrored = [(dx * across, dy * down) for dx, dy in sorted(MOVES, key=all)]
    return [(MOVES.index(move), *move) for move in mirrored]


def connected(passable: Mask, origin: Point, ways: Ways | None = None) -> Mask:
    """Every tile that can be walked to from `origin`."""
    xs, ys, _ = Reach(passable.astype(np.int32), origin, ways=ways).within()
    reached = np.zeros_like(passable)
    reached[ys, xs] = True
    return reached
