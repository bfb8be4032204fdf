"""What makes a floor look grown over and lived in: growth, tracks, windows and weathering."""

import numpy as np

from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Mask, Point, neighbours, points_of
from wildlands.worldgen.canvas import NO_AREA, Canvas
from wildlands.worldgen.generators.shapes import Box, swollen
from wildlands.worldgen.growth import noise, patches
from wildlands.worldgen.steps import walking

_WINDOW_SPACING = 3
_CLEARING = 2  # the belt around the place in which nothing solid grows
_FELLING = 6  # what it costs a track to go through a tree


def dress(canvas: Canvas) -> None:
    """Adds all that lies under pieces and furniture."""
    _grow(canvas)
    _lay_tracks(canvas)
    _add_windows(canvas)


def finish(canvas: Canvas) -> None:
    """Adds all that lies over them."""
    _fill_pockets(canvas)
    _darken_rock(canvas)
    _weather(canvas)


def _grow(canvas: Canvas) -> None:
    blueprint = canvas.floor.blueprint
    outside = canvas.of_kind("outside")
    if not outside.any():
        return
    dry = outside & (canvas.kinds == canvas.palette.index[canvas.tiles.ground])
    clearing = swollen(~outside, _CLEARING) | Box.around(blueprint.arrival, 5, 5).mask(canvas)
    for growth in canvas.generator.growth:
        # A line with `on` says for itself where it may grow, which may be in the water.
        allowed = outside if growth.on else dry
        if canvas.content[Tile][growth.tile].solid:
            allowed = allowed & ~clearing
        canvas.paint(patches(blueprint, growth, canvas.dice) & allowed, growth.tile)


def _lay_tracks(canvas: Canvas) -> None:
    """Clears a way from the arrival to the front entrance, and treads paths from there to the doors on the yards."""
    floor = canvas.floor
    if not canvas.on_the_ground:
        return
    outside = canvas.of_kind("outside")
    level = walking.level_ground(floor.blueprint)
    unevenness = (noise(canvas.kinds.shape, 3, canvas.dice) * 2 + 3).astype(np.int32).clip(min=1)
    costs = np.where(level, unevenness, np.where(outside, _FELLING, 0)).astype(np.int32)
    front = floor.ways_in[0] if floor.ways_in else floor.areas[-1].centre
    costs[front[1], front[0]] = 1
    approach = canvas.mask_of(Reach(costs, floor.blueprint.arrival).path_to(front)) & outside
    canvas.paint(approach & ~level, canvas.tiles.ground)
    canvas.kept.update(points_of(approach))
    canvas.keep_around(floor.blueprint.arrival)
    if not canvas.tiles.track:
        return
    approach[:, 1:] |= approach[:, :-1] & outside[:, 1:]
    canvas.paint(approach, canvas.tiles.track)
    yards = canvas.of_kind("yard") & (canvas.kinds == canvas.palette.index[canvas.yard_tile])
    from_the_front = Reach(costs, front)
    for gate in floor.gates:
        if gate.kind in ("open", "door") and yards[gate.near[1], gate.near[0]]:
            canvas.paint(canvas.mask_of(from_the_front.path_to(gate.near)) & yards, canvas.tiles.track)


def _add_windows(canvas: Canvas) -> None:
    """A room that the plan shuts has none, since a window may be a way in."""
    if not canvas.tiles.window:
        return
    floor = canvas.floor
    shut = canvas.nothing()
    for area in floor.areas:
        if area.role in ("goal", "vault", "secret"):
            shut |= canvas.mask_of(area.cells)
    rooms = np.pad(canvas.of_kind("room") & ~shut, 1)
    air = np.pad(~canvas.roofed & ~canvas.walls, 1)
    walls = np.pad(canvas.walls, 1)
    across = (rooms[:-2, 1:-1] & air[2:, 1:-1]) | (rooms[2:, 1:-1] & air[:-2, 1:-1])
    across &= walls[1:-1, :-2] & walls[1:-1, 2:] & (canvas.xs % _WINDOW_SPACING == 0)
    down = (rooms[1:-1, :-2] & air[1:-1, 2:]) | (rooms[1:-1, 2:] & air[1:-1, :-2])
    down &= walls[:-2, 1:-1] & walls[2:, 1:-1] & (canvas.ys % _WINDOW_SPACING == 0)
    by_a_door = swollen(canvas.mask_of([gate.at for gate in floor.gates]))
    canvas.paint((across | down) & canvas.walls & ~by_a_door, canvas.tiles.window)


def _weather(canvas: Canvas) -> None:
    blueprint = canvas.floor.blueprint
    built = ~canvas.of_kind("outside") & ~canvas.mask_of(canvas.kept)
    for growth in canvas.generator.weathering:
        solid = canvas.palette.column("solid")[canvas.kinds]
        if walking.is_level(canvas.content[Tile][growth.tile]):
            alike = walking.level_ground(blueprint) & ~solid
        else:
            alike = solid & ~walking.level_ground(blueprint)
        if not growth.on:
            alike &= _is_structure(canvas)
        canvas.paint(patches(blueprint, growth, canvas.dice) & built & alike, growth.tile)


def _is_structure(canvas: Canvas) -> Mask:
    """The bare walls and floors, without what stands on them."""
    tiles = canvas.tiles
    ids = [*tiles.wall, *tiles.floor, tiles.partition, tiles.fence, canvas.passage_tile, canvas.yard_tile]
    ids += [area.room.floor for area in canvas.floor.areas if area.room]
    return np.isin(canvas.kinds, [canvas.palette.index[id] for id in ids if id])


def _fill_pockets(canvas: Canvas) -> None:
    """Fills open ground that nobody can get to, such as a gap among trees, with what shuts it in."""
    blueprint = canvas.floor.blueprint
    terrain = walking.thrown_open(canvas.content, canvas.floor)
    pockets = terrain.passable & ~walking.reached(terrain, blueprint.arrival) & ~canvas.fixed
    for point in points_of(pockets):
        canvas.put(point, _solid_beside(canvas, point))


def _solid_beside(canvas: Canvas, point: Point) -> str:
    fixtures = canvas.floor.blueprint.fixtures
    tiles = [canvas.tile(near) for near in neighbours(point) if canvas.holds(near) and near not in fixtures]
    solid = [tile.id for tile in tiles if not tile.passable]
    return max(solid, key=solid.count, default=canvas.tiles.wall[0])


def _darken_rock(canvas: Canvas) -> None:
    """Only the face of the rock is drawn as wall, so that the shape of a cave stands out."""
    is_rock = (canvas.kinds == canvas.palette.index[canvas.tiles.wall[0]]) & ~canvas.walls
    see_through = ~canvas.palette.column("opaque")[canvas.kinds] | (canvas.labels != NO_AREA)
    canvas.paint(is_rock & ~swollen(see_through), canvas.tiles.fill)
