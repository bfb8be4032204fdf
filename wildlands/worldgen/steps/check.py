"""Walks a finished floor as a player would, and rejects it if the tiles do not keep the plan's promises."""

from wildlands.core.grid.points import Mask, Point
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.canvas import Canvas, Rejected
from wildlands.worldgen.generators.shapes import swollen
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.watching import exposed, landing

_PARTY = 4  # who must have room to arrive
_STEPPING_ROUND = 4  # AP
_SHORTEST_WALK = 22  # steps from the arrival to the objective


def check(canvas: Canvas) -> None:
    """Raises `Rejected` at the first fault."""
    floor = canvas.floor
    blueprint = floor.blueprint
    terrain = walking.as_found(floor)
    if len(landing(terrain, blueprint.arrival)) < _PARTY:
        raise Rejected("the party had no room to arrive")
    people = canvas.mask_of([*blueprint.people, *(station.at for station in canvas.stations)])
    if (people & exposed(canvas, terrain)).any():
        raise Rejected("someone could fire on the arrival")
    _check_locks_hold(canvas, terrain)
    _check_all_is_reached(canvas, _explored(canvas, terrain))
    _check_two_ways(canvas)


def _check_locks_hold(canvas: Canvas, terrain: Terrain) -> None:
    free_ground = walking.reached(terrain, canvas.floor.blueprint.arrival)
    for area in canvas.floor.areas:
        if area.role in ("vault", "secret") and (free_ground & canvas.mask_of(area.cells)).any():
            raise Rejected("a shut room could be walked into")
    for gate in canvas.floor.gates:
        if gate.kind == "barred" and _is_a_short_walk(terrain, gate.near, gate.far):
            raise Rejected("a barred door could be stepped round")


def _is_a_short_walk(terrain: Terrain, start: Point, end: Point) -> bool:
    cost = terrain.walk_from(start).cost(end)
    return cost is not None and cost <= _STEPPING_ROUND


def _explored(canvas: Canvas, terrain: Terrain) -> Mask:
    """What can be reached by someone who opens a lock only with its key, and a bar only from behind."""
    floor = canvas.floor
    shut = walking.openings(canvas.content, canvas.floor)
    while True:
        ground = walking.reached(terrain, floor.blueprint.arrival)
        beside = swollen(ground)
        opened = {point: tile for point, tile in shut.items() if beside[point[::-1]] and _opens(canvas, point, ground)}
        if not opened:
            return ground
        terrain = terrain.changed(opened)
        shut = {point: tile for point, tile in shut.items() if point not in opened}


def _opens(canvas: Canvas, point: Point, ground: Mask) -> bool:
    """A door that a piece or a heart draws is its designer's to give a way through, so it is taken to open."""
    floor = canvas.floor
    gate = next((gate for gate in floor.gates if gate.at == point), None)
    if gate is None or gate.kind == "hidden":
        return True
    if gate.kind == "barred":
        return bool(ground[gate.far[::-1]])
    return any(id == gate.key and ground[y, x] for (x, y), id in floor.things.items())


def _check_all_is_reached(canvas: Canvas, ground: Mask) -> None:
    floor = canvas.floor
    blueprint = floor.blueprint
    stood_on = [*blueprint.people, *blueprint.caches, *floor.things, *(gate.at for gate in floor.gates)]
    stood_on += [station.at for station in canvas.stations]
    stood_by = [floor.objective, *floor.anchors.values()]
    stood_by += [(x, y) for x, y in blueprint.fixtures if not canvas.fixed[y, x]]
    # What a heart walls in was walled in by its designer.
    if (canvas.mask_of(stood_on) & ~ground & ~canvas.fixed).any():
        raise Rejected("something could not be walked to")
    if (canvas.mask_of(stood_by) & ~swollen(ground)).any():
        raise Rejected("the objective, an anchor or a fixture could not be walked to")


def _check_two_ways(canvas: Canvas) -> None:
    """No one tile, such as a door, lies on every way to the objective's room. Short cuts do not count."""
    floor = canvas.floor
    arrival = floor.blueprint.arrival
    wall = canvas.tiles.wall[0]
    opened = walking.thrown_open(canvas.content, canvas.floor)
    opened = opened.changed({gate.at: wall for gate in floor.gates if gate.kind == "barred"})
    goal = canvas.fixed if canvas.heart else canvas.mask_of([floor.objective])
    path = opened.walk_from(arrival).path_to_nearest(goal)
    if len(path) < (_SHORTEST_WALK // 2 if canvas.heart else _SHORTEST_WALK):
        raise Rejected("the objective was too near the arrival")
    # Each way round one tile clears every other tile that it avoids, so a few searches are enough.
    suspects = path[:-1]
    while suspects:
        way_round = opened.reach(arrival, blocked=[suspects[len(suspects) // 2]]).path_to_nearest(goal)
        if not way_round:
            raise Rejected("there was only one way to the objective")
        suspects = [point for point in suspects if point in way_round]
