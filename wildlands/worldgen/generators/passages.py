"""The tunnels and walkways that could join areas. None crosses another, so the plan may take any of them."""

from collections.abc import Iterator
from itertools import combinations, groupby
from math import dist, pi, sin

import numpy as np

from wildlands.core.grid.points import Point, add, neighbours
from wildlands.worldgen.canvas import NO_AREA, Canvas, Link
from wildlands.worldgen.floor import Area

_LONGEST = 10  # tiles between two areas
_DUG = -2  # among labels: a tile that a passage may run through


class _Offers:
    """The passages so far, and the tiles that they have taken."""

    def __init__(self, canvas: Canvas) -> None:
        self.links: list[Link] = []
        self._canvas = canvas
        self._owners = {cell: area for area in canvas.floor.areas for cell in area.cells}
        self._taken: set[Point] = set()

    def owner(self, point: Point) -> Area | None:
        """The area that a tile is in."""
        return self._owners.get(point)

    def offer(self, line: list[Point], verges: list[Point], *, closable: bool) -> bool:
        """Adds a passage whose line starts in one area and ends in another, unless it would touch anything else."""
        ends = self._owners[line[0]], self._owners[line[-1]]
        path = line[1:-1]
        if not path or not all(self._is_clear(point, ends) for point in path):
            return False
        verges = [point for point in verges if point not in path and self._is_clear(point, ends)]
        middle = len(line) // 2
        spot = line[middle - 1], line[middle], line[middle + 1]
        closable = closable and self._would_seal(line, middle, ends)
        self.links.append(Link(*ends, "dug", [spot], path, verges, closable, mouths=(line[0], line[-1])))
        self._taken.update(path, verges)
        return True

    def _is_clear(self, point: Point, ends: tuple[Area, Area]) -> bool:
        if not (self._canvas.holds(point) and self._canvas.diggable[point[1], point[0]]):
            return False
        return all(near not in self._taken and self._owners.get(near, ends[0]) in ends for near in neighbours(point))

    def _would_seal(self, line: list[Point], gate: int, ends: tuple[Area, Area]) -> bool:
        """Whether nobody could step round a door at this index of the line."""
        before = set(line[1:gate])
        beyond = set(line[gate + 1 : -1])
        leaks_on = any(near in beyond or self.owner(near) is ends[1] for point in before for near in neighbours(point))
        leaks_back = any(self.owner(near) is ends[0] for point in beyond for near in neighbours(point))
        return not (leaks_on or leaks_back)


def winding_tunnels(canvas: Canvas) -> list[Link]:
    """Offers a crooked tunnel of uneven width between each pair of areas that lie close together."""
    offers = _Offers(canvas)
    touching = {frozenset((link.a, link.b)) for link in canvas.links}
    cells = {area: np.array(area.cells) for area in canvas.floor.areas}

    def nearest(area: Area, point: Point) -> Point:
        return area.cells[int(((cells[area] - point) ** 2).sum(axis=1).argmin())]

    ends = []
    for a, b in combinations(canvas.floor.areas, 2):
        if frozenset((a, b)) not in touching:
            end = nearest(b, nearest(a, b.cells[len(b.cells) // 2]))
            ends.append((nearest(a, end), end))
    for start, end in sorted(ends, key=lambda pair: dist(*pair)):
        if dist(start, end) > _LONGEST:
            break
        line = _crooked_line(start, end, canvas.dice.between(-2, 2) * dist(start, end) / _LONGEST)
        verges = [add(point, canvas.dice.pick(((1, 0), (0, 1), (-1, 0), (0, -1)))) for point in line * 2]
        offers.offer(line, verges, closable=True)
    return offers.links


def _crooked_line(start: Point, end: Point, bend: float) -> list[Point]:
    """A line that bows out by `bend` tiles, and never steps on a diagonal."""
    across = end[0] - start[0]
    down = end[1] - start[1]
    length = dist(start, end)
    steps = 3 * round(length)
    line = [start]
    for step in range(1, steps + 1):
        along = step / steps
        bow = bend * sin(along * pi) / length
        point = round(start[0] + across * along - down * bow), round(start[1] + down * along + across * bow)
        for cell in ((point[0], line[-1][1]), point):
            if cell not in line:
                line.append(cell)
    return line


def straight_tunnels(canvas: Canvas) -> list[Link]:
    """Offers a straight cut between each pair of areas that face each other across the rock."""
    return _straight(canvas, closable=True)


def walkways(canvas: Canvas) -> list[Link]:
    """Offers a straight walkway between each pair of areas that face each other across the water."""
    return _straight(canvas, closable=False)


def _straight(canvas: Canvas, *, closable: bool) -> list[Link]:
    offers = _Offers(canvas)
    by_pair: dict[frozenset[Area | None], list[list[Point]]] = {}
    for line in _crossings(canvas):
        by_pair.setdefault(frozenset((offers.owner(line[0]), offers.owner(line[-1]))), []).append(line)
    touching = {frozenset((link.a, link.b)) for link in canvas.links}
    for pair, lines in sorted(by_pair.items(), key=lambda item: min(map(len, item[1]))):
        if pair in touching:
            continue
        for line in sorted(lines, key=lambda line: len(line) + 3 * canvas.dice.fraction()):
            beside = (1, 0) if line[0][0] == line[1][0] else (0, 1)
            verges = [add(point, beside) for point in line[1:-1]] if closable else []
            if offers.offer(line, verges, closable=closable):
                break
    return offers.links


def _crossings(canvas: Canvas) -> Iterator[list[Point]]:
    """Every short row or column of diggable tiles that has different areas at its ends, with those ends."""
    labels = np.where(canvas.diggable, _DUG, canvas.labels)
    for y, row in enumerate(labels.tolist()):
        for span in _spans(row):
            yield [(x, y) for x in span]
    for x, column in enumerate(labels.T.tolist()):
        for span in _spans(column):
            yield [(x, y) for y in span]


def _spans(labels: list[int]) -> Iterator[range]:
    start = 0
    for label, run in groupby(labels):
        end = start + len(list(run))
        if label == _DUG and start > 0 and end < len(labels) and end - start <= _LONGEST:
            before, after = labels[start - 1], labels[end]
            if before != after and NO_AREA not in (before, after):
                yield range(start - 1, end + 1)
        start = end
