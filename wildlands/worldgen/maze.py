"""A maze that is laid out anew each day, inside a drawn map."""

from collections.abc import Collection

import numpy as np

from wildlands.content.kinds.maps import Map
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import Reach, connected
from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.sim.terrain import Kinds, Palette

_LOOPS = 0.06  # the share of needless walls that are opened, so that not every wrong turn is a dead end
_DIGGING = 4
_WAYS = ((2, 0), (0, 2), (-2, 0), (0, -2))


def area(map: Map) -> Mask:
    return np.array([[bool(map.maze and symbol == map.maze.symbol) for symbol in row] for row in map.plan.rows])


def lay(map: Map, palette: Palette, kinds: Kinds, arrival: Point, dice: Dice, keep: Collection[Point] = ()) -> None:
    """Changes `kinds`. Whatever could be walked to when all of the maze was floor still can, and so can `keep`."""
    assert map.maze
    inside, floor = area(map), palette.index[map.maze.floor]
    kinds[inside] = floor
    wanted = connected(palette.column("passable")[kinds], arrival)
    opened = {*_carve({(x, y) for x, y in points_of(inside) if x % 2 and y % 2}, dice), *keep, arrival}
    for x, y in points_of(inside):
        if (x, y) not in opened:
            kinds[y, x] = palette.index[dice.pick(map.maze.walls)]
    while cut_off := points_of(
        wanted & (passable := palette.column("passable")[kinds]) & ~connected(passable, arrival)
    ):
        costs = np.where(passable, 1, np.where(inside, _DIGGING, 0)).astype(np.int32)
        for x, y in Reach(costs, arrival).path_to(cut_off[0]):
            kinds[y, x] = floor if inside[y, x] else kinds[y, x]


def _carve(rooms: set[Point], dice: Dice) -> set[Point]:
    """A depth-first walk through every room, which makes long winding passages."""
    opened: set[Point] = set()
    for start in sorted(rooms):
        trail = [start] * (start not in opened)
        while trail:
            x, y = here = trail[-1]
            opened.add(here)
            beside = [(x + dx, y + dy) for dx, dy in _WAYS if (x + dx, y + dy) in rooms]
            fresh = [room for room in beside if room not in opened]
            if fresh or (beside and dice.chance(_LOOPS)):
                there = dice.pick(fresh or beside)
                opened.add(((x + there[0]) // 2, (y + there[1]) // 2))
                trail += [there] * bool(fresh)
            if not fresh:
                trail.pop()
    return opened
