"""A floor of a story's site: generated around its drawn heart, with what was drawn outside that put back in."""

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

    outside = [mark for mark in hearts.marks(content, site) if not covers(generated.heart, mark.at)]
    ground = _FreeGround(content, floor, place.dice("outside", number))
    # Marks that share a drawn tile, such as an anchor and whoever is cast at it, stay together.
    for _, together in groupby(sorted(outside, key=lambda mark: mark.at), key=lambda mark: mark.at):
        group = list(together)
        spot = hearts.spot_of(content, site, generated, group[0])
        if spot != "nowhere" and floor_of_spot(spot, floor.count) == number:
            point = ground.take(spot)
            for mark in group:
                _put(content, floor, mark, point)
    return floor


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


class _FreeGround:
    """The tiles of a finished floor on which something can be put without closing a way."""

    def __init__(self, content: Content, floor: Floor, dice: Dice) -> None:
        self._floor = floor
        self._dice = dice
        plan = floor.blueprint
        self._terrain = walking.as_found(floor)
        self._landing = landing(self._terrain, plan.arrival)
        opened = walking.thrown_open(content, floor)
        taken = {*plan.people, *plan.caches, *plan.fixtures, *floor.things, *self._landing, floor.objective}
        taken.update(point for guard in floor.guards for point in (guard.at, *guard.route))
        for area in floor.areas:
            if area.role in ("vault", "secret", "risk"):
                taken.update(area.cells)
        # What lies behind a lock may be what opens it, so nothing is put there.
        ground = walking.reached(self._terrain, plan.arrival) & opened.clear
        self._free = [point for point in points_of(ground) if point not in taken and self._is_plain(point)]

    def _is_plain(self, point: Point) -> bool:
        tile = self._terrain.tile(point)
        return not (tile.solid or tile.raised or tile.ladder or tile.water or tile.on_step or tile.on_turn)

    def take(self, spot: Spot) -> Point:
        """Returns the best tile for a spot. Nothing more is put on it or beside it, while there is room elsewhere."""
        goal = self._goal(spot)
        in_view = self._terrain.sight.field(self._landing[0])
        for point in self._landing:
            in_view = in_view | self._terrain.sight.field(point)

        def unfitness(point: Point) -> tuple[bool, bool, float]:
            x, y = point
            is_exposed = in_view[y, x] or distance(point, self._floor.blueprint.arrival) <= _ELBOW_ROOM
            is_cramped = not all(map(self._terrain.is_open, neighbours(point)))
            return is_cramped, is_exposed != (spot == "arrival"), dist(point, goal)

        point = min(self._free, key=unfitness)
        self._free = [other for other in self._free if distance(other, point) > 1] or self._free
        return point

    def _goal(self, spot: Spot) -> Point:
        floor = self._floor
        rooms = [area.centre for area in floor.areas if area.kind == "room" and area.role in (None, "key")]
        if spot == "room" and rooms:
            return self._dice.pick(rooms)
        if spot == "arrival":
            return floor.blueprint.arrival
        way = {"front": floor.front_way, "back": floor.back_way}.get(spot, floor.objective)
        return next((gate.far for gate in floor.gates if gate.at == way), way)
