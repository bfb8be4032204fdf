"""Ranging in, snap shots and shots on the run: the rules that make a fighter move, and not too far."""

import numpy as np
import pytest

from tests.support import (
    PISTOL,
    RIFLE,
    allowed,
    begin,
    end_round,
    fight,
    of_type,
    scenario,
    slot,
    stage,
    turn_of,
    within_sampling_error,
)
from wildlands.combat.character.components import Sheet
from wildlands.game.view.field import View
from wildlands.sim import acts, danger
from wildlands.sim.commands import EndTurn, Shoot, Step, Throw, Watch
from wildlands.sim.components import ActionPoints, UnderFire
from wildlands.sim.events import Attacked
from wildlands.sim.systems import attacks, reactions

FIELD = """
    ..............
    A............B
    ..............
"""
STURDY = {"hp": dict.fromkeys(("head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"), 9000)}
STEADY = STURDY | {"stats": {"rifles": 5, "sidearms": 5, "willpower": 10}}
EAST = (1, 0)


def duel(seed=0):
    return fight(FIELD, seed=seed, A=PISTOL | STEADY, B=RIFLE | STEADY)


def ranging_dice(world):
    return attacks.plan(world, 2, Shoot(1)).preview().pool_terms.get("ranged in", 0)


def test_each_turn_begun_on_a_spot_that_has_been_fired_from_adds_two_dice_up_to_six():
    world = duel()
    acts.perform(world, Shoot(2))
    found = [ranging_dice(world)]
    for _ in range(4):
        turn_of(world, 1)
        found.append(ranging_dice(world))
    assert found == [0, 2, 4, 6, 6]


def test_being_fired_on_gives_a_spot_away_too():
    world = duel()
    turn_of(world, 2)
    acts.perform(world, Shoot(1))
    turn_of(world, 1)
    assert ranging_dice(world) == 2


def test_one_step_does_not_shake_off_their_aim_and_two_do():
    world = duel()
    acts.perform(world, Shoot(2))
    turn_of(world, 1)
    acts.perform(world, Step(EAST))
    assert ranging_dice(world) == 2
    acts.perform(world, Step(EAST))
    assert ranging_dice(world) == 0
    turn_of(world, 1)
    assert world.find(1, UnderFire) is None


def test_a_suppressed_gun_does_not_give_its_spot_away():
    world = fight(FIELD, A=PISTOL | STEADY | {"fittings": "suppressor"}, B=RIFLE | STEADY)
    acts.perform(world, Shoot(2))
    assert world.find(1, UnderFire) is None


def test_the_danger_overlay_tells_the_spot_from_the_tiles_beyond_it():
    world = duel()
    acts.perform(world, Shoot(2))
    turn_of(world, 1)
    points = [(x, 1) for x in range(5)]
    shown = danger.standing(world, 1, 2, *np.array(points, dtype=np.int32).T)
    for point, chance in zip(points, shown, strict=True):
        world.move(1, point)
        assert chance == pytest.approx(attacks.plan(world, 2, Shoot(1)).chance())
    world.detach(1, UnderFire)
    otherwise = danger.standing(world, 1, 2, *np.array(points, dtype=np.int32).T)
    assert (shown > otherwise).tolist() == [True, True, False, False, False]


def test_a_watcher_fires_twice_with_full_dice_and_only_inside_the_arc():
    world = duel()
    acts.perform(world, Watch((13, 1)))
    second = reactions.reaction(world, 1, 2, (8, 1), fired=1)
    assert second.chance == 1
    assert "snap shot" not in second.plan.preview().pool_terms
    assert reactions.reaction(world, 1, 2, (0, 2)) is None


def test_held_ap_with_no_watch_buys_one_snap_shot():
    world = duel()
    acts.perform(world, EndTurn())
    first = reactions.reaction(world, 1, 2, (8, 1))
    assert first.chance < 1
    assert first.plan.preview().pool_terms["snap shot"] == -1
    assert reactions.reaction(world, 1, 2, (8, 1), fired=1) is None
    shots = [shot for _ in range(8) for shot in of_type(acts.perform(world, Step((-1, 0))), Attacked)]
    assert len(shots) == 1
    assert world.get(1, ActionPoints).points == 0


def test_a_watcher_who_has_been_ranged_in_has_only_a_snap_shot():
    world = duel()
    acts.perform(world, Shoot(2))
    end_round(world)
    turn_of(world, 1)
    acts.perform(world, Watch((13, 1)))
    assert reactions.reaction(world, 1, 2, (8, 1)).chance < 1
    assert reactions.reaction(world, 1, 2, (8, 1), fired=1) is None


def walked(staged, steps, seed=0):
    world = begin(staged, seed)
    for _ in range(steps):
        acts.perform(world, Step(EAST))
    return world


def test_half_of_the_passes_go_wild_after_more_than_three_steps():
    staged = stage(FIELD, A=PISTOL | STEADY, B=RIFLE | STEADY)
    world = walked(staged, 5)
    promised = attacks.plan(world, 1, Shoot(2)).chance()
    world.get(1, ActionPoints).steps = 3
    assert promised == pytest.approx(attacks.plan(world, 1, Shoot(2)).chance() / 2)
    trials = 150
    results = [of_type(acts.perform(walked(staged, 5, seed), Shoot(2)), Attacked)[0].result for seed in range(trials)]
    assert within_sampling_error(results.count("hit"), trials, promised)
    assert within_sampling_error(results.count("wild"), trials, promised)


def test_running_costs_nothing_against_someone_who_has_been_ranged_in():
    world = walked(stage(FIELD, A=PISTOL | STEADY, B=RIFLE | STEADY), 5)
    world.attach(2, UnderFire(world.where(2), rounds=1))
    on_the_run = attacks.plan(world, 1, Shoot(2)).chance()
    world.get(1, ActionPoints).steps = 0
    assert on_the_run == attacks.plan(world, 1, Shoot(2)).chance()


@pytest.mark.parametrize("steps", [2, 3, 4, 7])
def test_the_planner_promises_the_chance_that_the_shot_then_has(steps):
    game = scenario(stage(FIELD, A=PISTOL | STEADY, B=RIFLE | STEADY))
    game.world.attach(2, UnderFire((0, 0)))
    tactics = View(game).tactics
    promised, is_run = View(game).positions.chance_from((steps, 1), 2), tactics.is_run((steps, 1))
    for _ in range(steps):
        game.submit(Step(EAST))
    assert promised == pytest.approx(attacks.plan(game.world, 1, Shoot(2)).chance())
    assert is_run == (steps > 3)


CORNER = """
    A......
    ####...
    #B.....
    #######
"""


def test_only_a_bomb_with_a_fuse_can_be_bounced_round_a_corner():
    world = fight(CORNER, A={"pack": {"tin_bomb": 1, "frag_grenade": 1}})
    assert allowed(world, 1, Throw(slot(world, 1, "tin_bomb"), (3, 2)))
    assert not allowed(world, 1, Throw(slot(world, 1, "frag_grenade"), (3, 2)))


def test_no_bomb_is_bounced_into_a_shut_room():
    world = fight(CORNER.replace("####...", "#######"), A={"pack": {"tin_bomb": 1}})
    assert not allowed(world, 1, Throw(slot(world, 1, "tin_bomb"), (3, 2)))


def test_a_rank_raises_the_weapon_and_the_ranked_stats_and_lowers_nothing():
    written = RIFLE | {"stats": {"rifles": 4, "reaction": 7, "strength": 2}}
    before = fight(FIELD, A=written).get(1, Sheet).levels
    after = fight(FIELD, A=written | {"rank": 3}).get(1, Sheet).levels
    assert [after[stat] for stat in ("rifles", "maneuvering", "agility", "reaction", "strength")] == [7, 4, 8, 7, 2]
    assert all(after[stat] >= level for stat, level in before.items())
