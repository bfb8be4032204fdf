"""Hulls: a curved shell, divided by bulkheads."""

import numpy as np

from wildlands.core.grid.points import Mask
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box, meander, smoothed, swollen, whole

_GANGWAY = 3  # two tiles and a wall
_BOW = 0.3  # the share of a ship's length over which she narrows
_STERN = 0.08


def draw(canvas: Canvas) -> None:
    """Draws a `ship` with holds and cabins, or a `disc` of rings and spokes."""
    parts.lay_surroundings(canvas)
    plots = parts.Plots(canvas)
    if canvas.form == "ship":
        outline = _ship(canvas, plots)
    else:
        outline = _disc(canvas, plots)
    if canvas.on_the_ground:
        _lay_shore(canvas, outline)
    plots.build(outline)
    parts.place_heart(canvas, whole(canvas).centre, canvas.tiles.floor[0], walled=True)


def _ship(canvas: Canvas, plots: parts.Plots) -> Mask:
    shared = canvas.shared
    beam = canvas.height - shared.between(13, 15)
    bounds = Box.around(whole(canvas).centre, canvas.width - 9, beam)
    bow_to_the_east = shared.chance(0.5)

    def section(start: int, end: int) -> Box:
        """The part of the ship between two distances from her stern."""
        if bow_to_the_east:
            return bounds._replace(left=bounds.left + start, right=bounds.left + end)
        return bounds._replace(left=bounds.right - end, right=bounds.right - start)

    cabins_end = bounds.width * 3 // 10
    holds_end = bounds.width * 8 // 10
    _divide_cabins(canvas, plots, section(0, cabins_end))
    holds = max(2, (holds_end - cabins_end) // 12)
    for index in range(holds):
        start = cabins_end + (holds_end - cabins_end) * index // holds
        end = cabins_end + (holds_end - cabins_end) * (index + 1) // holds
        _divide_hold(canvas, plots, section(start, end))
    plots.add_rooms(section(holds_end, holds_end + 6))
    plots.add(section(holds_end + 6, bounds.width).mask(canvas), "room")

    along = (canvas.xs - bounds.left + 0.5) / bounds.width
    if not bow_to_the_east:
        along = 1 - along
    bow = 1 - ((along - 1 + _BOW) / _BOW).clip(min=0) ** 2
    stern = 1 - 0.4 * ((_STERN - along) / _STERN).clip(min=0) ** 2
    off_keel = np.abs(canvas.ys + 0.5 - (bounds.top + bounds.bottom) / 2)
    outline: Mask = bounds.mask(canvas) & (off_keel < bow * stern * beam / 2)
    return outline


def _divide_cabins(canvas: Canvas, plots: parts.Plots, section: Box) -> None:
    port, rest = section.cut((section.height - _GANGWAY) // 2, upright=False)
    gangway, starboard = rest.cut(_GANGWAY, upright=False)
    plots.add_rooms(port)
    plots.add(gangway.mask(canvas), "passage")
    plots.add_rooms(starboard)


def _divide_hold(canvas: Canvas, plots: parts.Plots, section: Box) -> None:
    """A hold is open from side to side, but for a gangway or a row of stores along each."""
    plots.add(section.mask(canvas), "yard")
    depth = canvas.generator.room_size[0] + 1
    for north in (True, False):
        is_gangway = canvas.dice.chance(0.6)
        width = _GANGWAY if is_gangway else depth
        if north:
            side = section._replace(bottom=section.top + width)
        else:
            side = section._replace(top=section.bottom - width)
        if is_gangway:
            plots.add(side.mask(canvas), "passage")
        else:
            plots.add_rooms(side)


def _disc(canvas: Canvas, plots: parts.Plots) -> Mask:
    centre_x, centre_y = whole(canvas).centre
    across = (canvas.xs - centre_x) / (canvas.width / 2 - 6)
    down = (canvas.ys - centre_y) / (canvas.height / 2 - 4)
    radius = np.hypot(across, down)
    turns = (np.arctan2(down, across) / (2 * np.pi) + canvas.dice.fraction()) % 1
    outer_rooms = (canvas.width + canvas.height) // (canvas.generator.room_size[1] + 1)
    for sector in range(outer_rooms):
        plots.add((turns * outer_rooms).astype(int) == sector, "room")
    for sector in range(4):
        plots.add((radius < 0.62) & ((turns * 4).astype(int) == sector), "passage")
    plots.add(radius < 0.4, "yard")
    return smoothed(radius < 1)


def _lay_shore(canvas: Canvas, outline: Mask) -> None:
    """Brings the sea in aslant from the north or the south. It stays shallow beside the hull."""
    dice = canvas.dice
    slant = (canvas.xs - canvas.width / 2) * dice.pick((-0.3, -0.2, 0.2, 0.3))
    from_edge = canvas.ys if dice.chance(0.5) else canvas.height - 1 - canvas.ys
    depth = canvas.height * 0.42 + slant + meander(canvas.width, 2, dice) - from_edge
    canvas.paint(depth > 0, canvas.tiles.shallows)
    if canvas.tiles.water:
        canvas.add_fill((depth > 4) & ~swollen(outline, 3), canvas.tiles.water)
