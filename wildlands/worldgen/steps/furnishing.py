"""Gives each area a purpose, and puts in it what the plan needs and what the purpose calls for."""

from collections import Counter
from math import dist

from wildlands.content.kinds.generated.rooms import Room, RoomUse
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import Point, add, neighbours, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.canvas import Canvas, Rejected
from wildlands.worldgen.floor import Area, AreaRole
from wildlands.worldgen.generators.shapes import shuffled, swollen
from wildlands.worldgen.stamps import OBJECTIVE
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.furniture import Furnisher
from wildlands.worldgen.steps.watching import approaches

_USES: dict[AreaRole | None, RoomUse] = {"goal": "objective", "vault": "reward", "risk": "reward", "secret": "reward"}
_MOST_LAMPS = 2  # that are added to a heart
_LAMP_OFFSETS = ((2, 0), (-2, 0), (0, 2), (0, -2), (2, 1), (-2, -1), (1, -2), (-1, 2), (1, 1), (-1, -1), (1, -1))


def give_purposes(canvas: Canvas) -> None:
    """Areas with a role choose first. The floors of the purposes are laid now, so that pieces lie on them."""
    used: Counter[str] = Counter()
    for area in sorted(shuffled(canvas.floor.areas, canvas.dice), key=lambda area: area.role not in _USES):
        area.room = _choose_purpose(canvas, area, used)
        if area.room:
            used[area.room.id] += 1
            is_bare = canvas.kinds == canvas.palette.index[canvas.tile(area.centre).id]
            canvas.paint(canvas.mask_of(area.cells) & is_bare, area.room.floor)


def _choose_purpose(canvas: Canvas, area: Area, used: Counter[str]) -> Room | None:
    """Narrows the choice by one wish after another, and passes over a wish that nothing meets."""
    weights = canvas.generator.rooms
    rooms = [room for room in map(canvas.content[Room].__getitem__, weights) if room.area == area.kind]
    if not rooms:
        return None
    use = _USES.get(area.role)
    if use:
        rooms = [room for room in rooms if use in room.uses] or rooms
    else:
        rooms = [room for room in rooms if room.uses != ("objective",)] or rooms
    rooms = [room for room in rooms if room.tiles[0] <= len(area.cells) <= room.tiles[1]] or rooms
    rooms = [room for room in rooms if room.most is None or used[room.id] < room.most] or rooms
    return canvas.content[Room][canvas.dice.weighted({room.id: weights[room.id] for room in rooms})]


def place_essentials(canvas: Canvas) -> None:
    """Puts down the stairs, the objective and its lamp, the rewards and the keys, before anything can take the room."""
    floor = canvas.floor
    arrival = floor.blueprint.arrival
    canvas.keep_around(arrival)
    if not canvas.on_the_ground:
        floor.stairs_back = arrival
        canvas.put(arrival, canvas.tiles.stairs_back)
    _place_objective(canvas)
    if floor.ways_in:
        _light(canvas, next(gate.near for gate in floor.gates if gate.at == floor.ways_in[0]))
    for area in floor.areas:
        if area.role in ("vault", "risk", "secret"):
            floor.blueprint.caches[_free_spot(canvas, area)] = canvas.dice.pick(canvas.generator.rewards)
    for key in dict.fromkeys(gate.key for gate in floor.gates if gate.kind == "locked"):
        assert key, "the generator's audit asks for it"
        _place_key(canvas, key)


def _place_objective(canvas: Canvas) -> None:
    floor = canvas.floor
    goal = canvas.area_with("goal")
    if canvas.heart:
        floor.objective = floor.anchors.get(OBJECTIVE) or _middle_of_heart(canvas, goal)
        _light_heart(canvas)
        return
    cells = set(goal.cells)
    roomy = [cell for cell in goal.cells if cells.issuperset(neighbours(cell))]
    if not roomy:
        raise Rejected("the objective's room was too narrow")
    floor.objective = min(roomy, key=lambda cell: dist(cell, goal.centre))
    canvas.keep_around(floor.objective)
    if floor.is_last:
        floor.blueprint.caches[floor.objective] = canvas.generator.prize
    else:
        floor.stairs_on = floor.objective
        canvas.put(floor.objective, canvas.tiles.stairs_on)
    if not _light(canvas, floor.objective):
        raise Rejected("there was no room for a lamp by the objective")


def _middle_of_heart(canvas: Canvas, goal: Area) -> Point:
    centre = goal.centre
    return min((cell for cell in goal.cells if not canvas.tile(cell).solid), key=lambda cell: dist(cell, centre))


def _light_heart(canvas: Canvas) -> None:
    """Adds lamps where the drawing leaves the objective dark. By night its guard would see nobody come to it."""
    floor = canvas.floor
    reach = canvas.content[Tile][canvas.tiles.lamp].light
    furnisher = Furnisher(canvas)
    for _ in range(_MOST_LAMPS):
        terrain = floor.blueprint.terrain()
        dark = canvas.mask_of(approaches(terrain, floor.objective)) & ~terrain.lit
        if not dark.any():
            return
        spots = _lamp_spots(canvas, terrain, reach)
        gains = {spot: int((terrain.sight.field(spot, reach) & dark).sum()) for spot in spots}
        furnisher.enter_heart(spots)
        for spot in sorted(spots, key=lambda spot: (-gains[spot], dist(spot, floor.objective))):
            if gains[spot] and furnisher.place_one(spot, canvas.tiles.lamp):
                break


def _lamp_spots(canvas: Canvas, terrain: Terrain, reach: int) -> list[Point]:
    """The bare tiles of a heart that are near its objective, and are beside nothing that must be walked up to."""
    floor = canvas.floor
    plan = floor.blueprint
    doors = terrain.passable & canvas.palette.column("solid")[canvas.kinds]
    in_use = canvas.mask_of([floor.objective, *plan.fixtures]) | doors | canvas.palette.column("ladder")[canvas.kinds]
    taken = swollen(in_use) | canvas.mask_of([*plan.people, *plan.caches, *plan.waypoints.values()])
    near = swollen(canvas.mask_of([floor.objective]), reach)
    return [spot for spot in points_of(near & canvas.fixed & ~taken) if walking.is_plain(terrain.tile(spot))]


def _light(canvas: Canvas, point: Point) -> bool:
    """Stands a lamp near a point, in the same area."""
    area = next((area for area in canvas.floor.areas if point in area.cells), None)
    if area is None:
        return False
    furnisher = Furnisher(canvas)
    furnisher.enter(area)
    spots = [add(point, offset) for offset in _LAMP_OFFSETS]
    return any(furnisher.place_one(spot, canvas.tiles.lamp) for spot in spots)


def _free_spot(canvas: Canvas, area: Area) -> Point:
    """An open tile of an area, which is then kept clear. Of a few, it is the furthest from any door."""
    free = [cell for cell in area.cells if cell not in canvas.kept and not canvas.tile(cell).solid]
    if not free:
        raise Rejected("a room was too small for what the plan put in it")
    doors = [gate.at for gate in canvas.floor.gates] or [canvas.floor.blueprint.arrival]
    spots = [canvas.dice.pick(free) for _ in range(4)]
    spot = max(spots, key=lambda cell: min(dist(cell, door) for door in doors))
    canvas.kept.add(spot)
    return spot


def _place_key(canvas: Canvas, key: str) -> None:
    """A key lies in a room that no lock shuts off, and well away from its own."""
    floor = canvas.floor
    free_ground = walking.reached(walking.as_found(floor), floor.blueprint.arrival)
    lock = next(gate.at for gate in floor.gates if gate.key == key)
    areas = [area for area in floor.areas if area.role is None and free_ground[area.centre[::-1]]]
    areas = [area for area in areas if area.kind == "room"] or [area for area in areas if area.kind != "outside"]
    if not areas:
        raise Rejected("there was no room for a key before its lock")
    areas.sort(key=lambda area: -min(dist(area.centre, lock), dist(area.centre, floor.blueprint.arrival)))
    area = canvas.dice.pick(areas[: len(areas) // 3 + 1])
    area.role = "key"
    floor.things[_free_spot(canvas, area)] = key


def furnish(canvas: Canvas) -> None:
    """Follows the rules of each area's purpose, and leaves its loot."""
    for area in canvas.floor.areas:
        room = area.room
        has_space = not canvas.kept.issuperset(area.cells)
        if room and room.loot and area.role is None and has_space and canvas.dice.chance(room.loot_chance):
            canvas.floor.blueprint.caches[_free_spot(canvas, area)] = room.loot
    furnisher = Furnisher(canvas)
    for area in canvas.floor.areas:
        if area.room:
            furnisher.enter(area)
            for rule in area.room.furniture:
                furnisher.follow(rule)
