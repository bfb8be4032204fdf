"""Walled compounds: a fence around a yard, with a hall and huts that stand back from its middle."""

import numpy as np

from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box, smoothed, swollen, whole

_MARGIN = 6  # of land around the fence
_HUT_TRIES = 140
_MOST_HUTS = 9
_YARDS = 5


def draw(canvas: Canvas) -> None:
    """Draws a `round` compound, or a `square` one with bastions."""
    parts.lay_surroundings(canvas)
    bounds = whole(canvas).grown(-_MARGIN)
    if canvas.form == "round":
        inside = _round_outline(canvas, bounds)
    else:
        inside = _square_outline(canvas, bounds.grown(-1))
    canvas.paint(swollen(inside, 3) & ~swollen(inside, 2), canvas.tiles.shallows)
    canvas.add_walls(swollen(inside), canvas.tiles.fence or canvas.tiles.wall[0])
    _divide_yard(canvas, inside, bounds.centre)
    parts.place_heart(canvas, bounds.centre, canvas.yard_tile)
    _build_huts(canvas, inside, bounds.centre)


def _round_outline(canvas: Canvas, bounds: Box) -> Mask:
    across = (canvas.xs - bounds.centre[0]) / (bounds.width / 2)
    down = (canvas.ys - bounds.centre[1]) / (bounds.height / 2)
    angle = np.arctan2(down, across)
    radius = np.full(angle.shape, 0.98)
    for lobes in (2, 3, 5):
        radius += 0.05 * np.sin(lobes * angle + canvas.dice.fraction() * 2 * np.pi)
    # A power above 2 fills out the shoulders of the oval, which leaves room for huts.
    return smoothed((np.abs(across) ** 3 + np.abs(down) ** 3) ** (1 / 3) < radius)


def _square_outline(canvas: Canvas, bounds: Box) -> Mask:
    inside = bounds.mask(canvas)
    for x in (bounds.left, bounds.right - 1):
        for y in (bounds.top, bounds.bottom - 1):
            inside |= Box.around((x, y), 5, 5).mask(canvas)
    return inside


def _divide_yard(canvas: Canvas, inside: Mask, centre: Point) -> None:
    """Makes a yard of the middle, and several of the ground around it, so that each can have its own use."""
    turns = np.arctan2(canvas.ys - centre[1], canvas.xs - centre[0]) / (2 * np.pi) + canvas.dice.fraction()
    sectors = (turns % 1 * _YARDS).astype(int)
    for sector in range(_YARDS):
        canvas.add_area(inside & (sectors == sector), "yard", canvas.yard_tile)
    canvas.add_area(inside & Box.around(centre, 13, 9).mask(canvas), "yard", canvas.yard_tile)


def _build_huts(canvas: Canvas, inside: Mask, centre: Point) -> None:
    dice = canvas.dice
    free = inside & ~canvas.fixed & ~Box.around(centre, 7, 5).mask(canvas)
    least, most = canvas.generator.room_size
    spots = points_of(free)
    built = 0
    for attempt in range(_HUT_TRIES):
        if built == 0 and attempt < _HUT_TRIES // 2:
            sides = [most + least + 3, least + 3]  # the hall
        else:
            sides = [dice.between(least, most) + 2, dice.between(least, least + 1) + 2]
        if dice.chance(0.35):
            sides.reverse()
        hut = Box.around(dice.pick(spots), *sides)
        lane = hut.grown(1)
        if built < _MOST_HUTS and free[lane.window].sum() == lane.width * lane.height:
            parts.build_hut(canvas, hut)
            free[lane.window] = False
            built += 1
