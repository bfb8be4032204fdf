"""Caves: chambers worn out of the rock, each in its own cell of a warped Voronoi diagram."""

from math import dist

import numpy as np

from wildlands.core.grid.points import Point
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import meander, smoothed, swollen, whole
from wildlands.worldgen.growth import noise

_SEEDING_TRIES = 150
_WARP = 2.6  # tiles by which noise bends every outline
_RIB = 2.8  # of rock between two chambers, about
_MERGING = 0.12  # the share of chambers that run into their nearest neighbour


def draw(canvas: Canvas) -> None:
    """Draws chambers of many sizes, with a stream through them."""
    dice = canvas.dice
    parts.lay_rock(canvas)
    open_hillside(canvas)
    parts.place_heart(canvas, whole(canvas).centre, canvas.tiles.floor[0])
    parts.widen_into_a_cavern(canvas)
    rock = whole(canvas).grown(-2).mask(canvas) & ~swollen(~canvas.diggable & whole(canvas).grown(-1).mask(canvas), 2)
    xs = canvas.xs + _WARP * noise(canvas.kinds.shape, 3, dice)
    ys = canvas.ys + _WARP * noise(canvas.kinds.shape, 3, dice)
    # The warped edges of the map keep chambers from ending in a straight line.
    rock &= (xs > 2) & (xs < canvas.width - 3) & (ys > 2) & (ys < canvas.height - 3)
    centres = _scatter_centres(canvas)
    distances = np.array([np.hypot((xs - x) * 0.85, ys - y) for x, y in centres])
    least, most = canvas.generator.room_size
    for index, own in enumerate(distances):
        rib = 0 if dice.chance(_MERGING) else _RIB
        others = np.delete(distances, index, axis=0).min(axis=0)
        radius = dice.between(least, most + 3) * 0.62
        chamber = smoothed((own < radius) & (own + rib < others) & rock)
        canvas.add_area(chamber, "room", dice.pick(canvas.tiles.floor))
    course = canvas.height / 2 + meander(canvas.width, canvas.height / 3.5, dice)
    canvas.paint(canvas.of_kind("room") & (np.abs(canvas.ys - course) < 1.3), canvas.tiles.shallows)


def open_hillside(canvas: Canvas) -> None:
    """Lays open land along the west or the east of a floor that is come to over land."""
    if not canvas.on_the_ground:
        return
    from_edge = canvas.xs if canvas.dice.chance(0.5) else canvas.width - 1 - canvas.xs
    face = 7 + meander(canvas.height, 3, canvas.dice)
    canvas.add_area(from_edge < face[:, np.newaxis], "outside", canvas.tiles.ground)


def _scatter_centres(canvas: Canvas) -> list[Point]:
    spacing = sum(canvas.generator.room_size) / 2 + 3
    centres: list[Point] = []
    for _ in range(_SEEDING_TRIES):
        x = canvas.dice.between(4, canvas.width - 5)
        y = canvas.dice.between(4, canvas.height - 5)
        if canvas.diggable[y, x] and all(dist((x, y), other) >= spacing for other in centres):
            centres.append((x, y))
    return centres
