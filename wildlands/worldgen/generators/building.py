"""One large building: corridors first, and then rooms along them."""

import numpy as np

from wildlands.core.dice import Dice
from wildlands.core.grid.points import Mask, add
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box, shuffled, swollen, whole

_CORRIDOR = 3  # two tiles and a wall
_CHAMFER = 3
_STRETCH = 13  # the length of corridor that counts as one area
_CONCOURSE = 6
_STORE_WIDTH = 11  # of the large shop at each end of an arcade
_JUT = 2  # by which a tower or a gatehouse stands out from its wall


def draw(canvas: Canvas) -> None:
    """Draws the building in one of its forms. Each form divides it into plots, and returns its outline."""
    parts.lay_surroundings(canvas)
    bounds = Box(7, 5, canvas.width - 6, canvas.height - 4)
    plots = parts.Plots(canvas)
    forms = {"ring": _ring, "wings": _wings, "arcade": _arcade, "blocks": _blocks, "cloister": _cloister}
    plots.build(forms[canvas.form](canvas, plots, bounds))
    parts.place_heart(canvas, whole(canvas).centre, canvas.passage_tile, walled=True)


def _ring(canvas: Canvas, plots: parts.Plots, bounds: Box) -> Mask:
    least, most = canvas.generator.room_size
    depth = min(canvas.shared.between(least + 1, (least + most) // 2 + 1), (bounds.height - 11) // 2)
    ring = bounds.grown(-depth)
    core = ring.grown(-_CORRIDOR)
    plots.add_rooms(bounds._replace(bottom=ring.top))
    plots.add_rooms(bounds._replace(top=ring.bottom))
    plots.add_rooms(ring._replace(left=bounds.left, right=ring.left))
    plots.add_rooms(ring._replace(left=ring.right, right=bounds.right))
    for half in ring.cut(ring.width // 2, upright=True):
        for quarter in half.cut(ring.height // 2, upright=False):
            plots.add(quarter.mask(canvas), "passage")
    _divide_core(canvas, plots, core)
    # One open floor in a corner breaks the run of small rooms, and gives long lines of fire.
    hall = Box(0, 0, bounds.width // 3, depth)
    left = canvas.dice.pick((bounds.left, bounds.right - hall.width))
    top = canvas.dice.pick((bounds.top, ring.bottom))
    plots.add(Box(left, top, left + hall.width, top + depth).mask(canvas), "room")
    return _chamfered(canvas, bounds, canvas.shared.pick((0, _CHAMFER)))


def _chamfered(canvas: Canvas, box: Box, by: int) -> Mask:
    """The tiles of a box, but for its corners."""
    from_side = (canvas.xs - box.left).clip(max=box.right - 1 - canvas.xs)
    from_end = (canvas.ys - box.top).clip(max=box.bottom - 1 - canvas.ys)
    mask: Mask = box.mask(canvas) & (from_side + from_end >= by)
    return mask


def _divide_core(canvas: Canvas, plots: parts.Plots, core: Box) -> None:
    """The core has service rooms at one end, a lobby across it, and a court at the other end."""
    services, rest = core.cut(core.width * canvas.shared.between(35, 50) // 100, upright=True)
    lobby, court = rest.cut(_CORRIDOR + 1, upright=True)
    if canvas.shared.chance(0.5):
        services, court = court, services
    plots.add_rooms(services)
    plots.add(lobby.mask(canvas), "passage")
    plots.add(court.mask(canvas), "yard")


def _wings(canvas: Canvas, plots: parts.Plots, bounds: Box) -> Mask:
    shared = canvas.shared
    depth = canvas.generator.room_size[0] + 1
    spine = Box.around(bounds.centre, bounds.width, _CORRIDOR + 1)
    body = spine._replace(top=spine.top - depth, bottom=spine.bottom + depth)
    outline = body.mask(canvas)
    wing_width = 2 * depth + _CORRIDOR + shared.between(0, 2)
    count = max(2, (bounds.width + 5) // (wing_width + 5))
    plots.add_rooms(body._replace(bottom=spine.top))
    plots.add_rooms(body._replace(top=spine.bottom))
    for index in range(count):
        left = bounds.left + index * (bounds.width - wing_width) // (count - 1)
        top, bottom = shared.pick(((bounds.top, bounds.bottom), (bounds.top, body.bottom), (body.top, bounds.bottom)))
        wing = Box(left, top, left + wing_width, bottom)
        outline |= wing.mask(canvas)
        _divide_wing(canvas, plots, wing._replace(bottom=spine.top), depth)
        _divide_wing(canvas, plots, wing._replace(top=spine.bottom), depth)
    _add_corridors(canvas, plots, spine.mask(canvas))
    plots.add(Box.around(bounds.centre, 11, body.height).mask(canvas), "yard")
    if not canvas.on_the_ground:
        # On the ground the way round is out of doors. Here there are verandas from wing to wing instead.
        verandas = body._replace(top=body.top - _CORRIDOR, bottom=body.bottom + _CORRIDOR).mask(canvas) & ~outline
        _add_corridors(canvas, plots, verandas)
        outline |= verandas
    return outline


def _add_corridors(canvas: Canvas, plots: parts.Plots, corridors: Mask) -> None:
    """Adds them in short stretches, since the two ways to the objective may not share one."""
    stretches = canvas.xs // _STRETCH + canvas.width * (canvas.ys // _STRETCH)
    for stretch in np.unique(stretches[corridors]):
        plots.add(corridors & (stretches == stretch), "passage")


def _divide_wing(canvas: Canvas, plots: parts.Plots, wing: Box, depth: int) -> None:
    if canvas.dice.chance(0.25):
        plots.add(wing.mask(canvas), "room")  # one long ward or hall
        return
    west, rest = wing.cut(depth, upright=True)
    corridor, east = rest.cut(_CORRIDOR, upright=True)
    plots.add_rooms(west)
    plots.add(corridor.mask(canvas), "passage")
    plots.add_rooms(east)


def _arcade(canvas: Canvas, plots: parts.Plots, bounds: Box) -> Mask:
    """Shops face a wide concourse, and have a service corridor behind them. It ends in two large stores."""
    shared = canvas.shared
    depth = canvas.generator.room_size[0] + 1
    concourse = Box.around(bounds.centre, bounds.width - 2 * _STORE_WIDTH, _CONCOURSE)
    shops = concourse._replace(top=concourse.top - depth, bottom=concourse.bottom + depth)
    body = shops._replace(top=shops.top - _CORRIDOR, bottom=shops.bottom + _CORRIDOR)
    for half in body.cut(body.height // 2, upright=False):
        plots.add(half.mask(canvas), "passage")
    plots.add_rooms(shops._replace(bottom=concourse.top))
    plots.add_rooms(shops._replace(top=concourse.bottom))
    middle_x, middle_y = bounds.centre
    atrium = Box.around((middle_x + shared.between(-5, 5), middle_y), shops.height - 3, shops.height - 2)
    plots.add(concourse.mask(canvas) | _chamfered(canvas, atrium, _CHAMFER + 2), "yard")

    outline = body.mask(canvas)
    for store in (bounds._replace(right=body.left), bounds._replace(left=body.right)):
        store = store._replace(top=store.top + shared.pick((0, 0, 8)), bottom=store.bottom - shared.pick((0, 0, 8)))
        plots.add_rooms(store)
        plots.add(Box.around(store.centre, store.width, 2 * depth).mask(canvas), "room")
        outline |= store.mask(canvas)
    return outline & bounds.mask(canvas)


def _blocks(canvas: Canvas, plots: parts.Plots, bounds: Box) -> Mask:
    """Nine blocks of rooms lie between corridors that cross. Some of the corner blocks were never built."""
    shared = canvas.shared
    columns = _thirds(bounds.left, bounds.right, shared)
    rows = _thirds(bounds.top, bounds.bottom, shared)
    _add_corridors(canvas, plots, bounds.mask(canvas))
    blocks = [Box(left, top, right, bottom) for top, bottom in rows for left, right in columns]
    corners = [blocks[index] for index in (0, 2, 6, 8)]
    hall = canvas.dice.pick([block for block in blocks if block not in corners])
    for block in blocks:
        plots.add_rooms(block)
    plots.add(hall.mask(canvas), "yard")

    outline = _chamfered(canvas, bounds, _CHAMFER)
    for corner in shuffled(corners, shared)[: shared.between(1, 3)]:
        outline &= ~corner.mask(canvas)
    return outline


def _thirds(start: int, end: int, dice: Dice) -> list[tuple[int, int]]:
    """Three stretches of a line, with a corridor between each and the next."""
    third = (end - start - 2 * _CORRIDOR) // 3
    first_end = start + third + dice.between(-1, 1)
    last_start = end - third + dice.between(-1, 1)
    return [(start, first_end), (first_end + _CORRIDOR, last_start - _CORRIDOR), (last_start, end)]


def _cloister(canvas: Canvas, plots: parts.Plots, bounds: Box) -> Mask:
    """A range of rooms, with towers and gatehouses, encloses courts. Galleries cross them to a shrine in the middle."""
    shared = canvas.shared
    depth = canvas.generator.room_size[0]
    body = bounds.grown(-_JUT)
    inner = body.grown(-depth)
    plots.add_rooms(body._replace(bottom=inner.top))
    plots.add_rooms(body._replace(top=inner.bottom))
    plots.add_rooms(inner._replace(left=body.left, right=inner.left))
    plots.add_rooms(inner._replace(left=inner.right, right=body.right))
    plots.add(inner.mask(canvas), "yard")

    middle = add(bounds.centre, (shared.between(-5, 5), 0))
    long_axis = Box.around(bounds.centre, bounds.width, _CORRIDOR)
    short_axis = Box.around(middle, _CORRIDOR, bounds.height)
    outline = body.mask(canvas)
    for axis in shared.pick(((long_axis, short_axis), (long_axis,), (short_axis,))):
        gatehouses = axis.grown(2).mask(canvas) & bounds.mask(canvas) & ~inner.mask(canvas)
        plots.add(gatehouses, "room")
        plots.add(axis.mask(canvas) & inner.mask(canvas), "passage")
        outline |= gatehouses
    plots.add(_chamfered(canvas, Box.around(middle, 2 * depth + 1, 2 * depth + 1), _CHAMFER - 1), "room")

    side = depth + _JUT + 1
    for left in (bounds.left, bounds.right - side):
        for top in (bounds.top, bounds.bottom - side):
            tower = Box(left, top, left + side, top + side).mask(canvas)
            plots.add(tower, "room")
            outline |= tower
    if canvas.on_the_ground:
        moat = swollen(outline, _JUT + 1) & ~swollen(outline)
        canvas.paint(moat, canvas.tiles.shallows)
    return outline
