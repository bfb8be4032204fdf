"""Getting about a map as it is remembered: to someone, to what has not been seen, and out."""

from collections.abc import Callable

import numpy as np

from wildlands.content.kinds.places import Town
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Ints, Mask, Point, distance, offset
from wildlands.lab.bot.lore import lore
from wildlands.lab.bot.seat import Interrupted, Seat
from wildlands.sim.commands import EndTurn, Step, TakeStance
from wildlands.sim.world import UNCHARTED

_UNKNOWN, _LOCKED, _FORBIDDEN, _WATCHED = 2, 60, 8, 12  # what each adds to the cost of a tile
_GIVE_UP = 150  # paths, on the way to one thing


class Blocked(Exception):
    """By a lock, at this point."""

    def __init__(self, point: Point) -> None:
        self.point = point


class Legs:
    def __init__(self, seat: Seat, is_needed_elsewhere: Callable[[], bool]) -> None:
        self._seat, self._is_needed_elsewhere = seat, is_needed_elsewhere
        self._seen: dict[str, Mask] = {}
        self.shut: dict[tuple[str, Point], int] = {}  # the day on which each lock last would not open
        tiles, locks = seat.view.tiles, lore(seat.content).door_tiles
        costs = (
            _LOCKED if tile.id in locks and not tile.passable else tile.passable * (1 + tile.slow) for tile in tiles
        )
        self._by_tile = np.array([*costs, _UNKNOWN], dtype=np.int32)  # the last is for `UNCHARTED`

    @property
    def seen(self) -> Mask:
        view, key = self._seat.view, self._seat.campaign.place_id
        if key not in self._seen or self._seen[key].shape != view.chart.shape:
            self._seen[key] = np.zeros(view.chart.shape, dtype=bool)
        self._seen[key] |= view.visible
        return self._seen[key]

    def forget(self) -> None:
        """To look everywhere again: people move."""
        self._seen.pop(self._seat.campaign.place_id, None)

    def _costs(self, *, locks: bool) -> Ints:
        seat, view = self._seat, self._seat.view
        costs: Ints = self._by_tile[view.chart]
        if not locks:
            costs[costs == _LOCKED] = 0
        for (key, (x, y)), day in self.shut.items():
            if (key, day) == (seat.campaign.place_id, seat.campaign.day) and costs[y, x] == _LOCKED:
                costs[y, x] = 0
        for left, top, right, bottom in (zone.area for zone in seat.story.zones()):
            closed = costs[top : bottom + 1, left : right + 1]
            closed[closed > 0] += _FORBIDDEN
        for (x, y), chance in view.tactics.overlay("sight").items() if self._is_creeping and view.enemies else ():
            costs[y, x] += round(_WATCHED * chance) * bool(costs[y, x])
        for x, y in (*(enemy.point for enemy in view.enemies), *(p for device in view.devices for p in device.blast)):
            costs[y, x] += _LOCKED // 2 * bool(costs[y, x])
        return costs

    @property
    def _is_creeping(self) -> bool:
        seat = self._seat
        if isinstance(seat.story.inside, Town):
            return seat.campaign.trespass is not None
        return seat.manner == "stealth" and not any(enemy.alertness == "alert" for enemy in seat.view.enemies)

    def way_to(self, goal: Point, *, locks: bool = True) -> list[Point]:
        costs = self._costs(locks=locks)
        costs[goal[::-1]] = 1
        return Reach(costs, self._seat.view.here).path_to(goal)

    def can_reach(self, goal: Point) -> bool:
        return distance(self._seat.view.here, goal) <= 1 or bool(self.way_to(goal, locks=False))

    def approach(self, locate: Callable[[], Point | None], is_near: Callable[[], bool], *, locks: bool = True) -> bool:
        """Returns whether it got there."""
        for _ in range(_GIVE_UP):
            if (goal := locate()) is None or is_near():
                return goal is not None
            if not (path := self.way_to(goal, locks=locks)[:-1]):
                return False
            self._follow(path, lambda: distance(self._seat.view.here, goal) <= 3 and is_near())
        return False

    def go_beside(self, goal: Point, *, locks: bool = True) -> bool:
        return self.approach(lambda: goal, lambda: distance(self._seat.view.here, goal) <= 1, locks=locks)

    def go_within(self, goal: Point, apart: int) -> None:
        """As near as can be come without opening anything, if that is near enough to talk through the bars."""
        ys, xs = np.indices(self._seat.view.chart.shape)
        for radius in range(2, apart + 1):
            if path := self._way_to_any(np.hypot(xs - goal[0], ys - goal[1]) < radius + 0.5, locks=False):
                self._follow(path, bool)
                return

    def explore(self, is_found: Callable[[], bool]) -> bool:
        """Until it is found, or there is nowhere left to look."""
        for _ in range(4 * _GIVE_UP):
            if is_found():
                return True
            if not (path := self._way_to_any(~self.seen)):
                return False
            self._follow(path, lambda: bool(self.seen[path[-1][::-1]]))
        return False

    def make_for_the_edge(self) -> bool:
        """Some of the way. Returns False if there is no way, or it is there."""
        edge = np.ones(self._seat.view.chart.shape, dtype=bool)
        edge[1:-1, 1:-1] = False
        path = self._way_to_any(edge, locks=False)
        self._follow(path, bool)
        return bool(path)

    def _way_to_any(self, wanted: Mask, *, locks: bool = True) -> list[Point]:
        return Reach(self._costs(locks=locks), self._seat.view.here).path_to_nearest(wanted)

    def _follow(self, path: list[Point], is_enough: Callable[[], bool]) -> None:
        """As far as the map bears it out, or to the end of the turn."""
        seat, key = self._seat, self._seat.campaign.place_id
        stance = "crouched" if self._is_creeping else "standing"
        if path and seat.view.figure(seat.view.me).stance != stance:
            seat.do(TakeStance("crouched" if self._is_creeping else "standing"))
        for point in path:
            if self._is_needed_elsewhere() or seat.campaign.place_id != key or seat.campaign.travelling:
                raise Interrupted
            number = seat.view.chart.item(point[1], point[0])
            if number != UNCHARTED and self._by_tile[number] == _LOCKED:
                raise Blocked(point)
            if not self._by_tile[number] or distance(seat.view.here, point) != 1:
                return
            if not seat.do(Step(offset(seat.view.here, point))):
                seat.do(EndTurn())
                return
            if is_enough():
                return
