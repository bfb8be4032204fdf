"""A floor of a story's site: generated around its drawn heart, with what was drawn outside that put back in."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from math import dist

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.places import Site, hearts
from wildlands.content.kinds.places.hearts import Mark
from wildlands.content.kinds.places.sites import Generated, Spot, covers
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, add, distance, neighbours, offset, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen import blueprint, stamps
from wildlands.worldgen.floor import Floor
from wildlands.worldgen.generate import Place, generate
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.watching import landing

_FIRST_FLOOR_SPOTS = ("arrival", "front", "back")
_ELBOW_ROOM = 7  # tiles from the arrival, within which nobody is put unless that is their spot


def place_of(site: Site, generated: Generated, seed: int) -> Place:
    """Returns a site as the generator knows it, but for its heart."""
    return Place(generated.generator, seed, site.id, max(1, site.level), generated.garrison, generated.floors)


def floor_of_spot(spot: Spot, count: int) -> int:
    """Returns the number of the floor that a spot is on, in a place with `count` floors."""
    return 1 if spot in _FIRST_FLOOR_SPOTS else count


def heart_shift(floor: Floor, generated: Generated) -> Point | None:
    """Returns what must be added to a point of the drawn heart, to find it on this floor. None if it is on another."""
    left, top, _, _ = generated.heart
    return offset((left, top), floor.heart_corner) if floor.heart_corner else None


def generate_site(
    content: Content, site: Site, generated: Generated, place: Place, number: int, *, night: bool = False
) -> Floor:
    """Makes a floor of a site. Its `anchors` hold each of the site's own that is on it. Raises `InputError`."""
    objective = hearts.objective(content, site, generated)
    anchors = {stamps.OBJECTIVE: objective} if objective else {}
    heart = stamps.from_blueprint(blueprint.with_cast(content, site), generated.heart, anchors)
    floor = generate(content, replace(place, heart=heart), number, night=night)
    if not generated.guarded:
        floor.staff([], _those_of_the_heart(floor, generated))

    shift = heart_shift(floor, generated)
    for name, point in site.anchors.items():
        if shift and covers(generated.heart, point):
            floor.anchors[name] = add(point, shift)

    ground = _free_ground(content, floor)
    dice = place.dice("outside", number)
    for spot, group in groups_outside(content, site, generated, number, floor.count):
        point = ground.take(_goal(floor, spot, dice), by_the_arrival=spot == "arrival")
        floor.spots[group[0].at] = point
        for mark in group:
            _put(content, floor, mark, point)
    return floor


def groups_outside(
    content: Content, site: Site, generated: Generated, number: int, count: int
) -> Iterator[tuple[Spot, list[Mark]]]:
    """Yields what is drawn outside the heart and belongs on one floor of `count`, with its spot.

    Marks that share a drawn tile, such as an anchor and whoever is cast at it, stay together.
    """
    outside = [mark for mark in hearts.marks(content, site) if not covers(generated.heart, mark.at)]
    for _, together in groupby(sorted(outside, key=lambda mark: mark.at), key=lambda mark: mark.at):
        group = list(together)
        spot = hearts.spot_of(content, site, generated, group[0])
        if spot != "nowhere" and floor_of_spot(spot, count) == number:
            yield spot, group


def _those_of_the_heart(floor: Floor, generated: Generated) -> dict[Point, str]:
    shift = heart_shift(floor, generated)
    people = floor.blueprint.people
    return {point: id for point, id in people.items() if shift and covers(generated.heart, offset(shift, point))}


def _put(content: Content, floor: Floor, mark: Mark, point: Point) -> None:
    plan = floor.blueprint
    if mark.table == "anchors":
        floor.anchors[mark.id] = point
        return
    getattr(plan, mark.table)[point] = mark.id
    own_tile = content[Fixture][mark.id].tile if mark.table == "fixtures" else None
    if own_tile:
        x, y = point
        plan.kinds[y, x] = plan.palette.index[own_tile]


def _free_ground(content: Content, floor: Floor) -> "FreeGround":
    plan = floor.blueprint
    taken = {*plan.people, *plan.caches, *plan.fixtures, *floor.things, floor.objective}
    taken.update(point for guard in floor.guards for point in (guard.at, *guard.route))
    taken.update(points_of(~walking.thrown_open(content, floor).clear))
    for area in floor.areas:
        if area.role in ("vault", "secret", "risk"):
            taken.update(area.cells)
    return FreeGround(walking.as_found(floor), plan.arrival, taken)


def _goal(floor: Floor, spot: Spot, dice: Dice) -> Point:
    rooms = [area.centre for area in floor.areas if area.kind == "room" and area.role in (None, "key")]
    if spot == "room" and rooms:
        return dice.pick(rooms)
    if spot == "arrival":
        return floor.blueprint.arrival
    way = {"front": floor.front_way, "back": floor.back_way}.get(spot, floor.objective)
    return next((gate.far for gate in floor.gates if gate.at == way), way)


class FreeGround:
    """The tiles of a finished floor on which something can be put without closing a way."""

    def __init__(self, terrain: Terrain, arrival: Point, taken: set[Point]) -> None:
        self._terrain = terrain
        self._arrival = arrival
        party = landing(terrain, arrival)
        self._in_view = terrain.sight.field(arrival)
        for point in party:
            self._in_view = self._in_view | terrain.sight.field(point)
        # What lies behind a lock may be what opens it, so nothing is put there.
        ground = points_of(walking.reached(terrain, arrival))
        free = (point for point in ground if point not in taken and point not in party)
        self._free = [point for point in free if walking.is_plain(terrain.tile(point))]

    def take(self, goal: Point, *, by_the_arrival: bool) -> Point:
        """Returns the best tile near a goal. Nothing more is put on it or beside it, while there is room elsewhere."""

        def unfitness(point: Point) -> tuple[bool, bool, float]:
            x, y = point
            is_exposed = self._in_view[y, x] or distance(point, self._arrival) <= _ELBOW_ROOM
            is_cramped = not all(map(self._terrain.is_open, neighbours(point)))
            return is_cramped, is_exposed != by_the_arrival, dist(point, goal)

        point = min(self._free, key=unfitness)
        self._free = [other for other in self._free if distance(other, point) > 1] or self._free
        return point
