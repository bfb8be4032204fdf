"""Two levels and vaults, on random maps."""

import heapq

import numpy as np
import pytest

from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import add, points_of
from wildlands.core.grid.sight import Sight
from wildlands.core.grid.ways import MOVES, Relief

SHAPE = (12, 15)


def random_ground(seed, share_raised=0.3):
    random = np.random.default_rng(seed)
    solid = random.random(SHAPE) < 0.3
    raised = random.random(SHAPE) < share_raised
    ladders = ~raised & (random.random(SHAPE) < 0.1)
    vaults = np.where(solid & (random.random(SHAPE) < 0.6), 2, 0)
    costs = np.where(solid, 0, random.integers(1, 4, SHAPE)).astype(np.int32)
    return costs, Relief(~solid, solid, raised, ladders, vaults)


def cheapest_by_single_moves(costs, ways, origin):
    spent = {}
    queue = [(0, origin)]
    while queue:
        cost, point = heapq.heappop(queue)
        if point in spent:
            continue
        spent[point] = cost
        for move in MOVES:
            x, y = add(point, move)
            toll = ways.toll(point, (x, y))
            if toll is not None and costs[y, x]:
                heapq.heappush(queue, (cost + toll + costs[y, x], (x, y)))
    return spent


@pytest.mark.parametrize("share_raised", [0, 0.3])
@pytest.mark.parametrize("seed", range(8))
def test_a_search_finds_the_cheapest_run_of_allowed_moves(seed, share_raised):
    costs, ground = random_ground(seed, share_raised)
    ways = ground.ways(drop=5)
    origin = points_of(costs > 0)[40]
    expected = cheapest_by_single_moves(costs, ways, origin)
    reach = Reach(costs, origin, ways=ways)
    for goal in points_of(costs > 0):
        assert reach.cost(goal) == expected.get(goal)
        path = reach.path_to(goal, mirror=seed % 4)
        moves = zip([origin, *path], path, strict=False)
        assert sum(ways.toll(start, (x, y)) + costs[y, x] for start, (x, y) in moves) == expected.get(goal, 0)


@pytest.mark.parametrize("seed", range(4))
def test_backward_ways_are_the_same_moves_turned_round(seed):
    costs, ground = random_ground(seed)
    forwards = ground.ways(drop=5)
    backwards = ground.ways(drop=5, backwards=True)
    standing = points_of(costs > 0)
    for start in standing:
        for goal in standing:
            assert forwards.toll(start, goal) == backwards.toll(goal, start)


@pytest.mark.parametrize("seed", range(6))
def test_sight_over_two_levels_is_symmetric(seed):
    random = np.random.default_rng(seed)
    sight = Sight(clear=random.random((10, 30)) > 0.12, raised=random.random((10, 30)) < 0.05 * (seed + 1))
    points = points_of(np.ones((10, 30), dtype=bool))
    seen = np.array([[sight.sees(a, b) for b in points] for a in points])
    assert (seen == seen.T).all()
    assert 0.05 < seen.mean() < 0.95
