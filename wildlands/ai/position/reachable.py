"""The tiles that an actor can reach this turn, and the ways to them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from wildlands.ai import tie_breaks
from wildlands.ai.combat import threats
from wildlands.ai.walking import cost_of_getting_up, occupied_tiles
from wildlands.combat.ground import hazards
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Floats, Ints, Mask, Point, distance, neighbours
from wildlands.sim.components import ActionPoints, Awareness, Entity
from wildlands.sim.systems import detection, limits
from wildlands.sim.world import World

_PATHS_CHECKED = 3


class Reachable:
    """The tiles within a turn's walk, the actor's own among them."""

    def __init__(self, world: World, actor: Entity, points_kept: int, *, takes_drops: bool) -> None:
        """`points_kept` are not for walking. Unless the actor `takes_drops`, a drop counts as a long way round."""
        self._world = world
        here = world.where(actor)
        self.budget = world.get(actor, ActionPoints)
        self.hazards = hazards.known_to(world, actor)

        getting_up = cost_of_getting_up(world, actor)
        points = max(0, self.budget.points - getting_up - points_kept)
        blocked = [*occupied_tiles(world, actor, points), *_tiles_beside_brawlers(world, actor, points)]
        ways = world.terrain.moves if takes_drops else world.terrain.ways
        step_costs = self.hazards.walled_by_flames(world.terrain.costs(limits.step_cost(world, actor)), here)
        self._points = points
        self._step_costs = step_costs
        self._reach = Reach(step_costs, here, points, blocked, ways)
        self._wary_reach = self._reach
        if self.hazards:
            self._wary_reach = Reach(self.hazards.wary(step_costs), here, points, blocked, ways)

        self.xs, self.ys, walks = self._reach.within(points)
        self.moved = walks > 0  # true for every tile but the one that they are on
        self.costs = walks + getting_up * self.moved
        self.points_left = self.budget.points - self.costs
        fieldcraft = world.rules.fieldcraft
        self.is_a_run = walks > (fieldcraft.steady_steps(world, actor) if fieldcraft else points)

    def beside(self, wanted: Mask) -> Mask:
        """Which of the tiles are next to one of those that are wanted."""
        # A border of one tile lets the tiles at the map's edge be looked around too.
        width = self._world.terrain.width + 2
        grid = np.zeros((self._world.terrain.height + 2) * width, dtype=bool)
        cells = (self.ys + 1) * width + self.xs + 1
        grid[cells] = wanted
        return np.asarray(grid.take(_neighbour_offsets(width) + cells).any(axis=0))

    def safest_of_the_best(self, scores: Floats, risks: Floats) -> tuple[int | None, list[Point]]:
        """Returns the best tile and the path to it, or None and no path if it is best to stay.

        A tile is no better than the worst step on the way to it. That is checked for the few best only.
        """
        risk_map = np.zeros(self._world.terrain.kinds.shape)
        risk_map[self.ys, self.xs] = risks
        at_best = scores - risks
        chosen_tile = None
        chosen_path: list[Point] = []
        chosen_score = scores[~self.moved][0]  # of staying put
        for _ in range(_PATHS_CHECKED):
            tile = int(at_best.argmax())
            if at_best[tile] <= chosen_score:
                break
            path = self._path_to((int(self.xs[tile]), int(self.ys[tile])))
            score = scores[tile] - max((risk_map.item(y, x) for x, y in path), default=0)
            if score > chosen_score:
                chosen_tile, chosen_path, chosen_score = tile, path, score
            at_best[tile] = -np.inf
        return chosen_tile, chosen_path

    def _path_to(self, goal: Point) -> list[Point]:
        """Returns the shortest path, unless it crosses a hazard that this turn's AP would pay to go round."""
        shortest = tie_breaks.path(self._world, self._reach, goal)
        if not self.hazards or not any(map(self.hazards.at, shortest)):
            return shortest
        wary = tie_breaks.path(self._world, self._wary_reach, goal)
        cost = sum(self._step_costs.item(y, x) for x, y in wary)
        return wary if wary and cost <= self._points else shortest


@lru_cache(maxsize=64)
def _neighbour_offsets(width: int) -> Ints:
    """What to add to a flat index to get each neighbour's, as a column."""
    return np.array([[dy * width + dx] for dx, dy in DIRECTIONS], dtype=np.int32)


def _tiles_beside_brawlers(world: World, actor: Entity, radius: int) -> Iterator[Point]:
    """Yields the tiles that a gunman keeps off, even in passing: a close-combat fighter would hold them there."""
    here = world.where(actor)
    for enemy, contact in world.get(actor, Awareness).contacts.items():
        is_near = contact.seen and 1 < distance(here, contact.point) <= radius + 1
        if not is_near or not detection.is_aware(world, enemy):
            continue
        if threats.has_gun(world, actor) and not threats.has_gun(world, enemy):
            yield from neighbours(contact.point)
