from collections import Counter

import pytest

from tests.support import RIFLE, begin, of_type, stage
from wildlands.core.dice import Dice
from wildlands.sim import acts
from wildlands.sim.commands import Delay, EndTurn, SetThreshold, Step, Switch, Watch
from wildlands.sim.components import ActionPoints
from wildlands.sim.events import Attacked
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import action_points, reactions, rounds

A, B, C, X, Y = 1, 2, 3, 4, 5
BLUE = {"side": "blue", **RIFLE}
EAST, WEST = (1, 0), (-1, 0)


def lined_up(*order):
    world = begin(stage("A......X.\nB........\nC......Y.", A=BLUE, B=BLUE, C=BLUE), played=True)
    world.clock.order = list(order)
    return world


def points(world, person):
    return world.get(person, ActionPoints).points


def test_a_switch_pauses_a_turn_and_gives_no_points_back():
    world = lined_up(A, B, X, C, Y)
    acts.perform(world, Step(EAST))
    acts.perform(world, Switch(B))
    assert (rounds.current(world), points(world, B)) == (B, 10)
    acts.perform(world, Step(EAST))
    acts.perform(world, Step(EAST))
    acts.perform(world, Switch(A))
    assert (rounds.current(world), points(world, A)) == (A, 9)
    acts.perform(world, EndTurn())
    assert (rounds.current(world), points(world, B)) == (B, 8)


def test_a_delay_lasts_into_later_rounds():
    world = lined_up(A, X, B, C, Y)
    acts.perform(world, Delay(B))
    turns = []
    for _ in range(10):
        turns.append(rounds.current(world))
        acts.perform(world, EndTurn())
    assert turns == [X, B, A, C, Y] * 2


def test_a_switch_never_takes_anyone_ahead_of_an_enemy():
    world = lined_up(A, X, B, Y, C)
    acts.perform(world, Switch(C))
    assert world.clock.order == [X, Y, C, A, B]


@pytest.mark.parametrize("command", [Delay(A), Delay(B), Switch(B), Switch(X), Delay(99), Switch(99)])
def test_only_a_turn_still_to_come_can_be_waited_for(command):
    world = lined_up(B, A, X, C, Y)
    world.clock.turn = 1
    with pytest.raises(Refused):
        acts.prepare(world, A, command)


def test_however_they_wait_everyone_begins_one_turn_a_round(monkeypatch):
    world = lined_up(A, X, B, Y, C)
    begun = Counter({(1, A): 1})
    refill = action_points.refill

    def counted(world, actor):
        begun[world.clock.round, actor] += 1
        refill(world, actor)

    monkeypatch.setattr(action_points, "refill", counted)
    dice = Dice(1, "test")
    waits = 0
    while world.clock.round <= 20:
        actor = rounds.current(world)
        command = dice.pick([Delay, Switch])(dice.d(5))
        may_wait = actor in (A, B, C) and acts.tried(world, actor, command)
        waits += bool(may_wait)
        acts.perform(world, command if may_wait else EndTurn())
    assert waits > 10
    assert {begun[number, person] for number in range(1, 21) for person in world.clock.order} == {1}


def test_a_paused_turn_is_not_spent_on_a_reaction_and_survives_a_save():
    world = lined_up(A, X, B, C, Y)
    acts.perform(world, SetThreshold(A, 1))
    assert reactions.reaction(world, A, X, world.where(X))
    acts.perform(world, Step(EAST))
    acts.perform(world, Delay(X))
    world = restore(world.content, world.rules, take_snapshot(world))
    assert reactions.reaction(world, A, X, world.where(X)) is None
    acts.perform(world, EndTurn())
    assert (rounds.current(world), points(world, A)) == (A, 9)


@pytest.mark.parametrize(("margin", "shots"), [(-1, 1), (2, 0)])
def test_a_watcher_fires_only_at_their_threshold_or_better(margin, shots):
    world = begin(stage("A.......X", A=BLUE), played=True)
    chance = reactions.snap(world, A, 2, (7, 0), timing="watch").chance()
    acts.perform(world, SetThreshold(A, int(100 * chance) + margin))
    acts.perform(world, Watch((8, 0)))
    assert len(of_type(acts.perform(world, Step(WEST)), Attacked)) == shots


def test_the_party_passes_up_a_wild_shot_that_the_computer_would_take():
    staged = stage("A.......X", {"tuning": {"field": {"party_reaction": 0.99}}}, A=BLUE)
    assert reactions.reaction(begin(staged), A, 2, (7, 0))
    assert reactions.reaction(begin(staged, played=True), A, 2, (7, 0)) is None


@pytest.mark.parametrize("command", [SetThreshold(A, 0), SetThreshold(A, 101), SetThreshold(X, 50), SetThreshold(9, 5)])
def test_a_threshold_is_a_chance_for_one_of_the_party(command):
    with pytest.raises(Refused):
        acts.prepare(lined_up(A, B, C, X, Y), A, command)
