"""No walk goes into the blast of a lit fuse without a question."""

import pytest

from tests.story import YARD, begin_run, person, who
from tests.support import scenario, stage
from wildlands.campaign.places import fixtures
from wildlands.content.kinds.maps import Fixture
from wildlands.game.view import knowledge
from wildlands.game.view.field import View
from wildlands.sim.components import ActionPoints, Fuse, Identity, Position, Spotted
from wildlands.sim.systems import dying

CORRIDOR = "A...........\n############\nB..........."
ROOM = "A...........\n" + "............\n" * 4 + "############\nB..........."


def light_bomb(game, point):
    """Its blast reaches two tiles."""
    game.world.spawn([Position(point), Identity("tin bomb", "!"), Fuse("tin_bomb", View(game).me, 1), Spotted()])
    return game


def near_a_bomb(drawing, bomb=(4, 0), points=10):
    game = scenario(stage(drawing, {"aware": False}, B={"starts": "asleep"}))
    game.world.get(1, ActionPoints).points = points
    return light_bomb(game, bomb)


@pytest.mark.parametrize(
    ("steps", "points", "words", "stop"),
    [(6, 10, "stops in", 6), (8, 10, "crosses", 8), (8, 5, "stops in", 5)],
)
def test_a_planned_walk_through_a_blast_asks_once_before_it_sets_out(show, steps, points, words, stop):
    game = near_a_bomb(CORRIDOR, points=points)
    keys = ["v", *("right" for _ in range(steps))]
    assert f"That {words} the" in show(game, keys)
    assert f"That {words} the blast of the tin bomb" in show(game, [*keys, "enter"])
    show(game, [*keys, "enter", "n"])
    assert game.world.where(1) == (0, 0)
    show(game, [*keys, "enter", "y"])
    assert game.world.where(1) == (stop, 0)


def test_a_route_goes_round_a_blast_where_it_can(show):
    game = near_a_bomb(ROOM)
    view = View(game)
    assert not any(view.hazard_map.at(leg.point) for leg in view.tactics.route((9, 0)).legs)
    show(game, ["v", *["right"] * 9, "enter"])
    assert game.world.where(1) == (9, 0)


def test_getting_out_of_a_blast_asks_nothing(show):
    game = near_a_bomb(CORRIDOR, bomb=(0, 0))
    show(game, ["right", "v", "right", "right", "enter"])
    assert game.world.where(1) == (3, 0)


@pytest.mark.parametrize(("bomb", "points"), [((3, 0), 10), ((0, 0), 1)])
def test_a_single_step_asks_if_it_enters_a_blast_or_ends_the_turn_in_one(show, bomb, points):
    game = near_a_bomb(CORRIDOR, bomb, points)
    assert "stops in the blast" in show(game, ["right"])
    assert game.world.where(1) == (0, 0)


@pytest.mark.parametrize("keys", [["X"], ["G", "enter"], ["-", "right"]])
def test_exploring_going_and_running_ask_once_before_a_blast(show, keys):
    game = begin_run(YARD + person("ann", (6, 1), 'weapon = "parang"'), "yard")
    if keys == ["X"]:
        dying.die(game.world, who(game, "ann"))
    elif keys[0] == "G":
        fixtures.place(game.world, next(iter(game.world.content[Fixture])), (6, 0))
    knowledge.remember(game.world)
    light_bomb(game, (5, 1))
    start = View(game).here
    assert "the blast of the tin bomb" in show(game, keys)
    assert "Think again" not in show(game, [*keys, "n"])
    assert View(game).here == start
