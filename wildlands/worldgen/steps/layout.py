"""Runs a layout algorithm, and reads its drawing as a graph: areas, and the links that could join them."""

from collections.abc import Iterator

import numpy as np

from wildlands.core.grid.points import Point, points_of
from wildlands.worldgen.canvas import NO_AREA, Canvas, Link
from wildlands.worldgen.floor import Area
from wildlands.worldgen.generators import ALGORITHMS

_SMALLEST_ROOM = 8  # tiles


def lay_out(canvas: Canvas) -> None:
    """Fills in the floor's areas and the canvas's links. Afterwards each label is an index into the areas."""
    algorithm = ALGORITHMS[canvas.generator.layout]
    algorithm.draw(canvas)
    _find_areas(canvas)
    canvas.links += _open_links(canvas)
    canvas.links += _wall_links(canvas)
    if algorithm.offer_passages:
        canvas.links += algorithm.offer_passages(canvas)


def _find_areas(canvas: Canvas) -> None:
    """What was painted as one area may have been cut in several. Slivers of rooms are walled up."""
    painted = canvas.labels.copy()
    areas = canvas.floor.areas
    for label, kind in enumerate(canvas.label_kinds):
        for cells in _connected_parts(points_of(painted == label)):
            if kind == "room" and len(cells) < _SMALLEST_ROOM:
                canvas.add_fill(canvas.mask_of(cells), canvas.tiles.partition or canvas.tiles.wall[0])
            else:
                canvas.labels[canvas.mask_of(cells)] = len(areas)
                areas.append(Area(kind, cells))
    canvas.label_kinds = [area.kind for area in areas]


def _connected_parts(cells: list[Point]) -> Iterator[list[Point]]:
    left = set(cells)
    for first in cells:
        if first not in left:
            continue
        left.remove(first)
        part = [first]
        for x, y in part:  # The list grows as it is read.
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near in left:
                    left.remove(near)
                    part.append(near)
        yield sorted(part)


def _open_links(canvas: Canvas) -> list[Link]:
    """One link for each pair of areas that run into each other, if only at a corner."""
    labels = np.pad(canvas.labels, 1, constant_values=NO_AREA)
    areas = canvas.floor.areas
    links: dict[frozenset[int], Link] = {}
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        beside = labels[1 + dy : 1 + dy + canvas.height, 1 + dx : 1 + dx + canvas.width]
        for x, y in points_of((canvas.labels != NO_AREA) & (beside != NO_AREA) & (canvas.labels != beside)):
            a = canvas.labels.item(y, x)
            b = beside.item(y, x)
            link = links.setdefault(frozenset((a, b)), Link(areas[a], areas[b], "open", [], closable=False))
            link.spots.append(((x, y), (x, y), (x, y)))
    return list(links.values())


def _wall_links(canvas: Canvas) -> list[Link]:
    """One link for each straight wall between two areas. A hut in a yard has four, so it can have two doors."""
    labels = np.pad(canvas.labels, 1, constant_values=NO_AREA).tolist()
    walls = np.pad(canvas.walls, 1).tolist()
    areas = canvas.floor.areas
    links: dict[tuple[int, int, int], Link] = {}
    for x, y in points_of(canvas.walls):
        row, column = y + 1, x + 1
        for dx, dy in ((1, 0), (0, 1)):
            a = labels[row - dy][column - dx]
            b = labels[row + dy][column + dx]
            has_jambs = walls[row - dx][column - dy] and walls[row + dx][column + dy]
            if a != b and NO_AREA not in (a, b) and has_jambs:
                link = links.setdefault((a, b, dx), Link(areas[a], areas[b], "wall", []))
                link.spots.append(((x - dx, y - dy), (x, y), (x + dx, y + dy)))
    return list(links.values())
