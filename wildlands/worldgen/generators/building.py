"""One large building: corridors first, and then rooms along them."""

from wildlands.core.grid.points import Mask
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators import parts
from wildlands.worldgen.generators.shapes import Box, whole

_CORRIDOR = 3  # two tiles and a wall
_CHAMFER = 3


def draw(canvas: Canvas) -> None:
    """Draws a `ring` of rooms around a core, or `wings` that branch from a spine."""
    parts.lay_surroundings(canvas)
    bounds = Box(7, 5, canvas.width - 6, canvas.height - 4)
    plots = parts.Plots(canvas)
    if canvas.form == "ring":
        outline = _ring(canvas, plots, bounds)
    else:
        outline = _wings(canvas, plots, bounds)
    plots.build(outline)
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
    from_side = (canvas.xs - bounds.left).clip(max=bounds.right - 1 - canvas.xs)
    from_end = (canvas.ys - bounds.top).clip(max=bounds.bottom - 1 - canvas.ys)
    outline: Mask = bounds.mask(canvas) & (from_side + from_end >= canvas.shared.pick((0, _CHAMFER)))
    return outline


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
    for half in spine.cut(spine.width // 2, upright=True):
        plots.add(half.mask(canvas), "passage")
    plots.add(Box.around(bounds.centre, 11, body.height).mask(canvas), "yard")
    return outline


def _divide_wing(canvas: Canvas, plots: parts.Plots, wing: Box, depth: int) -> None:
    if canvas.dice.chance(0.25):
        plots.add(wing.mask(canvas), "room")  # one long ward or hall
        return
    west, rest = wing.cut(depth, upright=True)
    corridor, east = rest.cut(_CORRIDOR, upright=True)
    plots.add_rooms(west)
    plots.add(corridor.mask(canvas), "passage")
    plots.add_rooms(east)
