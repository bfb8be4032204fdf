"""Arranges furniture by the rules of a room, and never so that it blocks a way."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import dist

from wildlands.content.kinds.generated.rooms import Furniture
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import Point, add, neighbours, offset, points_of
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.floor import Area
from wildlands.worldgen.generators.shapes import Box, shuffled
from wildlands.worldgen.steps import walking

_SIDES: list[Point] = [(0, -1), (1, 0), (0, 1), (-1, 0)]
_TRIES_FOR_EACH = 6  # places tried for each scattered item


def _cells(box: Box) -> list[Point]:
    return [(x, y) for y in range(box.top, box.bottom) for x in range(box.left, box.right)]


@cache
def _ring(width: int, height: int) -> list[Point]:
    """The tiles around a box whose corner is at (0, 0), in clockwise order."""
    return [
        *((x, -1) for x in range(-1, width)),
        *((width, y) for y in range(-1, height)),
        *((x, height) for x in range(width, -1, -1)),
        *((-1, y) for y in range(height, -1, -1)),
    ]


class Furnisher:
    """Furnishes one area after another, and keeps track of what is still open."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._dice = canvas.dice
        self._open = set(points_of(walking.level_ground(canvas.floor.blueprint)))
        self._open.update(gate.at for gate in canvas.floor.gates)
        self._cells: list[Point] = []
        self._own: set[Point] = set()
        self._free: set[Point] = set()

    def enter(self, area: Area) -> None:
        """Turns to another area."""
        self._cells = area.cells
        self._own = set(area.cells)
        self._free = (self._own & self._open) - self._canvas.kept
        self._free -= set(points_of(self._canvas.fixed))

    def enter_heart(self, cells: list[Point]) -> None:
        """Turns to these tiles of the heart, which is otherwise left as it was drawn."""
        self._cells = cells
        self._own = set(cells)
        self._free = self._own & self._open

    def place_one(self, point: Point, tile: str) -> bool:
        """Puts down one tile, which nothing will cover, if it blocks no way."""
        placed = self._place(Box.around(point, 1, 1), tile)
        if placed:
            self._canvas.kept.add(point)
        return placed

    def follow(self, rule: Furniture) -> None:
        """Places as many of a rule's items as it asks for and there is room for."""
        wanted = self._dice.between(*rule.count)
        if rule.per:
            wanted = int(len(self._cells) / rule.per + self._dice.fraction())
        if rule.at == "patch":
            for _ in range(wanted):
                self._grow_patch(rule)
            return
        if rule.at == "moored":
            self._moor(rule, wanted)
            return
        too_near: set[Point] = set()
        for box in self._places_for(rule, wanted):
            if wanted == 0:
                return
            if (box.left, box.top) not in self._free or not too_near.isdisjoint(_cells(box)):
                continue
            if self._place_item(box, rule):
                wanted -= 1
                too_near.update(_cells(box.grown(rule.gap)))
                self._lay_rim(box, rule.rim)

    def _place_item(self, box: Box, rule: Furniture) -> bool:
        tile = self._dice.pick(rule.tile)
        if not rule.ladder:
            return self._place(box, tile)
        beside = [cell for cell in _cells(box.grown(1)) if cell in self._free and cell not in _cells(box)]
        beside = [(x, y) for x, y in beside if box.left <= x < box.right or box.top <= y < box.bottom]
        if not (beside and self._place(box, tile)):
            return False
        return self.place_one(self._dice.pick(beside), rule.ladder)

    def _place(self, box: Box, tile: str) -> bool:
        cells = _cells(box)
        if not self._free.issuperset(cells):
            return False
        if not walking.is_level(self._canvas.content[Tile][tile]):
            if self._would_block(box):
                return False
            self._open.difference_update(cells)
        for cell in cells:
            self._canvas.put(cell, tile)
        self._free.difference_update(cells)
        return True

    def _would_block(self, box: Box) -> bool:
        """If the open tiles around a box are one unbroken arc, any way through the box can go round it instead."""
        ring = [(box.left + x, box.top + y) in self._open for x, y in _ring(box.width, box.height)]
        changes = sum(here != before for here, before in zip(ring, [ring[-1], *ring], strict=False))
        return changes > 2

    def _lay_rim(self, box: Box, tile: str | None) -> None:
        if tile:
            for cell in _cells(box.grown(1)):
                self._place(Box.around(cell, 1, 1), tile)

    def _grow_patch(self, rule: Furniture) -> None:
        tile = self._dice.pick(rule.tile)
        left = rule.size[0] * rule.size[1]
        edge = [self._dice.pick(self._cells)]
        while edge and left:
            cell = edge.pop(self._dice.d(min(len(edge), 8)) - 1)
            if self._place(Box.around(cell, 1, 1), tile):
                left -= 1
                edge += [add(cell, side) for side in _SIDES]

    def _moor(self, rule: Furniture, wanted: int) -> None:
        """Lays items in the deep water alongside the area."""
        canvas = self._canvas
        if not canvas.tiles.water:
            return
        water = set(points_of((canvas.kinds == canvas.palette.index[canvas.tiles.water]) & ~canvas.fixed)) - canvas.kept
        berths = [(add(cell, side), side) for cell in self._cells for side in _SIDES if add(cell, side) in water]
        for cell, (dx, dy) in shuffled(berths, self._dice):
            box = _backed_box(cell, (-dx, -dy), rule.size)
            if wanted and water.issuperset(_cells(box)):
                wanted -= 1
                water.difference_update(_cells(box.grown(rule.gap)))
                canvas.paint(box.mask(canvas), self._dice.pick(rule.tile))

    def _places_for(self, rule: Furniture, wanted: int) -> Iterable[Box]:
        """The boxes that an item might take, the best first."""
        match rule.at:
            case "wall":
                return self._along_walls(rule)
            case "corner":
                return self._in_corners(rule)
            case "centre":
                return self._about_the_centre(rule)
            case "rows":
                return self._in_rows(rule)
            case "door":
                return self._covering_doors(rule)
        return self._scattered(rule, wanted)

    def _bounds(self) -> Box:
        xs, ys = zip(*self._cells, strict=True)
        return Box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    def _lengthwise(self, rule: Furniture) -> Point:
        """An item's width and height, when it lies along the area."""
        bounds = self._bounds()
        return rule.size if bounds.width >= bounds.height else (rule.size[1], rule.size[0])

    def _is_wall(self, point: Point) -> bool:
        return point not in self._own and point not in self._open and self._canvas.holds(point)

    def _along_walls(self, rule: Furniture) -> Iterator[Box]:
        """One wall is filled before the next, so that beds and shelves stand in line."""
        for side in shuffled(_SIDES, self._dice):
            cells = [(x, y) for x, y in self._cells if self._is_wall((x + side[0], y + side[1]))]
            first = self._dice.d(len(cells)) - 1
            for cell in cells[first:] + cells[:first]:
                yield _backed_box(cell, side, rule.size)

    def _in_corners(self, rule: Furniture) -> Iterator[Box]:
        corners = []
        for side, next_side in zip(_SIDES, _SIDES[1:] + _SIDES[:1], strict=True):
            for cell in self._cells:
                if self._is_wall(add(cell, side)) and self._is_wall(add(cell, next_side)):
                    dx, dy = add(side, next_side)
                    left = cell[0] - rule.size[0] + 1 if dx > 0 else cell[0]
                    top = cell[1] - rule.size[1] + 1 if dy > 0 else cell[1]
                    corners.append(Box(left, top, left + rule.size[0], top + rule.size[1]))
        yield from shuffled(corners, self._dice)

    def _about_the_centre(self, rule: Furniture) -> Iterator[Box]:
        centre = self._bounds().centre
        size = self._lengthwise(rule)
        for cell in sorted(self._cells, key=lambda cell: dist(cell, centre)):
            box = Box.around(cell, *size)
            if self._own.issuperset(_cells(box.grown(1))):
                yield box

    def _in_rows(self, rule: Furniture) -> Iterator[Box]:
        """A grid with an aisle all round it. Its aisles are the room's lanes of fire."""
        bounds = self._bounds().grown(-1)
        width, height = self._lengthwise(rule)
        across = width + rule.gap
        down = height + rule.gap
        left = bounds.left + (bounds.width - width) % across // 2
        top = bounds.top + (bounds.height - height) % down // 2
        for y in range(top, bounds.bottom - height + 1, down):
            for x in range(left, bounds.right - width + 1, across):
                yield Box(x, y, x + width, y + height)

    def _covering_doors(self, rule: Furniture) -> Iterator[Box]:
        """A few steps in from each door and to one side, square to it, as a defender would want."""
        for gate in self._canvas.floor.gates:
            inner = gate.far if gate.far in self._own else gate.near
            if inner not in self._own and self._own.isdisjoint(neighbours(gate.at)):
                continue
            dx, dy = offset(gate.at, inner)
            size = rule.size if dy else (rule.size[1], rule.size[0])
            for aside in shuffled([-2, 2], self._dice):
                yield Box.around(add(gate.at, (3 * dx + aside * dy, 3 * dy + aside * dx)), *size)

    def _scattered(self, rule: Furniture, wanted: int) -> Iterator[Box]:
        for _ in range(wanted * _TRIES_FOR_EACH):
            size = rule.size if self._dice.chance(0.6) else (rule.size[1], rule.size[0])
            yield Box.around(self._dice.pick(self._cells), *size)


def _backed_box(cell: Point, side: Point, size: Point) -> Box:
    """A box that starts at a cell, lies along the wall on one side of it, and stands out from that wall."""
    width, height = size if side[1] else (size[1], size[0])
    left = cell[0] - width + 1 if side[0] > 0 else cell[0]
    top = cell[1] - height + 1 if side[1] > 0 else cell[1]
    return Box(left, top, left + width, top + height)
