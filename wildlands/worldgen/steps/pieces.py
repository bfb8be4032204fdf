"""Sets drawn pieces into the areas that have room for them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wildlands.content.kinds.generated.pieces import FLOOR, Piece
from wildlands.content.kinds.maps import Fixture, Tile
from wildlands.core.grid.points import Mask, Point, add, points_of
from wildlands.worldgen import stamps
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators.shapes import shuffled, swollen
from wildlands.worldgen.stamps import Stamp
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.watching import exposed

_TRIES_FOR_EACH = 3  # pieces drawn, for each that is wanted
_MOST_PEOPLE = 4  # from all the pieces of a floor


def set_pieces(canvas: Canvas) -> None:
    """Sets down as many as the generator asks for, if they fit. No piece is used twice on a floor."""
    choices = {id: piece.weight for id, piece in canvas.content[Piece].items() if piece.is_for(canvas.generator)}
    wanted = canvas.dice.between(*canvas.generator.piece_count)
    in_view = exposed(canvas, canvas.floor.blueprint.terrain())
    people = 0
    for _ in range(wanted * _TRIES_FOR_EACH):
        if not choices or len(canvas.floor.pieces) == wanted:
            return
        piece = canvas.content[Piece][canvas.dice.weighted(choices)]
        del choices[piece.id]
        stamp = stamps.from_piece(canvas.content, piece, canvas.dice)
        allowed = _ground_for(canvas, piece, is_peopled=bool(stamp.people))
        has_security = any(canvas.content[Fixture][id].security for id in stamp.fixtures.values())
        if stamp.people or has_security:
            allowed &= ~in_view
        if people + len(stamp.people) <= _MOST_PEOPLE and _place(canvas, piece, stamp, allowed):
            canvas.floor.pieces.append(piece.id)
            people += len(stamp.people)


def _ground_for(canvas: Canvas, piece: Piece, *, is_peopled: bool) -> Mask:
    allowed = canvas.nothing()
    for area in canvas.floor.areas:
        is_shut = area.role in ("vault", "secret")
        if area.kind in piece.area and not (is_peopled and is_shut):
            allowed |= canvas.mask_of(area.cells)
    return allowed & ~canvas.mask_of(canvas.kept) & ~canvas.fixed


def _place(canvas: Canvas, piece: Piece, stamp: Stamp, allowed: Mask) -> bool:
    """Tries each way of turning the piece. All that is solid in it has open ground around, so it blocks no way."""
    level = walking.level_ground(canvas.floor.blueprint)
    walls = ~level & canvas.palette.column("opaque")[canvas.kinds]
    if "outside" in piece.area:
        # Whoever built it felled the trees that were in the way.
        wooded = canvas.of_kind("outside") & allowed & ~level
        level = level | wooded
        walls &= ~wooded
    body, margin, backing = _footprint(canvas, piece, stamp)
    indexes = np.arange(body.size).reshape(body.shape)
    turns = [(turn, mirrored) for turn in range(0, 4, 1 if piece.turns else 2) for mirrored in (False, True)]
    for turn, mirrored in shuffled(turns, canvas.dice):
        turned = np.rot90(np.fliplr(indexes) if mirrored else indexes, turn)
        if len(turned) > canvas.height or len(turned.T) > canvas.width:
            continue
        fits = _fits(allowed & level, body.ravel()[turned])
        fits &= _fits(level, margin.ravel()[turned])
        fits &= _fits(walls, backing.ravel()[turned])
        if fits.any():
            corner = canvas.dice.pick(points_of(fits))
            _set_down(canvas, stamp, turned, corner, margin)
            return True
    return False


def _footprint(canvas: Canvas, piece: Piece, stamp: Stamp) -> tuple[Mask, Mask, Mask]:
    """The tiles that a piece covers, those that must be open around it, and those that must be wall behind it.

    Each mask has a border of one tile, so the piece's (0, 0) is at (1, 1).
    """
    width, height = stamp.size
    body = np.zeros((height + 2, width + 2), dtype=bool)
    obstacles = body.copy()
    backing = body.copy()
    for (x, y), tile in stamp.tiles.items():
        body[y + 1, x + 1] = True
        obstacles[y + 1, x + 1] = tile != FLOOR and not walking.is_level(canvas.content[Tile][tile])
    margin = swollen(obstacles) & ~body
    if piece.backed:
        backing[0] = body[1]
        margin[0] = False
    return body, margin, backing


def _fits(ground: Mask, shape: Mask) -> Mask:
    """For each place that the shape's corner could be, whether all of the shape is on the ground."""
    windows = sliding_window_view(ground, shape.shape)
    return np.asarray(windows[:, :, shape].all(axis=2))


def _set_down(canvas: Canvas, stamp: Stamp, turned: np.ndarray, corner: Point, margin: Mask) -> None:
    """`turned` holds, for each tile of the footprint as it lies, that tile's index in the footprint as it is drawn."""
    drawn_width = margin.shape[1]
    places = {index: add(corner, (x, y)) for y, row in enumerate(turned.tolist()) for x, index in enumerate(row)}
    placed = stamp.moved(lambda point: places[(point[1] + 1) * drawn_width + point[0] + 1])
    around = [places[index] for index in np.flatnonzero(margin).tolist()]
    for point in (*placed.tiles, *around):
        if not canvas.tile(point).passable:
            canvas.put(point, canvas.tiles.ground)
    canvas.set_down(placed)
    canvas.kept.update(around)
