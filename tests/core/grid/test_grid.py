import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildlands.core.grid.cover import shelter
from wildlands.core.grid.paths import Reach, connected
from wildlands.core.grid.points import distance, octant, points_of
from wildlands.core.grid.sight import Sight
from wildlands.lab.bench.figures import megabytes


def mask(drawing, symbols):
    return np.array([[symbol in symbols for symbol in row] for row in drawing.split()])


@settings(max_examples=8)
@given(st.integers(0, 2**32), st.sampled_from([0.03, 0.1, 0.3]))
def test_sight_is_symmetric_for_every_pair_of_tiles(seed, density):
    clear = np.random.default_rng(seed).random((12, 30)) > density
    sight = Sight(clear)
    tiles = points_of(np.ones_like(clear))
    assert all(sight.sees(a, b) == sight.sees(b, a) for n, a in enumerate(tiles) for b in tiles[:n])


def test_sight_is_symmetric_out_to_its_limit_in_every_direction():
    clear = np.random.default_rng(5).random((60, 60)) > 0.04
    clear[30, 30] = True
    sight = Sight(clear)
    assert all(sight.sees((30, 30), point) == sight.sees(point, (30, 30)) for point in points_of(clear))


def test_sight_ends_at_24_tiles():
    sight = Sight(np.ones((40, 40), dtype=bool))
    assert all(sight.sees((0, 0), p) == (distance((0, 0), p) <= 24) for p in points_of(np.ones((40, 40), dtype=bool)))


def test_nobody_sees_round_a_corner():
    sight = Sight(mask("..... ####. ####. ####.", "."))
    assert sight.sees((0, 0), (4, 0))
    assert not sight.sees((0, 0), (4, 3))


def test_distance_is_euclidean_to_the_nearest_tile():
    assert [distance((0, 0), point) for point in ((1, 1), (2, 1), (2, 2), (3, 4), (10, 10))] == [1, 2, 3, 5, 14]


def test_cover_counts_only_on_the_shooters_side():
    sides = shelter(2 * mask("... ..= ...", "=").astype(np.uint8))
    shooters = ((9, 1), (9, 9), (9, -7), (1, 9), (1, -9), (-9, 1))
    assert [sides[octant((1, 1), shooter), 1, 1] for shooter in shooters] == [2, 2, 2, 0, 0, 0]


def test_a_wall_alongside_gives_no_cover_along_it():
    assert shelter(2 * mask("### ... ###", "#").astype(np.uint8))[octant((1, 1), (9, 1)), 1, 1] == 0


def test_paths_go_round_and_an_unreachable_goal_has_none():
    open_ground = mask("...#. .#.#. .#.#.", ".")
    reach = Reach(open_ground.astype(np.int32), (0, 2))
    assert reach.path_to((2, 2)) == [(0, 1), (1, 0), (2, 1), (2, 2)]
    assert reach.cost((2, 2)) == 4
    assert reach.path_to((4, 0)) == []
    assert reach.cost((4, 0)) is None
    assert connected(open_ground, (0, 0)).sum() == 7


def test_one_search_does_not_disturb_another_of_the_same_size():
    field = np.ones((3, 5), dtype=np.int32)
    walled = Reach(field, (0, 1), blocked=[(2, 0), (2, 1), (2, 2)])
    free = Reach(field, (4, 1))
    assert (walled.cost((1, 1)), walled.cost((4, 1))) == (1, None)
    assert (free.cost((1, 1)), free.cost((0, 1))) == (3, 4)
    assert field.all()


@pytest.mark.skipif(not megabytes("VmRSS"), reason="only Linux tells the memory in use")
def test_searches_leave_no_memory_behind():
    """tcod allocates in C, where neither the collector nor tracemalloc can see."""
    field = np.ones((4, 4), dtype=np.int32)
    before = megabytes("VmRSS")
    for _ in range(20_000):
        Reach(field, (0, 0))
    assert megabytes("VmRSS") - before < 10


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 10_000))
def test_a_search_that_stops_at_its_goal_finds_the_same_path_and_spoils_no_later_one(seed):
    costs = np.random.default_rng(seed).integers(0, 4, (9, 9)).astype(np.int32)
    whole = Reach(costs, (4, 4))
    for goal in ((3, 2), (0, 8), (5, 4)):
        assert Reach(costs, (4, 4), goal=goal).path_to(goal) == whole.path_to(goal)
    assert Reach(costs, (4, 4)).path_to((8, 8)) == whole.path_to((8, 8))
