"""Opens the ways that the plan chose: doors, gateways and tunnels, with their locks, and a short cut."""

from math import dist

from wildlands.content.kinds.maps import Fixture
from wildlands.core.grid.points import Point, add, distance, offset
from wildlands.worldgen.canvas import Canvas, Link
from wildlands.worldgen.floor import Gate, GateKind
from wildlands.worldgen.generators.shapes import swollen
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.plan import Plan
from wildlands.worldgen.steps.routes import Joining, is_way_in, joined_to

_LEAST_SAVING = 10  # steps, for a short cut to be worth its door
_NECK = 2  # A tunnel is one tile wide this near to a door in it.


def open_ways(canvas: Canvas, plan: Plan, joining: Joining) -> None:
    """Makes every chosen link, and walls up the rooms that none leads to."""
    order = joined_to(canvas.area_with("start"), joining.links)
    for link in joining.links:
        if link.kind != "open" and link.a in order:
            from_a = order.index(link.a) < order.index(link.b)
            _make(canvas, link, joining.closings.get(link), from_a=from_a, is_front=link in joining.front)
    for area in [area for area in canvas.floor.areas if area not in order]:
        if area.kind != "outside":
            canvas.add_fill(canvas.mask_of(area.cells), canvas.tiles.fill or canvas.tiles.wall[0])
            area.cells = []
    if plan.short_cut:
        _add_short_cut(canvas, joining)
    canvas.floor.areas = [area for area in canvas.floor.areas if area in order]


def _make(canvas: Canvas, link: Link, closing: GateKind | None, *, from_a: bool, is_front: bool = False) -> None:
    spot = _choose_spot(canvas, link, is_front=is_front)
    link.spots = [spot]
    near, at, far = spot if from_a else spot[::-1]
    for point in link.path:
        canvas.put(point, canvas.passage_tile)
        canvas.keep_around(point)
    for point in link.verges:
        if not closing or distance(point, at) > _NECK:
            canvas.put(point, canvas.passage_tile)
    if closing == "barred":
        gate = Gate(at, closing, near, far)
        canvas.put(at, canvas.tiles.barred_door)
    elif closing:
        gate = _close(canvas, link, Gate(at, closing, near, far))
    elif link.kind == "dug":
        gate = Gate(at, "open", near, far)
    else:
        gate = _cut_doorway(canvas, link, Gate(at, "door", near, far), is_front=is_front)
    canvas.floor.gates.append(gate)
    if is_way_in(link):
        canvas.floor.ways_in.append(at)
    canvas.kept.update(spot)


def _choose_spot(canvas: Canvas, link: Link, *, is_front: bool) -> tuple[Point, Point, Point]:
    """The front entrance faces the arrival, and the others keep away from it. No door is next to another."""
    floor = canvas.floor
    spots = [spot for spot in link.spots if all(distance(spot[1], gate.at) > 1 for gate in floor.gates)] or link.spots
    spots = spots[1:-1] or spots  # A door in a corner looks like a mistake.
    if is_way_in(link) and is_front:
        spots.sort(key=lambda spot: dist(spot[1], floor.blueprint.arrival))
        spots = spots[: len(spots) // 2 + 1]
    elif is_way_in(link) and floor.ways_in:
        spots.sort(key=lambda spot: -min(dist(spot[1], other) for other in floor.ways_in))
        spots = spots[: len(spots) // 3 + 1]
    return canvas.dice.pick(spots)


def _close(canvas: Canvas, link: Link, gate: Gate) -> Gate:
    generator = canvas.generator
    way_lock, vault_lock = generator.locks
    if gate.kind == "hidden":
        id = generator.hidden_door
    else:
        id = vault_lock if "vault" in (link.a.role, link.b.role) else way_lock
    fixture = canvas.content[Fixture][id]
    assert fixture.tile, "the generator's audit asks for it"
    canvas.put(gate.at, fixture.tile)
    canvas.floor.blueprint.fixtures[gate.at] = id
    return gate._replace(key=fixture.key)


def _cut_doorway(canvas: Canvas, link: Link, gate: Gate, *, is_front: bool) -> Gate:
    """A room has a door. A gateway between other areas stands open, and is wide unless it is a back way in."""
    if "room" in (link.a.kind, link.b.kind):
        canvas.put(gate.at, canvas.tiles.door)
        return gate
    if is_way_in(link) and not is_front:
        canvas.put(gate.at, canvas.tiles.gap or canvas.tiles.door)
        return gate
    dx, dy = offset(gate.at, gate.far)
    canvas.put(gate.at, canvas.tile(gate.far).id)
    for side in ((dy, dx), (-dy, -dx)):
        near, at, far = (add(point, side) for point in (gate.near, gate.at, gate.far))
        if {near, far} <= {*link.a.cells, *link.b.cells}:
            canvas.put(at, canvas.tile(gate.far).id)
            canvas.kept.update((near, at, far))
    return gate._replace(kind="open")


def _add_short_cut(canvas: Canvas, joining: Joining) -> None:
    """Bars the unused link that saves the longest walk, so that it opens from the side that is reached later."""
    floor = canvas.floor
    walk = walking.thrown_open(canvas.content, canvas.floor).walk_from(floor.blueprint.arrival)
    crowded = swollen(canvas.mask_of([gate.at for gate in floor.gates]))
    best: tuple[Link, bool] | None = None
    best_saving = _LEAST_SAVING
    for link in canvas.links:
        near, at, far = link.spots[len(link.spots) // 2]
        cost_at_a, cost_at_b = map(walk.cost, link.mouths or (near, far))
        if link in joining.links or not link.closable or cost_at_a is None or cost_at_b is None:
            continue
        from_a = cost_at_a < cost_at_b
        first, last = (link.a, link.b) if from_a else (link.b, link.a)
        is_allowed = first.role in (None, "start") and last.role in (None, "goal") and not crowded[at[1], at[0]]
        if is_allowed and abs(cost_at_a - cost_at_b) > best_saving:
            best = link, from_a
            best_saving = abs(cost_at_a - cost_at_b)
    if best:
        link, from_a = best
        link.spots = [link.spots[len(link.spots) // 2]]
        joining.links.append(link)
        joining.closings[link] = "barred"
        _make(canvas, link, "barred", from_a=from_a)
