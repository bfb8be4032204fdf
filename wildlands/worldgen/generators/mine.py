"""Mines and tunnels: long drifts with rails and props, and workings cut on either side of them."""

from itertools import pairwise

import numpy as np

from wildlands.core.grid.points import Mask
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.cave import open_hillside
from wildlands.worldgen.generators.shapes import Box, smoothed, swollen, whole
from wildlands.worldgen.growth import noise

_WORKING_TRIES = 450
_PROP_SPACING = 4
_PILLARED_FROM = 7  # the side of a working whose roof needs pillars
_ISLAND_DEPTH = 7  # of the platform between the two tunnels of a station
_ISLAND_STRETCHES = 3


def draw(canvas: Canvas) -> None:
    """Draws `ragged` workings that follow a seam, `lined` ones that were built to last, or a `station`."""
    parts.lay_rock(canvas)
    open_hillside(canvas)
    parts.place_heart(canvas, whole(canvas).centre, canvas.tiles.floor[0])
    if canvas.form == "ragged":
        parts.widen_into_a_cavern(canvas)
    inner = whole(canvas).grown(-1).mask(canvas)
    if canvas.form == "station":
        _dig_station(canvas, rock=inner & ~swollen(inner & ~canvas.diggable & ~canvas.fixed, 3))
    else:
        drifts = 2 if canvas.height < 46 else 3
        for index in range(drifts):
            row = canvas.height * (2 * index + 1) // (2 * drifts) + canvas.dice.between(-1, 1)
            _drive_drift(canvas, row, rock=inner & ~swollen(inner & ~canvas.diggable, 3))
    _cut_workings(canvas, rock=whole(canvas).grown(-2).mask(canvas) & ~swollen(inner & ~canvas.diggable))


def _dig_station(canvas: Canvas, rock: Mask) -> None:
    """Drives two tunnels side by side, and opens a long platform between them."""
    dice = canvas.dice
    x, y = whole(canvas).centre
    middle = x + dice.between(-8, 8), y + dice.between(-3, 3)
    island = Box.around(middle, canvas.width * 2 // 5 + dice.between(0, 8), _ISLAND_DEPTH)
    for row in (island.top - 2, island.bottom + 1):
        _drive_drift(canvas, row, rock)
    stretches = (canvas.xs - island.left) * _ISLAND_STRETCHES // island.width
    for stretch in range(_ISLAND_STRETCHES):
        canvas.add_area(island.mask(canvas) & (stretches == stretch) & rock, "yard", canvas.yard_tile)
    beside_the_edge = np.isin(canvas.ys, (island.top + 1, island.bottom - 2))
    columns = island.grown(-1).mask(canvas) & beside_the_edge & (canvas.xs % _PROP_SPACING == 0)
    canvas.add_fill(columns & ~swollen(canvas.fixed), canvas.tiles.prop or canvas.tiles.wall[0])


def _drive_drift(canvas: Canvas, row: int, rock: Mask) -> None:
    """Drives three stretches from west to east. In ragged ground each lies a little above or below the last."""
    dice = canvas.dice
    stops = [dice.between(2, 9), canvas.width * 2 // 5, canvas.width * 2 // 3, canvas.width - dice.between(2, 9)]
    rails = canvas.nothing()
    for left, right in pairwise(stops):
        before = row
        if canvas.form == "ragged" and left != stops[0]:
            row += dice.pick((-3, -2, 2, 3))
        row = min(max(row, 3), canvas.height - 4)
        line = Box(left, row, right, row + 1).mask(canvas)
        line |= Box(left, min(before, row), left + 1, max(before, row) + 1).mask(canvas)
        canvas.add_area(swollen(line) & rock, "passage", canvas.passage_tile)
        rails |= line
    canvas.paint(rails & rock, canvas.tiles.line)
    sides = (np.roll(rails, 2, axis=0) | np.roll(rails, -2, axis=0)) & canvas.diggable & rock
    canvas.paint(sides & (canvas.xs % _PROP_SPACING == 0), canvas.tiles.prop)


def _cut_workings(canvas: Canvas, rock: Mask) -> None:
    dice = canvas.dice
    least, most = canvas.generator.room_size
    roughness = noise(canvas.kinds.shape, 2, dice)
    for attempt in range(_WORKING_TRIES):
        # The large stopes are cut first, while there is room for them.
        longest = most + 6 if attempt < _WORKING_TRIES // 5 else most
        centre = dice.between(3, canvas.width - 4), dice.between(3, canvas.height - 4)
        box = Box.around(centre, dice.between(longest - 4, longest) + 1, dice.between(least, most))
        if min(box.width, box.height) < least or rock[box.window].sum() < box.width * box.height:
            continue
        working = box.mask(canvas)
        if canvas.form == "ragged":
            bulges = swollen(working) & (roughness > 0) & rock
            working = smoothed(box.grown(-1).mask(canvas) | (working & (roughness > -0.3)) | bulges)
        canvas.add_area(working, "room", dice.pick(canvas.tiles.floor))
        if box.width >= _PILLARED_FROM:
            grid = ((canvas.xs - box.left) % 4 == 2) & ((canvas.ys - box.top) % 3 == 2)
            canvas.add_fill(grid & ~swollen(~working), canvas.tiles.prop or canvas.tiles.wall[0])
        rock = rock & ~swollen(working)
