"""What a guard is sure to see, and what can be seen from the arrival."""

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.grid.points import Mask, Point, neighbours, octant
from wildlands.core.grid.sight import OCTANTS, SIGHT, SPAN
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.canvas import Canvas
from wildlands.worldgen.generators.shapes import Box

_LOOKS_BACK = 6  # steps along the way in
_ELBOW_ROOM = 7  # No guard is this near to the arrival, even behind a wall.


def watched(content: Content, terrain: Terrain, at: Point, facing: int) -> Mask:
    """The tiles that are in plain view in front of a guard."""
    x, y = at
    ahead = np.zeros((terrain.height + 2 * SIGHT, terrain.width + 2 * SIGHT), dtype=bool)
    ahead[y : y + SPAN, x : x + SPAN] = (OCTANTS - facing + 1) % 8 <= 2
    in_view = terrain.sight.field(at, content.tuning(FieldTuning).plain_view)
    return in_view & ahead[SIGHT:-SIGHT, SIGHT:-SIGHT]


def approaches(terrain: Terrain, objective: Point) -> list[Point]:
    """The tiles from which the objective can be taken or worked. A doorway may be one."""
    around = filter(terrain.holds, (objective, *neighbours(objective)))
    return [(x, y) for x, y in around if terrain.passable[y, x]]


def facing_the_way_in(terrain: Terrain, arrival: Point, at: Point) -> int | None:
    """The direction from which someone who walks from the arrival comes into view. None if there is no such walk."""
    last_steps = terrain.walk_from(arrival).path_to(at)[-_LOOKS_BACK - 1 : -1]
    return next((octant(at, step) for step in last_steps if terrain.sight.sees(at, step)), None)


def landing(terrain: Terrain, arrival: Point) -> list[Point]:
    """The tiles on which a party stands as it arrives."""
    return [point for point in (arrival, *neighbours(arrival)) if terrain.is_open(point)]


def exposed(canvas: Canvas, terrain: Terrain) -> Mask:
    """Where nobody may start, because they could fire on the party as it arrives."""
    arrival = canvas.floor.blueprint.arrival
    mask = Box.around(arrival, 1, 1).grown(_ELBOW_ROOM).mask(canvas)
    for point in landing(terrain, arrival):
        mask |= terrain.sight.field(point)
    return mask
