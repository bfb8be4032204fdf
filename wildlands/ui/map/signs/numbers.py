"""Finds room beside someone for the damage that they have taken."""

from collections.abc import Callable, Iterator

from wildlands.core.grid.points import Point

_FURTHEST = 2  # tiles from the victim

# Returns how much would be lost by writing over a tile, or None if that must not be done.
Cost = Callable[[Point], int | None]


def _runs_around(victim: Point, length: int) -> Iterator[tuple[int, list[Point]]]:
    """Yields each row of so many tiles near the victim, with how far off it is. Above comes first."""
    x, y = victim
    for apart in range(1, _FURTHEST + 1):
        starts = [(x - length // 2, y - apart), (x + apart, y), (x - length // 2, y + apart)]
        starts += [(x - length - apart + 1, y), (x + 1, y - apart), (x + 1, y + apart)]
        starts += [(x - length, y - apart), (x - length, y + apart)]
        for left, row in starts:
            yield apart, [(left + step, row) for step in range(length)]


def find_room(victim: Point, length: int, cost_of: Cost) -> list[Point]:
    """Returns the nearest row of tiles that hides the least. It is empty if every row would hide a mark."""
    options = []
    for apart, run in _runs_around(victim, length):
        costs = [cost_of(point) for point in run]
        if None not in costs:
            options.append(((apart, sum(filter(None, costs))), run))
    return min(options, key=lambda option: option[0])[1] if options else []
