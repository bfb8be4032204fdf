"""The thoughtless policies do what their names say."""

import pytest

from tests.support import RIFLE, of_type, stage
from wildlands import ai
from wildlands.ai.policies import POLICIES
from wildlands.sim import acts
from wildlands.sim.events import Attacked, Moved, TookStance, Watched
from wildlands.sim.systems import rounds

DUMMY = {"ai": {"dummy": {"acts": False}}}
SHOOTER = RIFLE | {"stats": {"rifles": 6}}


def first_turn(drawing, policy, actor):
    world = stage(drawing, DUMMY, A=actor, B={"ai": "dummy", "hp": {"head": 900, "torso": 900}}).set(0, played=True)
    rounds.start(world, first=1)
    world.drain()
    events = []
    while rounds.current(world) == 1:
        events += acts.perform(world, *ai.next_act(world, policy))
    return events


def test_idle_does_nothing():
    assert first_turn("A.......B", "idle", SHOOTER) == []


def test_a_turret_crouches_and_fires_and_never_steps():
    events = first_turn("A.......B", "turret", SHOOTER)
    assert events[0] == TookStance(1, "crouched")
    assert of_type(events, Attacked)
    assert not of_type(events, Moved)


def test_a_turret_watches_when_its_chance_is_poor():
    events = first_turn("A" + "." * 22 + "B", "turret", RIFLE)
    assert not of_type(events, Attacked)
    assert of_type(events, Watched)


def test_a_rush_walks_straight_up_and_strikes():
    events = first_turn("A....B", "rush", {"weapon": "knife"})
    assert [move.end for move in of_type(events, Moved)] == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert of_type(events, Attacked)


@pytest.mark.parametrize("policy", ["rush", "turret"])
def test_a_thoughtless_master_throws_only_the_plain_blow(policy):
    blows = of_type(first_turn("AB", policy, {"template": "melee_master"}), Attacked)
    assert {blow.verb for blow in blows} == {"jab {}"}


@pytest.mark.parametrize("policy", POLICIES)
def test_a_fight_under_any_policy_can_be_recorded_and_replayed(cli, tmp_path, policy):
    file = tmp_path / "fight.recording"
    assert cli("sim", "ford", "--policy", policy, "--record", file)[0] == 0
    assert cli("replay", file, "--verify")[0] == 0


def test_the_policy_changes_the_fights(cli):
    digests = {cli("sim", "squad_4v4", "--policy", policy, "--runs=2", "--json")[1]["digest"] for policy in POLICIES}
    assert len(digests) == len(POLICIES)
