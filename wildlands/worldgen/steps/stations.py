"""Finds where guards should stand, in the order in which a commander would man the places."""

from collections.abc import Iterable
from math import dist

from wildlands.content.kinds.maps import Fixture
from wildlands.core.grid.points import Mask, Point, octant, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.canvas import Canvas, Link, Rejected, Station
from wildlands.worldgen.floor import Area
from wildlands.worldgen.generators.shapes import shuffled
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.furniture import Furnisher
from wildlands.worldgen.steps.routes import Joining
from wildlands.worldgen.steps.watching import approaches, exposed, facing_the_way_in, watched

_POST_RANGE = 6  # from what a post watches
_MOST_KEEPERS = 3
_KEEPERS_TRIED = 14
_RISK_LEVELS = 3
_PATROLS = 3
_PATROL_STOPS = 2  # besides where it starts
_RESERVE = 7
_ROOM_MATES = 3
_COVER_WORTH = 2.0


class _Survey:
    """The finished ground, and the tiles of it on which a guard may yet be put."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        floor = canvas.floor
        blueprint = floor.blueprint
        self.terrain = walking.as_found(floor)
        opened = walking.thrown_open(canvas.content, canvas.floor)
        self.hidden = ~exposed(canvas, self.terrain)
        self.free: Mask = walking.reached(opened, blueprint.arrival) & self.hidden & self.terrain.clear
        self.free &= ~canvas.palette.column("solid")[canvas.kinds] & (self.terrain.slow <= 1)
        taken = [*blueprint.people, *blueprint.caches, *blueprint.fixtures, *floor.things, floor.objective]
        taken += [station.at for station in canvas.stations]
        taken += [point for gate in floor.gates for point in (gate.near, gate.at, gate.far)]
        self.free &= ~canvas.mask_of(taken)

    def add(self, station: Station) -> None:
        """Records a station."""
        self.canvas.stations.append(station)
        self.free[station.at[1], station.at[0]] = False

    def free_in(self, area: Area) -> list[Point]:
        """The tiles of an area on which a guard may be put."""
        return [(x, y) for x, y in area.cells if self.free[y, x]]

    def overlooking(self, point: Point, reach: int = _POST_RANGE) -> list[Point]:
        """The free tiles from which a point is seen."""
        return points_of(self.free & self.terrain.sight.field(point, reach))


def find_stations(canvas: Canvas, joining: Joining, alarm: str | None) -> None:
    """Adds every station that a garrison of any size might man. Raises `Rejected` if a needed one has no place."""
    if alarm:
        _place_alarm(canvas, joining, alarm)
    survey = _Survey(canvas)
    _turn_the_pieces_guards(survey)
    _keep_objective(survey)
    for route in (joining.front, joining.back):
        _post_on(survey, route)
    for area in canvas.floor.areas:
        if area.role == "risk":
            _guard_area(survey, area, needed=True, extra_levels=_RISK_LEVELS)
    # The rest are manned for as long as the budget lasts, so the duties take turns.
    key_rooms = [area for area in canvas.floor.areas if area.role == "key"]
    gates = shuffled([gate for gate in canvas.floor.gates if gate.kind == "open"], canvas.dice)
    for turn in range(_RESERVE):
        if turn < _PATROLS:
            _add_patrol(survey)
        _add_reserve(survey)
        if turn < len(key_rooms):
            _guard_area(survey, key_rooms[turn])
        elif turn < min(len(gates), _PATROLS + 1):
            _watch(survey, gates[turn].at, needed=False)


def _place_alarm(canvas: Canvas, joining: Joining, alarm: str) -> None:
    """It stands in the first area that the front way enters."""
    tile = canvas.content[Fixture][alarm].tile
    assert tile, "the garrison's audit asks for it"
    first = joining.front[0]
    area = first.other(canvas.area_with("start"))
    furnisher = Furnisher(canvas)
    furnisher.enter(area)
    entrance = first.spots[0][1]
    for cell in sorted(area.cells, key=lambda cell: abs(dist(cell, entrance) - 4)):
        if furnisher.place_one(cell, tile):
            canvas.floor.blueprint.fixtures[cell] = alarm
            canvas.floor.anchors.setdefault("alarm", cell)
            return


def _turn_the_pieces_guards(survey: _Survey) -> None:
    """A piece does not know how it will be turned, or what it will stand against."""
    canvas = survey.canvas
    for index, station in enumerate(canvas.stations):
        facing = facing_the_way_in(survey.terrain, canvas.floor.blueprint.arrival, station.at)
        if facing is not None:
            canvas.stations[index] = station._replace(facing=facing)


def _keep_objective(survey: _Survey) -> None:
    """Someone who stays awake faces the objective. If one cannot see all round it, there are more."""
    canvas = survey.canvas
    objective = canvas.floor.objective
    opened = walking.thrown_open(canvas.content, canvas.floor)
    unwatched = canvas.mask_of(approaches(opened, objective))
    unwatched &= walking.reached(opened, canvas.floor.blueprint.arrival)
    if not unwatched.any():
        raise Rejected("the objective could not be walked to")
    # A heart that has people of its own has its own leader.
    needs_leader = canvas.floor.is_last and not (canvas.heart and canvas.heart.people)
    for number in range(_MOST_KEEPERS):
        x, y = min(points_of(unwatched), key=lambda point: dist(point, objective))
        spots = points_of(survey.free & opened.sight.field((x, y), _POST_RANGE))
        spots = [spot for spot in spots if opened.cover((x, y), spot) == 0] or spots
        spots = sorted(shuffled(spots, canvas.dice), key=lambda spot: abs(round(dist(spot, objective)) - 3))
        views = {
            spot: watched(canvas.content, opened, spot, octant(spot, (x, y))) | canvas.mask_of([spot])
            for spot in spots[:_KEEPERS_TRIED]
        }
        if not views:
            break
        best = max(views, key=lambda spot: _worth_as_keeper(opened, spot, points_of(views[spot] & unwatched)))
        is_leader = number == 0 and needs_leader
        survey.add(Station(best, "leader" if is_leader else "post", octant(best, (x, y)), (best,), needed=True))
        unwatched &= ~views[best]
        if not unwatched.any():
            return
    raise Rejected("nobody could watch the objective")


def _worth_as_keeper(terrain: Terrain, spot: Point, in_view: list[Point]) -> tuple[int, int]:
    """The more tiles in view the better, and then the more without cover, behind which a thief might be missed."""
    return len(in_view), sum(terrain.cover(point, spot) == 0 for point in in_view)


def _post_on(survey: _Survey, route: list[Link]) -> None:
    """Covers the first gate of a way that can be covered, or failing that any part of it."""
    links = sorted(route[:-1], key=lambda link: link.kind == "open") + route[-1:]
    for link in links:
        if _watch(survey, _inner_side(survey, link), needed=True):
            return
    raise Rejected("one of the ways to the objective could not be watched")


def _inner_side(survey: _Survey, link: Link) -> Point:
    """The tile on which whoever comes through a link is first seen."""
    at = link.spots[len(link.spots) // 2][1]
    return next((gate.far for gate in survey.canvas.floor.gates if gate.at == at), at)


def _watch(survey: _Survey, point: Point, *, needed: bool) -> bool:
    """Adds a post that faces a point, from behind cover if there is any, and from deeper in the place."""
    canvas = survey.canvas
    arrival = canvas.floor.blueprint.arrival
    walk = survey.terrain.walk_from(arrival)
    depth = walk.cost(point) or 0

    def worth(spot: Point) -> float:
        score = _COVER_WORTH * survey.terrain.cover(spot, point) - abs(dist(spot, point) - 4)
        if (walk.cost(spot) or depth) < depth:
            score -= 2 * _COVER_WORTH
        return score + canvas.dice.fraction()

    spots = [spot for spot in survey.overlooking(point) if dist(spot, point) >= 2 and not _is_crowded(canvas, spot)]
    if not spots:
        return False
    best = max(spots, key=worth)
    survey.add(Station(best, "post", octant(best, point), (best,), needed=needed))
    return True


def _is_crowded(canvas: Canvas, spot: Point) -> bool:
    return any(dist(spot, station.at) < 2 for station in canvas.stations)


def _guard_area(survey: _Survey, area: Area, *, needed: bool = False, extra_levels: int = 0) -> None:
    spots = survey.free_in(area)
    if not spots:
        if needed:
            raise Rejected("a risk had no room for its guard")
        return
    spot = survey.canvas.dice.pick(spots)
    door = min((gate.at for gate in survey.canvas.floor.gates), key=lambda at: dist(at, spot), default=area.centre)
    survey.add(Station(spot, "post", octant(spot, door), (spot,), needed=needed, extra_levels=extra_levels))


def _public_areas(survey: _Survey) -> list[Area]:
    return [area for area in survey.canvas.floor.areas if area.role in (None, "key") and area.kind != "outside"]


def _add_patrol(survey: _Survey) -> None:
    """A round of yards and passages, or else of rooms, that passes no lock and is never seen from the arrival."""
    canvas = survey.canvas
    areas = sorted(shuffled(_public_areas(survey), canvas.dice), key=lambda area: area.kind == "room")
    stops: list[Point] = []
    for spots in filter(None, map(survey.free_in, areas)):
        spot = canvas.dice.pick(spots)
        if not stops or _is_good_leg(survey, stops[-1], spot):
            stops.append(spot)
        if len(stops) > _PATROL_STOPS:
            break
    if len(stops) < 2:
        return
    # It goes back by the way that it came, since only those legs are known to be good.
    route = (*stops[1:], *stops[-2::-1])
    survey.add(Station(stops[0], "patrol", octant(stops[0], stops[1]), route))
    survey.free &= ~canvas.mask_of(stops)


def _is_good_leg(survey: _Survey, start: Point, end: Point) -> bool:
    path = survey.terrain.walk_from(start).path_to(end)
    return len(path) >= _POST_RANGE and all(survey.hidden[y, x] for x, y in path)


def _add_reserve(survey: _Survey) -> None:
    """Those off duty keep together in their quarters, on or beside the beds."""
    canvas = survey.canvas
    areas = _public_areas(survey)
    quarters = [area for area in areas if area.room and "quarters" in area.room.uses]
    rooms = [area for area in areas if area.kind == "room"]
    for area in _with_room_for_one_more(canvas, (*quarters, *rooms, *areas)):
        spots = survey.free_in(area)
        if spots:
            beds = [spot for spot in spots if canvas.tile(spot).haunt == "bed"]
            survey.add(Station(canvas.dice.pick(beds or spots), "reserve", canvas.dice.between(0, 7)))
            return


def _with_room_for_one_more(canvas: Canvas, areas: Iterable[Area]) -> Iterable[Area]:
    for area in areas:
        if sum(station.at in area.cells for station in canvas.stations) < _ROOM_MATES:
            yield area
