"""Which part of a map is on the screen."""

from collections.abc import Callable
from dataclasses import dataclass

from wildlands.core.grid.points import Point
from wildlands.ui.widgets.pane import Pane

OnTile = Callable[[Point, bool], str | None]  # told of the tile under the pointer, and whether it is clicked


@dataclass
class Camera:
    corner: Point = (0, 0)
    size: Point = (0, 0)

    def follow(self, focus: Point, size: Point, bounds: Point, also: Point | None = None) -> None:
        """Stays still while the focus is well inside, then centres on it: a scroll costs a terminal a whole frame.

        `also` is kept in view too, if both fit.
        """
        corner = list(self.corner)
        for axis, (at, span, whole) in enumerate(zip(focus, size, bounds, strict=True)):
            low, high = sorted((at, also[axis])) if also and abs(also[axis] - at) < span - 2 else (at, at)
            margin = 1 if also else span // 4
            if whole <= span:
                corner[axis] = (whole - span) // 2
                continue
            if size != self.size or low < corner[axis] + margin or high >= corner[axis] + span - margin:
                corner[axis] = (low + high + 1 - span) // 2
            corner[axis] = max(-1, min(corner[axis], whole - span + 1))
        self.corner, self.size = (corner[0], corner[1]), size

    def listen(self, pane: Pane, columns: int, pointed: OnTile) -> None:
        pane.watch(lambda x, y, clicked: pointed((self.corner[0] + x // columns, self.corner[1] + y), clicked))

    def place(self, point: Point) -> Point | None:
        """Where a point of the map is on the screen, in tiles."""
        x, y = point[0] - self.corner[0], point[1] - self.corner[1]
        return (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None

    def window(self, bounds: Point) -> tuple[slice, slice]:
        """The rows and columns of the map that are on the screen."""
        (x, y), (width, height) = self.corner, self.size
        return slice(max(0, y), min(bounds[1], y + height)), slice(max(0, x), min(bounds[0], x + width))
