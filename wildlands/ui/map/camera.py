"""Which part of a map is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wildlands.core.grid.points import Point
from wildlands.ui.map.ground import Cells
from wildlands.ui.widgets.pane import Pane

OnTile = Callable[[Point, bool], str | None]  # told of the tile under the pointer, and whether it is clicked


@dataclass
class Camera:
    """The tile at the top left of the screen, and how many tiles the screen holds across and down."""

    corner: Point = (0, 0)
    size: Point = (0, 0)
    room: Point = (0, 0)  # the size before the log grew over the foot of the map

    def follow(self, focus: Point, size: Point, bounds: Point, also: Sequence[Point] = ()) -> None:
        """Stays still while the focus is well inside, then centres on it: a scroll costs a terminal a whole frame.

        `bounds` is the size of the map. Each point of `also` in turn is kept in view too, if it fits.
        """
        is_resized = size[0] != self.room[0] or size[1] > self.room[1]
        if is_resized:
            self.room = size
        corner = list(self.corner)
        for axis in (0, 1):
            span = size[axis]
            # The map is placed in all of its room, so that it does not jump as the log grows and shrinks.
            centred = (bounds[axis] - self.room[axis]) // 2
            if bounds[axis] <= span:
                corner[axis] = max(centred, bounds[axis] - span)
                continue
            low = high = focus[axis]
            for point in also:
                if max(high, point[axis]) - min(low, point[axis]) < span - 2:
                    low = min(low, point[axis])
                    high = max(high, point[axis])
            margin = 1 if also or span < self.room[axis] else span // 4
            well_inside = corner[axis] + margin <= low and high < corner[axis] + span - margin
            if is_resized or not well_inside:
                corner[axis] = (low + high + 1 - span) // 2
            # One tile beyond the map stays in view, to show that it ends.
            corner[axis] = max(min(-1, centred), min(corner[axis], bounds[axis] - span + 1))
        self.corner = corner[0], corner[1]
        self.size = size

    def listen(self, pane: Pane, columns: int, pointed: OnTile) -> None:
        """Has `pointed` called with the tile under the pointer, whenever that is over the pane."""

        def on_cell(x: int, y: int, clicked: bool) -> str | None:
            left, top = self.corner
            return pointed((left + x // columns, top + y), clicked)

        pane.watch(on_cell)

    def place(self, point: Point) -> Point | None:
        """Returns where a point of the map is on the screen, in tiles, or None if it is off the screen."""
        x = point[0] - self.corner[0]
        y = point[1] - self.corner[1]
        return (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None

    def window(self, bounds: Point) -> tuple[slice, slice]:
        """Returns the rows and columns of the map that are on the screen."""
        left, top = self.corner
        width, height = self.size
        rows = slice(max(0, top), min(bounds[1], top + height))
        across = slice(max(0, left), min(bounds[0], left + width))
        return rows, across

    def copy_to(self, pane: Pane, cells: Cells, first_tile: Point, columns: int) -> None:
        """Copies painted ground to its place in the pane. `first_tile` is the map's tile at its top left."""
        x = (first_tile[0] - self.corner[0]) * columns
        y = first_tile[1] - self.corner[1]
        height, width = cells.shape
        pane.part(x, y, width, height).cells[:] = cells
