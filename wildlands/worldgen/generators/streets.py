"""Street blocks: a main street with side streets, and rows of narrow houses that face it."""

from itertools import pairwise

from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box

_ROAD = 5
_PAVEMENT = 2
_SIDE_STREET = 3
_MARGIN = 4
_VACANT = 0.14  # the share of lots whose house has fallen


def draw(canvas: Canvas) -> None:
    """Draws `terraces` that share their walls, or `detached` houses with lanes between them."""
    parts.lay_surroundings(canvas)
    middle = canvas.height // 2 + canvas.dice.between(-2, 2)
    road = Box(0, middle - _ROAD // 2, canvas.width, middle + _ROAD // 2 + 1)
    street = road._replace(top=road.top - _PAVEMENT, bottom=road.bottom + _PAVEMENT)
    stops = [canvas.width * part // 4 for part in range(5)]
    for left, right in pairwise(stops):
        canvas.add_area(street._replace(left=left, right=right).mask(canvas), "passage", canvas.yard_tile)
    canvas.paint(road.mask(canvas), canvas.passage_tile)
    canvas.paint((canvas.ys == middle) & (canvas.xs % 4 < 2), canvas.tiles.line)
    parts.place_heart(canvas, (canvas.dice.pick(stops[1:-1]), 0), canvas.yard_tile)
    _build_side(canvas, Box(_MARGIN, 3, canvas.width - _MARGIN, street.top), north=True)
    _build_side(canvas, Box(_MARGIN, street.bottom, canvas.width - _MARGIN, canvas.height - 3), north=False)


def _build_side(canvas: Canvas, side: Box, *, north: bool) -> None:
    """Builds two or three blocks along one side of the main street."""
    blocks = canvas.dice.between(2, max(2, side.width // 19))
    left = side.left
    for index in range(1, blocks + 1):
        right = side.right
        if index < blocks:
            right = side.left + side.width * index // blocks + canvas.dice.between(-4, 2)
        left = _build_row(canvas, side._replace(left=left, right=right), north=north)
        if index < blocks:
            _lay_side_street(canvas, side._replace(left=left, right=left + _SIDE_STREET), north=north)
            left += _SIDE_STREET


def _lay_side_street(canvas: Canvas, lane: Box, *, north: bool) -> None:
    if north:
        lane = lane._replace(top=0, bottom=lane.bottom + _PAVEMENT)
    else:
        lane = lane._replace(top=lane.top - _PAVEMENT, bottom=canvas.height)
    canvas.add_area(lane.mask(canvas), "passage", canvas.passage_tile)


def _build_row(canvas: Canvas, block: Box, *, north: bool) -> int:
    """Builds houses from the left of a block for as long as they fit. Returns the column after the last."""
    dice = canvas.dice
    least, most = canvas.generator.room_size
    spacing = -1 if canvas.form == "terraces" else 2
    left = end = block.left
    while left + least + 2 <= block.right:
        width = min(dice.between(least, (least + most) // 2) + 2, block.right - left)
        depth = dice.between(max(least + 2, block.height - 4), max(least + 2, block.height))
        if north:
            lot = Box(left, block.bottom - depth, left + width, block.bottom)
        else:
            lot = Box(left, block.top, left + width, block.top + depth)
        _build_lot(canvas, lot, kerb=lot.bottom + 1 if north else lot.top - 2)
        end = lot.right
        left = end + spacing
    return end


def _build_lot(canvas: Canvas, lot: Box, kerb: int) -> None:
    if canvas.fixed[lot.grown(1).window].any():
        return
    if canvas.dice.chance(_VACANT):
        canvas.add_area(lot.mask(canvas) & ~canvas.walls, "yard", canvas.tiles.ground)
        return
    parts.build_hut(canvas, lot)
    if canvas.tiles.prop:
        posts = canvas.mask_of([(lot.left, kerb), (lot.right - 1, kerb)])
        canvas.add_fill(posts, canvas.tiles.prop)
