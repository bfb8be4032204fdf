"""Stones, bodies, lamps and doors."""

import pytest

from tests.support import ai_turn, allowed, end_round, fight, of_type, scenario, stage
from wildlands import ai
from wildlands.game.view.field import View
from wildlands.sim import acts
from wildlands.sim.commands import Drag, EndTurn, HideBody, Peek, Step, TendLamp, TossStone
from wildlands.sim.components import ActionPoints, Awareness, Dragging, Errand, Fuse, Identity, Position
from wildlands.sim.events import Stirred, TendedLamp
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import dying, rounds

CALM = {"aware": False}
GUARD = {"ai": "guard", "facing": "east"}
YARD = "A.........\n.....#####\n.....#B...\n.....#....\n.........."


def let_rounds_pass(world, count):
    """A waits, and the AI plays the others."""
    events = []
    last = world.clock.round + count
    while world.clock.round < last:
        command = EndTurn() if rounds.current(world) == 1 else ai.decide(world, rounds.current(world))
        events += acts.perform(world, command)
    return events


def test_a_stone_draws_a_guard_who_stays_unaware_and_then_goes_back():
    world = fight("A.........\n#########.\nB.........", CALM, B=GUARD | {"facing": "west"})
    world.move(2, (4, 2))
    acts.perform(world, TossStone((8, 0)))
    assert world.get(2, Errand).point == (8, 0)
    assert world.get(2, Awareness).alertness == "unaware"
    world.move(1, (0, 2))
    world.terrain = world.terrain.changed({(1, 2): "wall"})
    let_rounds_pass(world, 2)
    assert world.where(2) in ((9, 1), (8, 0), (9, 0))
    let_rounds_pass(world, 3)
    assert not world.find(2, Errand)


def test_a_guard_tires_of_stones_and_comes_for_the_thrower():
    world = fight(YARD, CALM, B=GUARD)
    for _ in range(2):
        acts.perform(world, TossStone((8, 0)))
        assert world.get(2, Awareness).lead is None
    acts.perform(world, TossStone((8, 0)))
    assert world.get(2, Awareness).lead == (0, 0)


def test_the_preview_of_a_stone_names_only_those_whom_the_thrower_sees():
    hidden = fight(YARD, CALM, B=GUARD)
    assert [row.value for row in acts.prepare(hidden, 1, TossStone((8, 0))).outlook().rows] == ["nobody you see"]
    seen = fight("A....B....", CALM, A={"facing": "east"}, B=GUARD | {"stats": {"awareness": 1}})
    seen.attach(2, Awareness())
    assert [row.value for row in acts.prepare(seen, 1, TossStone((8, 0))).outlook().rows] == ["goes to look"]


@pytest.mark.parametrize(("point", "rain", "heard"), [((8, 0), False, True), ((1, 0), True, False)])
def test_a_stone_is_heard_exactly_within_the_tiles_shown(point, rain, heard):
    world = fight(YARD, CALM | {"rain": rain}, B=GUARD)
    assert (world.where(2) in acts.prepare(world, 1, TossStone(point)).outlook().area) == heard
    acts.perform(world, TossStone(point))
    assert (world.find(2, Errand) is not None) == heard


def with_a_body(drawing, **more):
    world = fight(drawing, CALM, C=GUARD | {"starts": "asleep"}, **more)
    dying.die(world, 2)
    world.drain()
    return world


def test_a_dragged_body_follows_at_a_price_and_is_let_go_for_other_work():
    world = with_a_body("BA....\n######\nC.....")
    acts.perform(world, Drag(2))
    before = world.get(1, ActionPoints).points
    acts.perform(world, Step((1, 0)))
    assert (world.where(1), world.where(2)) == ((2, 0), (1, 0))
    assert before - world.get(1, ActionPoints).points == 2
    world = restore(world.content, world.rules, take_snapshot(world))
    acts.perform(world, Step((1, 0)))
    assert world.where(2) == (2, 0)
    acts.perform(world, TossStone((5, 0)))
    assert not world.find(1, Dragging)


@pytest.mark.parametrize("ground", ['"', "~"])
@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_body_is_not_found_from_across_the_yard(ground, hidden):
    world = with_a_body(f"{ground}B.....C\nA#######\n.#######")
    if hidden:
        acts.perform(world, HideBody(2))
    world.move(1, (0, 2))
    world.attach(3, Awareness())
    found = Stirred(3, "body") in end_round(world)
    assert found != hidden


def test_the_living_are_not_hidden_under_water():
    world = fight("~BA\n###\nC..", CALM)
    world.move(1, (0, 0))
    dying.fall(world, 2)
    assert not allowed(world, 1, HideBody(2))


def test_the_ai_pulls_a_fallen_friend_out_of_a_blast():
    world = fight(".BA.......\n##########\nC.........", CALM, B={"side": "blue"})
    dying.fall(world, 2, dying_rounds=9)
    world.spawn([Position((0, 0)), Identity("tin bomb", "!"), Fuse("tin_bomb", 3, 3)])
    ai_turn(world)
    assert world.where(2)[0] > 2
    assert not world.find(1, Dragging)


def test_a_lamp_that_is_put_out_leaves_darkness_until_a_guard_lights_it():
    lamps = CALM | {"time": "night", "legend": {"l": "street_lamp"}}
    world = fight(".Al.......B\n###########\n...........", lamps, B=GUARD)
    world.attach(2, Awareness())
    assert "Darkens" in acts.prepare(world, 1, TendLamp((2, 0), lit=False)).outlook().rows[0]
    acts.perform(world, TendLamp((2, 0), lit=False))
    assert not world.terrain.lit.any()
    world.move(1, (0, 2))
    world.attach(2, Awareness())
    assert of_type(let_rounds_pass(world, 4), TendedLamp) == [TendedLamp(2, lit=True)]
    assert world.terrain.tile((2, 0)).id == "street_lamp"
    assert not world.find(2, Errand)


def test_a_peek_shows_the_room_and_gives_nothing_away():
    game = scenario(stage("..#...\n.A+..B\n..#...", CALM, B={"ai": "guard", "facing": "west"}))
    assert not View(game).enemies
    game.submit(Peek((2, 1)))
    assert [enemy.point for enemy in View(game).enemies] == [(5, 1)]
    assert game.log[-1].text == "You peek through the door, and see 1 figure."
    assert not game.world.get(2, Awareness).contacts
    assert game.world.terrain.tile((2, 1)).id == "door"
    game.submit(Step((-1, 0)))
    assert not View(game).enemies
