"""What several algorithms build alike: the land around, huts, partitioned floors, and the place for a heart."""

import numpy as np

from wildlands.content.kinds.generated.rooms import AreaKind
from wildlands.core.grid.points import Ints, Mask, Point, add
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators.shapes import Box, smoothed, subdivide, swollen, whole
from wildlands.worldgen.growth import noise

# How far the bays around a heart go into the rock, in tiles.
_MEAN_BAY = 1.6
_BAY_SWAY = 1.6
_DEEPEST_BAY = 3


def lay_surroundings(canvas: Canvas) -> None:
    """Covers the map with open land, or with what lies around a floor above or below it."""
    everything = ~canvas.nothing()
    if canvas.on_the_ground:
        canvas.add_area(everything, "outside", canvas.tiles.ground)
    else:
        canvas.add_fill(everything, canvas.tiles.fill or canvas.tiles.wall[0])


def lay_rock(canvas: Canvas) -> None:
    """Covers the map with rock, which may be dug but for its rim."""
    canvas.add_fill(~canvas.nothing(), canvas.tiles.wall[0])
    canvas.diggable = whole(canvas).grown(-1).mask(canvas)


def build_hut(canvas: Canvas, box: Box) -> None:
    """Builds a house whose outer walls are the rim of the box. A large one has several rooms."""
    wall = canvas.dice.pick(canvas.tiles.wall)
    floor = canvas.dice.pick(canvas.tiles.floor)
    canvas.add_walls(box.mask(canvas), wall)
    canvas.roofed[box.window] = True
    canvas.paint(box.grown(-1).mask(canvas), canvas.tiles.partition)
    # Each plot has its wall on the right and below.
    plots = Box(box.left + 1, box.top + 1, box.right, box.bottom)
    for plot in subdivide(plots, canvas.generator.room_size, canvas.dice):
        room = plot._replace(right=plot.right - 1, bottom=plot.bottom - 1)
        canvas.add_area(room.mask(canvas), "room", floor)


class Plots:
    """A floor that is divided into plots, from which its walls follow. Plot 0 is what lies around it."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._numbers: Ints = np.zeros(canvas.kinds.shape, dtype=np.int32)
        self._kinds: list[AreaKind] = ["outside"]

    def add(self, mask: Mask, kind: AreaKind) -> None:
        """Makes these tiles a plot, whatever plot they were in."""
        self._numbers[mask] = len(self._kinds)
        self._kinds.append(kind)

    def add_rooms(self, box: Box) -> None:
        """Divides a box into rooms."""
        for plot in subdivide(box, self._canvas.generator.room_size, self._canvas.dice):
            self.add(plot.mask(self._canvas), "room")

    def build(self, outline: Mask) -> None:
        """Paints the plots within an outline, with walls between them. Passages run into each other."""
        canvas = self._canvas
        numbers = np.where(outline, self._numbers, 0)
        canvas.roofed |= outline
        is_passage = np.array([kind == "passage" for kind in self._kinds])
        floors = {"room": canvas.shared.pick(canvas.tiles.floor), "passage": canvas.passage_tile}
        for number, kind in enumerate(self._kinds[1:], 1):
            canvas.add_area(numbers == number, kind, floors.get(kind, canvas.yard_tile))
        wall = canvas.shared.pick(canvas.tiles.wall)
        canvas.add_walls(_borders(np.where(is_passage[numbers], -1, numbers)), canvas.tiles.partition or wall)
        canvas.add_walls(_borders(np.sign(numbers)), wall)


def _borders(numbers: Ints) -> Mask:
    """The tiles that differ from the next to the right, below, or both. Such walls let nobody through a corner."""
    padded = np.pad(numbers, ((0, 1), (0, 1)), mode="edge")
    return np.asarray((numbers != padded[:-1, 1:]) | (numbers != padded[1:, :-1]) | (numbers != padded[1:, 1:]))


def place_heart(canvas: Canvas, near: Point, ground: str, *, walled: bool = False) -> None:
    """Sets the heart down about a point, if the floor has one, with a way all round it. Nothing paints over it."""
    if canvas.heart is None:
        return
    width, height = canvas.heart.size
    margin = 4
    left = min(max(near[0] - width // 2, margin), canvas.width - width - margin)
    top = min(max(near[1] - height // 2, margin), canvas.height - height - margin)
    apron = Box(left, top, left + width, top + height).grown(1)
    if walled:
        canvas.add_walls(apron.grown(1).mask(canvas), canvas.tiles.partition or canvas.tiles.wall[0])
    canvas.add_area(apron.mask(canvas), "room", ground)
    canvas.set_down(canvas.heart.moved(lambda point: add(point, (left, top))))
    canvas.fixed = apron.mask(canvas)
    canvas.floor.heart_corner = left, top


def widen_into_a_cavern(canvas: Canvas) -> None:
    """Cuts bays into the rock around the heart, so that the way round it is no rectangle."""
    if canvas.floor.heart_corner is None:
        return
    depths = _MEAN_BAY + _BAY_SWAY * noise(canvas.kinds.shape, 3, canvas.dice)
    bays = canvas.nothing()
    for depth in range(1, _DEEPEST_BAY + 1):
        bays |= swollen(canvas.fixed, depth) & (depths >= depth)
    bays = smoothed(bays | canvas.fixed) & canvas.diggable & whole(canvas).grown(-2).mask(canvas)
    canvas.paint(bays, canvas.tiles.floor[0])
    canvas.labels[bays] = canvas.labels[canvas.fixed][0]
    canvas.diggable &= ~bays
