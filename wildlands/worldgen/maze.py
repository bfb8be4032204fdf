"""A maze that is laid out anew each day, inside a drawn map.

Its rooms are the tiles whose coordinates are both odd. The tiles between them are walls, or passages once opened.
"""

from collections.abc import Collection

import numpy as np

from wildlands.content.kinds.maps import Map, relief
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import Reach, connected
from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.sim.terrain import Kinds, Palette

_LOOP_CHANCE = 0.06  # of opening a needless wall, so that not every wrong turn is a dead end
_DIGGING_COST = 4  # of going through a wall, where a step on open floor costs 1
_TO_NEXT_ROOM = ((2, 0), (0, 2), (-2, 0), (0, -2))


def area(map: Map) -> Mask:
    """Returns which tiles of a map belong to its maze. None do, if it has no maze."""
    maze_symbol = map.maze.symbol if map.maze else None
    return np.array([[symbol == maze_symbol for symbol in row] for row in map.plan.rows])


def lay(map: Map, palette: Palette, kinds: Kinds, arrival: Point, dice: Dice, keep: Collection[Point] = ()) -> None:
    """Writes a new maze into `kinds`.

    Whatever could be walked to when all of the maze was floor still can. No wall is put on the points in `keep`.
    """
    assert map.maze
    inside = area(map)
    floor = palette.index[map.maze.floor]
    can_pass = palette.column("passable")
    kinds[inside] = floor
    footways = relief(palette.tiles, kinds).footways()
    must_reach = connected(can_pass[kinds], arrival, footways)

    rooms = {(x, y) for x, y in points_of(inside) if x % 2 and y % 2}
    opened = {*_carve(rooms, dice), *keep, arrival}
    for x, y in points_of(inside):
        if (x, y) not in opened:
            kinds[y, x] = palette.index[dice.pick(map.maze.walls)]

    # The new walls may shut off a doorway or a person. Dig through to each in turn.
    while True:
        passable = can_pass[kinds]
        cut_off = points_of(must_reach & passable & ~connected(passable, arrival, footways))
        if not cut_off:
            return
        wall_costs = np.where(inside, _DIGGING_COST, 0)  # a cost of 0 bars the way, which spares the drawn walls
        costs = np.where(passable, 1, wall_costs).astype(np.int32)
        for x, y in Reach(costs, arrival, ways=footways).path_to(cut_off[0]):
            if inside[y, x]:
                kinds[y, x] = floor


def _carve(rooms: set[Point], dice: Dice) -> set[Point]:
    """Returns the tiles opened by a depth-first walk through every room, which makes long winding passages."""
    opened: set[Point] = set()
    for start in sorted(rooms):
        if start in opened:
            continue
        trail = [start]
        while trail:
            here = trail[-1]
            opened.add(here)
            adjacent = _adjacent_rooms(here, rooms)
            unvisited = [room for room in adjacent if room not in opened]
            if unvisited:
                there = dice.pick(unvisited)
                opened.add(_between(here, there))
                trail.append(there)
            else:
                if adjacent and dice.chance(_LOOP_CHANCE):
                    opened.add(_between(here, dice.pick(adjacent)))
                trail.pop()
    return opened


def _adjacent_rooms(room: Point, rooms: set[Point]) -> list[Point]:
    x, y = room
    return [(x + dx, y + dy) for dx, dy in _TO_NEXT_ROOM if (x + dx, y + dy) in rooms]


def _between(room: Point, other: Point) -> Point:
    return (room[0] + other[0]) // 2, (room[1] + other[1]) // 2
