"""Talk in a fight, and disguise."""

import pytest

from tests.support import (
    RIFLE,
    Loaded,
    ai_turn,
    allowed,
    begin,
    faces,
    fight,
    of_type,
    stage,
    state,
    within_sampling_error,
)
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim.commands import Urge
from wildlands.sim.components import Actor, Awareness, Follower, Kit, Morale
from wildlands.sim.events import Urged
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import action_points, detection, dying, morale

TALKER = {"stats": dict.fromkeys(("coercion", "negotiation", "pacification", "misdirection"), 5)}


def works(world, ploy, target=2):
    """Makes a ploy pass, with no success against it and every die for it."""
    rows = acts.prepare(world, 1, Urge(target, ploy)).outlook().rows
    dice = sum(int(row.value) for row in rows if row.value[0] in "+-")
    world.streams["combat"] = Loaded(*faces(1, 0), *faces(dice, dice))
    assert of_type(acts.perform(world, Urge(target, ploy)), Urged)[0].passed
    del world.streams["combat"]


@pytest.mark.parametrize("ploy", ["deter", "demand_surrender", "pacify"])
def test_the_chance_shown_is_the_chance_rolled(ploy):
    staged = stage("A....B", A=TALKER, B=RIFLE | {"stats": {"willpower": 2}})
    trials = 1500
    chance = acts.prepare(begin(staged), 1, Urge(2, ploy)).chance
    passes = sum(of_type(acts.perform(begin(staged, seed), Urge(2, ploy)), Urged)[0].passed for seed in range(trials))
    assert 0.1 < chance < 0.9
    assert within_sampling_error(passes, trials, chance)


@pytest.mark.parametrize(("ploy", "then"), [("demand_surrender", "yielded"), ("pacify", "gone")])
def test_a_fight_can_be_won_with_no_blow_struck(ploy, then):
    world = fight("A....B", A=TALKER, B=RIFLE)
    works(world, ploy)
    assert state(world, 2) == then
    assert verdict(world, 30).winner == "blue"


def test_a_ploy_that_fails_cannot_be_tried_again_and_steadies_them():
    world = fight("A....B", A=TALKER, B=RIFLE)
    morale.shock(world, 2, 1, resisted=False)
    world.streams["combat"] = Loaded(*faces(1, 1), *faces(5, 0))
    acts.perform(world, Urge(2, "pacify"))
    assert world.get(2, Morale).stress == 0
    with pytest.raises(Refused, match="heard that already"):
        acts.perform(world, Urge(2, "pacify"))


def test_surrender_is_likelier_when_their_fight_is_going_badly():
    def chance():
        return acts.prepare(world, 1, Urge(2, "demand_surrender")).chance

    world = fight("A....B.C", A=TALKER, B=RIFLE, C=RIFLE)
    even = chance()
    dying.fall(world, 3)
    alone = chance()
    del world.get(2, Awareness).contacts[1]
    world.get(2, Awareness).alertness = "unaware"
    assert even < alone < chance()


def test_deterring_costs_a_group_most_of_its_turn():
    world = fight("A....BC...D", A=TALKER, B=RIFLE, C=RIFLE, D=RIFLE)
    works(world, "deter")
    assert [action_points.docked(world, enemy) for enemy in (2, 3, 4)] == [7, 7, 0]


def test_the_misdirected_lose_you_for_a_round():
    world = fight("A....B......", A=TALKER, B=RIFLE)
    works(world, "misdirect")
    assert not detection.sees(world, 2, 1)
    assert world.get(2, Awareness).lead == (11, 0)


def test_a_rally_steadies_the_whole_side_and_the_ai_uses_it():
    leader = {"ai": "talker", "stats": {"motivation": 10}}
    world = fight("AC#..B", A=leader, C={"side": "blue", "ai": "dummy"}, B={"ai": "dummy"})
    morale.shock(world, 3, 8, resisted=False)
    assert of_type(ai_turn(world), Urged)[0].stat == "motivation"
    assert not world.get(3, Morale).broken


def test_the_beaten_can_be_won_over_and_a_bribe_is_paid_only_if_taken():
    world = fight("A..B..C", A=TALKER | {"pack": {"tin": 30}}, B=RIFLE, C=RIFLE)
    dying.knock_out(world, 2, "yielded")
    works(world, "win_over")
    assert (world.get(2, Actor).side, state(world, 2)) == ("blue", "up")
    works(world, "buy_off", 3)
    assert world.get(1, Kit).items[0].count == 5
    assert state(world, 3) == "gone"


def test_nobody_talks_the_player_into_giving_up():
    world = begin(stage("A....B", B=TALKER), played=True)
    assert not allowed(world, 2, Urge(1, "demand_surrender"))


def test_a_uniform_passes_among_its_own_side_until_they_are_alert():
    def chance(side, starts="unaware", **stats):
        extra = {"armor": {"tunic": {"name": "tunic", "covers": "torso", "pt": 0, "da": 0, "uniform": "bandits"}}}
        world = stage("A....B", extra, A={"armor": "tunic", "stats": stats}, B={"side": side, "starts": starts}).set(0)
        return detection.notice_chance(world, 2, 1, (0, 0))

    assert chance("bandits", impersonation=8) < chance("bandits") < chance("slavers") == chance("bandits", "alert") == 1


def test_a_companion_who_fights_for_themselves_still_cannot_be_talked_into_leaving():
    world = fight("A....B", A=TALKER, B=RIFLE)
    assert acts.prepare(world, 1, Urge(2, "pacify")).chance > 0
    world.attach(2, Follower(commanded=False))
    with pytest.raises(Refused, match="their own mind"):
        acts.prepare(world, 1, Urge(2, "pacify"))
