"""Ribbons: houses strung along a winding river or road, or stacked on platforms in a channel."""

import numpy as np

from wildlands.core.grid.points import Floats
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box, meander, shuffled, swollen, whole

_BANK = 5  # of land beside a river, at its narrowest
_ROAD_STRETCHES = 4
_OPEN_PLOTS = 0.15  # the share of plots that are small platforms or gardens, with no house
_OUTRIGGER = 11  # the side of a platform that stands off from the main one
_STRAIT = 3  # of water between two platforms


def draw(canvas: Canvas) -> None:
    """Draws houses on stilts in a `river`, in their own plots along a `road`, or close together on `platforms`."""
    parts.lay_surroundings(canvas)
    if canvas.form == "platforms":
        _flood(canvas, canvas.height / 2 + meander(canvas.width, 1, canvas.dice))
        _build_platforms(canvas)
        return
    course = canvas.height / 2 + meander(canvas.width, canvas.height / 9, canvas.dice)
    if canvas.form == "river":
        _flood(canvas, course)
    else:
        _lay_road(canvas, course)
    parts.place_heart(canvas, whole(canvas).centre, canvas.yard_tile)
    for side in (-1, 1):
        _build_row(canvas, course, side)


def _flood(canvas: Canvas, course: Floats) -> None:
    assert canvas.tiles.water, "the generator's audit asks for it"
    half_width = canvas.height * 7 / 18 - _BANK + 2 + meander(canvas.width, 1.5, canvas.dice)
    off_course = np.abs(canvas.ys - course)
    canvas.paint(off_course < half_width + 1.5, canvas.tiles.shallows)
    canvas.add_fill(off_course < half_width, canvas.tiles.water, diggable=True)


def _build_platforms(canvas: Canvas) -> None:
    """Builds a main deck, with a round pad off one end and a house or two off the other."""
    dice = canvas.dice
    centre = whole(canvas).centre
    parts.place_heart(canvas, centre, canvas.yard_tile)
    main = Box.around(centre, canvas.width - 2 * (_OUTRIGGER + _STRAIT + 2), canvas.height * 5 // 9)
    _build_main_deck(canvas, main)
    reach = _STRAIT + _OUTRIGGER // 2
    pad_x, house_x = shuffled([main.left - 1 - reach, main.right + reach], dice)
    pad_y = centre[1] + dice.between(-7, 7)
    canvas.add_area(np.hypot(canvas.xs - pad_x, canvas.ys - pad_y) <= _OUTRIGGER / 2, "yard", canvas.yard_tile)
    rows = shuffled([main.top + _OUTRIGGER // 2, main.bottom - 1 - _OUTRIGGER // 2], dice)
    for y in rows[: dice.between(1, 2)]:
        deck = Box.around((house_x, y), _OUTRIGGER, _OUTRIGGER - 1)
        canvas.add_area(deck.mask(canvas), "yard", canvas.yard_tile)
        parts.build_hut(canvas, deck.grown(-1))


def _build_main_deck(canvas: Canvas, deck: Box) -> None:
    """An open well crosses the deck. On either side of it stand two blocks of rooms, with gangways round them."""
    dice = canvas.dice
    west, rest = deck.cut(deck.width // 3 + dice.between(-2, 3), upright=True)
    well, east = rest.cut(deck.width // 3 - 1, upright=True)
    canvas.add_area(well._replace(top=well.top + 2, bottom=well.bottom - 2).mask(canvas), "yard", canvas.yard_tile)
    for wing in (west, east):
        for bay in wing.cut(wing.height // 2 + dice.between(-3, 3), upright=False):
            canvas.add_area(bay.mask(canvas), "yard", canvas.yard_tile)
            block = bay.grown(-1)
            if not swollen(canvas.fixed)[block.window].any():
                parts.build_hut(canvas, block)


def _lay_road(canvas: Canvas, course: Floats) -> None:
    off_course = np.abs(canvas.ys - course)
    stretches = canvas.xs * _ROAD_STRETCHES // canvas.width
    for stretch in range(_ROAD_STRETCHES):
        canvas.add_area((off_course < 2.2) & (stretches == stretch), "passage", canvas.passage_tile)
    canvas.paint(off_course < 0.5, canvas.tiles.line)


def _build_row(canvas: Canvas, course: Floats, side: int) -> None:
    """Builds along the north (-1) or the south (1) of the course. Each house has a deck or a plot around it."""
    dice = canvas.dice
    least, most = canvas.generator.room_size
    left = dice.between(3, 8)
    while left + least + 8 < canvas.width:
        width = min(dice.between(least, most + 2) + 2, canvas.width - left - 6)
        height = dice.between(least, least + 1) + 2
        beside = course[left : left + width + 4]
        setback = dice.between(2, 3) if canvas.form == "river" else dice.between(4, 5)
        if side < 0:
            top = int(beside.min()) - setback - height
        else:
            top = int(beside.max()) + setback + 1
        veranda = dice.between(1, 3)
        deck = Box(left, top - 1, left + width + veranda + 2, top + height + 1)
        hut_left = left + 1 + dice.pick((0, veranda))
        hut = Box(hut_left, top, hut_left + width, top + height)
        fits = deck.top >= 1 and deck.bottom < canvas.height and deck.right < canvas.width
        if fits and not swollen(canvas.fixed, 2)[deck.window].any():
            if dice.chance(_OPEN_PLOTS):
                deck = hut._replace(right=hut.left + least + 1)
                canvas.add_area(deck.mask(canvas), "yard", canvas.yard_tile)
            else:
                canvas.add_area(deck.mask(canvas), "yard", canvas.yard_tile)
                parts.build_hut(canvas, hut)
            left = deck.right + dice.between(2, 3)
        else:
            left += 2
