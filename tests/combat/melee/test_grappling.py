"""Holds: the way up, the ways out, and a held enemy as cover."""

import pytest

from tests.support import (
    PISTOL,
    RIFLE,
    Loaded,
    allowed,
    begin,
    faces,
    fight,
    of_type,
    stage,
    state,
    turn_of,
    within_sampling_error,
)
from wildlands.sim import acts
from wildlands.sim.commands import Reload, Shoot, Step, Strike
from wildlands.sim.components import ActionPoints, Actor, Dying, Grip, Kit
from wildlands.sim.events import Attacked, Hurt
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import attacks, dying, grapples

WRESTLER = {"stats": {"grappling": 8}}


def land(world, move, actor=1, target=2):
    """Makes a move that succeeds."""
    turn_of(world, actor)
    world.get(target, ActionPoints).points = 0
    command = Strike(target, move=move)
    seen = attacks.plan(world, actor, command).preview()
    world.streams["combat"] = Loaded(*faces(sum(seen.defence_terms.values()), 0), *faces(seen.pool, 1))
    events = acts.perform(world, command)
    del world.streams["combat"]
    return events


def holds(world):
    return grapples.hold_of(world, 1), grapples.hold_of(world, 2)


def test_clinch_takedown_lock_and_submission_put_anyone_out_alive():
    world = fight("AB", A=WRESTLER, B={"armor": ["plate", "helm"]})
    for move, then in (("clinch", ("clinch", "held")), ("takedown", ("top", "under")), ("lock", ("lock", "caught"))):
        assert not allowed(world, 1, Strike(2, move="submission"))
        land(world, move)
        assert holds(world) == then
    seen = attacks.plan(world, 1, Strike(2, move="submission")).preview()
    assert seen.put_down == pytest.approx(seen.hit)
    assert world.get(1, Actor).stance == "prone"
    land(world, "submission")
    assert state(world, 2) == "down"
    assert not world.find(2, Dying)
    assert holds(world) == ("free", "free")


@pytest.mark.parametrize(
    ("hold", "move", "then"),
    [
        ("clinch", "escape", "free"),
        ("clinch", "pummel", "clinch"),
        ("top", "escape", "free"),
        ("top", "roll_over", "top"),
        ("lock", "slip_lock", "under"),
    ],
)
def test_every_hold_has_a_way_out(hold, move, then):
    world = fight("AB")
    grapples.take_hold(world, 1, 2, hold)
    land(world, move, actor=2, target=1)
    assert grapples.hold_of(world, 2) == then


def test_the_held_cannot_walk_reload_or_use_a_long_gun_and_the_holder_lets_go_by_leaving():
    for arms, fires in ((RIFLE, False), (PISTOL, True)):
        world = fight(".AB.", A={"stats": {"agility": 9}}, B=arms)
        grapples.take_hold(world, 1, 2, "clinch")
        world.get(2, Kit).items[0].rounds.pop()
        turn_of(world, 2)
        assert allowed(world, 2, Shoot(1)) == fires
        for command in (Step((1, 0)), Reload()):
            with pytest.raises(Refused, match="held"):
                acts.perform(world, command)
    turn_of(world, 1)
    acts.perform(world, Step((-1, 0)))
    assert not world.each(Grip)


def test_a_hold_ends_when_either_goes_down_and_is_saved():
    world = fight("AB")
    grapples.take_hold(world, 1, 2, "top")
    assert holds(restore(world.content, world.rules, take_snapshot(world))) == ("top", "under")
    dying.fall(world, 1)
    assert not world.each(Grip)


def test_a_held_enemy_is_cover_and_takes_the_shots_that_it_stops():
    staged = stage("BA......C", C=RIFLE | {"stats": {"rifles": 9}})
    trials = 600
    stopped = hits = 0
    for seed in range(trials):
        world = begin(staged, seed)
        grapples.take_hold(world, 1, 2, "clinch")
        turn_of(world, 3)
        seen = attacks.plan(world, 3, Shoot(1)).preview()
        events = acts.perform(world, Shoot(1))
        [shot] = of_type(events, Attacked)
        if shot.result == "hit":
            hits += 1
        elif shot.result == "cover":
            stopped += 1
            assert {hurt.actor for hurt in of_type(events, Hurt)} == {2}
    assert seen.need_terms["human shield"] == 2
    assert within_sampling_error(hits, trials, seen.hit)
    assert within_sampling_error(stopped, trials, seen.hit)


def test_advanced_takedown_tries_again_with_a_die_less():
    world = fight("AB", A=WRESTLER | {"mastery": {"unarmed": 2}, "techniques": "advanced_takedown"})
    grapples.take_hold(world, 1, 2, "clinch")
    world.streams["combat"] = Loaded(*faces(1, 1), *faces(9, 1, mastery=2), *faces(1, 0), *faces(8, 1, mastery=2))
    tries = of_type(acts.perform(world, Strike(2, move="takedown")), Attacked)
    assert [(len(one.dice), one.result) for one in tries] == [(9, "resisted"), (8, "hit")]
    assert holds(world)[0] == "top"


def test_a_disarm_drops_the_weapon_and_a_seizure_keeps_it():
    world = fight("AB", A=WRESTLER, B=RIFLE)
    land(world, "disarm")
    assert [item.kind for item in world.get(2, Kit).items] == ["ammo"]
    assert not world.get(1, Kit).items
    world = fight("AB", A=WRESTLER | {"techniques": "snatch"}, B=RIFLE, extra=SNATCH)
    land(world, "snatch")
    assert [item.id for item in world.get(1, Kit).items] == ["rifle"]


SNATCH = {
    "technique": {"snatch": {"name": "snatch", "school": "archon", "attack": "grapple", "ap": 3, "effects": "seize"}}
}


def test_a_sleeper_hold_is_for_the_unaware_and_wakes_nobody():
    assert not allowed(fight("AB", A=WRESTLER), 1, Strike(2, move="sleeper"))
    world = fight("ABC", A=WRESTLER, B={"starts": "asleep"}, C={"starts": "asleep", "stats": {"hearing": 10}})
    plan = attacks.plan(world, 1, Strike(2, move="sleeper"))
    world.streams["combat"] = Loaded(*faces(8, 1))
    plan.resolve()
    assert state(world, 2) == "down"
    assert plan.noise == 0


def test_edge_breaks_a_choke_and_beasts_cannot_be_held():
    world = fight("AB", A=WRESTLER, B={"edge": 1})
    grapples.take_hold(world, 1, 2, "lock")
    land(world, "submission")
    assert state(world, 2) == "up"
    assert holds(world) == ("free", "free")
    assert not allowed(fight("AB", B={"weapon": "fangs"}), 1, Strike(2, move="clinch"))
