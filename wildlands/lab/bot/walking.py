"""Getting about a map as it is remembered: to someone, to what has not been seen, and out."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.places import Town
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Ints, Mask, Point, distance
from wildlands.core.grid.ways import direction_of
from wildlands.lab.bot import tricks
from wildlands.lab.bot.planning.lore import lore
from wildlands.lab.bot.seat import Interrupted, Seat
from wildlands.sim.commands import Command, EndTurn, Step, StrikeAt, TakeStance
from wildlands.sim.world import UNCHARTED

# The cost of a tile, where plain ground costs 1, and 0 cannot be entered.
_UNKNOWN = 2
_LOCKED = 60
# What is added to that.
_FORBIDDEN = 8
_WATCHED = 12  # if the hero is sure to be noticed there
_DANGEROUS = 30  # for an enemy, or a blast

_MOST_PATHS = 150  # on the way to one thing
_MOST_PATHS_EXPLORING = 600
_CLOSE = 3  # tiles from a goal, within which it asks at each step whether that is near enough


class Blocked(Exception):
    """The way is barred by a lock, at `point`."""

    def __init__(self, point: Point) -> None:
        self.point = point


def _tile_cost(tile: Tile, lockable: set[str]) -> int:
    if tile.passable:
        return 1 + tile.slow
    return _LOCKED if tile.id in lockable else 0


def _add_cost(costs: Ints, point: Point, extra: int) -> None:
    x, y = point
    if costs[y, x]:  # What cannot be entered must stay so.
        costs[y, x] += extra


class Legs:
    """Walks the hero about. A walk raises `Blocked` at a lock, and `Interrupted` if something else comes up."""

    def __init__(self, seat: Seat, is_needed_elsewhere: Callable[[], bool]) -> None:
        self._seat = seat
        self._is_needed_elsewhere = is_needed_elsewhere
        self._seen: dict[str, Mask] = {}
        self._shut: dict[tuple[str, Point], int] = {}  # the day on which each lock last would not open
        self._played: set[tuple[str, int, Command | None]] = set()  # tricks, each with its place and the day
        lockable = lore(seat.content).door_tiles
        costs = [_tile_cost(tile, lockable) for tile in seat.view.tiles]
        self._by_tile = np.array([*costs, _UNKNOWN], dtype=np.int32)  # the last is for `UNCHARTED`

    def leave_shut(self, lock: Point) -> None:
        """Treats a lock as a wall for the rest of the day."""
        campaign = self._seat.campaign
        self._shut[campaign.place_id, lock] = campaign.day

    @property
    def seen(self) -> Mask:
        """The tiles of this place that have been looked at. Asking for it adds those that are in view now."""
        view = self._seat.view
        key = self._seat.campaign.place_id
        if key not in self._seen or self._seen[key].shape != view.chart.shape:
            self._seen[key] = np.zeros(view.chart.shape, dtype=bool)
        self._seen[key] |= view.visible
        return self._seen[key]

    def forget(self) -> None:
        """Makes the next search look everywhere again, because people move."""
        self._seen.pop(self._seat.campaign.place_id, None)

    def _costs(self, *, locks: bool) -> Ints:
        """Returns the cost of each tile. Without `locks`, a locked door counts as a wall."""
        seat = self._seat
        view = seat.view
        costs: Ints = self._by_tile[view.chart]
        if not locks:
            costs[costs == _LOCKED] = 0
        for (place_id, (x, y)), day in self._shut.items():
            if place_id == seat.campaign.place_id and day == seat.campaign.day and costs[y, x] == _LOCKED:
                costs[y, x] = 0
        for zone in seat.story.zones():
            left, top, right, bottom = zone.area
            closed = costs[top : bottom + 1, left : right + 1]
            closed[closed > 0] += _FORBIDDEN
        if self._is_creeping and view.enemies:
            for point, chance in view.tactics.overlay("sight").items():
                _add_cost(costs, point, round(_WATCHED * chance))
        for enemy in view.enemies:
            _add_cost(costs, enemy.point, _DANGEROUS)
        for point in view.hazards.filmed:
            _add_cost(costs, point, _DANGEROUS)
        return view.hazard_map.wary(costs)

    @property
    def _is_creeping(self) -> bool:
        seat = self._seat
        if isinstance(seat.story.inside, Town):
            return seat.campaign.trespass is not None
        return seat.manner == "stealth" and not any(enemy.alertness == "alert" for enemy in seat.view.enemies)

    def way_to(self, goal: Point, *, locks: bool = True) -> list[Point]:
        """Returns a path that ends on the goal, even if that is in a wall. It is empty if there is no way."""
        costs = self._costs(locks=locks)
        x, y = goal
        costs[y, x] = 1
        view = self._seat.view
        return Reach(costs, view.here, ways=view.tactics.ways.without_vaults_to(goal), goal=goal).path_to(goal)

    def can_reach(self, goal: Point) -> bool:
        """Says whether a tile can be walked to without unlocking anything."""
        return distance(self._seat.view.here, goal) <= 1 or bool(self.way_to(goal, locks=False))

    def approach(self, locate: Callable[[], Point | None], is_near: Callable[[], bool], *, locks: bool = True) -> bool:
        """Walks towards something that may move, until it is near enough. Returns whether it got there."""
        for _ in range(_MOST_PATHS):
            goal = locate()
            if goal is None:
                return False
            if is_near():
                return True
            path = self.way_to(goal, locks=locks)[:-1]
            if not path:
                return False
            self._follow(path, until=partial(self._has_arrived, goal, is_near))
        return False

    def _has_arrived(self, goal: Point, is_near: Callable[[], bool]) -> bool:
        return distance(self._seat.view.here, goal) <= _CLOSE and is_near()

    def go_beside(self, goal: Point, *, locks: bool = True) -> bool:
        """Walks to a tile next to the goal. Returns whether it got there."""
        return self.approach(lambda: goal, lambda: distance(self._seat.view.here, goal) <= 1, locks=locks)

    def go_within(self, goal: Point, apart: int) -> None:
        """Comes as near as it can without opening anything, if that is near enough to talk through the bars."""
        ys, xs = np.indices(self._seat.view.chart.shape)
        distances = np.hypot(xs - goal[0], ys - goal[1])
        for radius in range(2, apart + 1):
            path = self._way_to_any(distances < radius + 0.5, locks=False)
            if path:
                self._follow(path)
                return

    def explore(self, is_found: Callable[[], bool], *, locks: bool = True) -> bool:
        """Looks around until something is found. Returns False if there is nowhere left to look."""
        for _ in range(_MOST_PATHS_EXPLORING):
            if is_found():
                return True
            path = self._way_to_any(~self.seen, locks=locks)
            if not path:
                return False
            self._follow(path, until=partial(self._has_seen, path[-1]))
        return False

    def _has_seen(self, point: Point) -> bool:
        x, y = point
        return bool(self.seen[y, x])

    def make_for_a_way_out(self) -> bool:
        """Walks some of the way to where it can flee. Returns False if there is no way, or it is already there."""
        path = self._way_to_any(self._seat.story.ways_out(), locks=False)
        self._follow(path)
        return bool(path)

    def _way_to_any(self, wanted: Mask, *, locks: bool = True) -> list[Point]:
        view = self._seat.view
        return Reach(self._costs(locks=locks), view.here, ways=view.tactics.ways).path_to_nearest(wanted)

    def _play_a_trick(self, step: Point) -> bool:
        """Returns whether it did. Each is played once a day, or a guard with a match could keep the hero at it."""
        seat = self._seat
        if not self._is_creeping or isinstance(seat.story.inside, Town):
            return False
        trick = tricks.before_step(seat.view, step)
        occasion = (seat.campaign.place_id, seat.campaign.day, trick)
        if trick is None or occasion in self._played:
            return False
        self._played.add(occasion)
        return seat.do(trick)

    def _has_left(self, place_id: str) -> bool:
        campaign = self._seat.campaign
        return campaign.place_id != place_id or campaign.travelling

    def _follow(self, path: list[Point], until: Callable[[], bool] | None = None) -> None:
        """Walks a path as far as the map bears it out, or to the end of the turn."""
        seat = self._seat
        key = seat.campaign.place_id
        stance: Stance = "crouched" if self._is_creeping else "standing"
        if path and seat.view.figure(seat.view.me).stance != stance:
            seat.do(TakeStance(stance))
        for point in path:
            if self._is_needed_elsewhere() or self._has_left(key):
                raise Interrupted
            number = seat.view.chart.item(point[1], point[0])
            if number != UNCHARTED and self._by_tile[number] == _LOCKED:
                raise Blocked(point)
            if not self._by_tile[number] or seat.view.tactics.ways.toll(seat.view.here, point) is None:
                return
            if self._play_a_trick(point):
                return
            if not seat.do(Step(direction_of(seat.view.here, point))):
                if seat.view.tiles[number].barred and seat.do(StrikeAt(point)):
                    return
                seat.do(EndTurn())
                return
            if not self._has_left(key) and until and until():  # A step may end in being beaten and carried off.
                return
