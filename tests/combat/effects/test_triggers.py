"""Each trigger goes off when it should, on whom it should."""

import pytest

from tests.support import RIFLE, fight, of_type, stage
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses, triggers
from wildlands.combat.wounds import damage
from wildlands.content.effects.statuses import Status
from wildlands.content.problems import DataError
from wildlands.core.body import TORSO
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn, Shoot, Step, Strike, Use
from wildlands.sim.components import Actor, Kit
from wildlands.sim.events import Afflicted, Appeared, Attacked
from wildlands.sim.ruleset import Refused

STING = {"status": {"sting": {"name": "Sting", "rounds": 3, "on_turn": [{"harm": 2}]}}}
TOUGH = {"hp": {"head": 900, "torso": 900}, "ai": "dummy"}
DUMMY = {"ai": {"dummy": {"acts": False}}}
MASTER = {"stats": {"rifles": 10, "bladed": 10, "striking": 10}}


def torso(world, person):
    return world.get(person, Body).hp[TORSO]


def held(world, person):
    return [(active.id, active.rounds, active.stacks) for active in statuses.of(world, person)]


def pass_rounds(world, rounds):
    for _ in range(rounds * len(world.clock.order)):
        acts.perform(world, EndTurn())


def hit(world, command):
    [attack] = [event for event in of_type(acts.perform(world, command), Attacked) if event.actor == 1]
    assert attack.result == "hit"


def test_a_status_goes_off_once_for_each_of_its_rounds_and_ends():
    world = fight("A.B", STING | DUMMY, B=TOUGH)
    statuses.give(world, 2, world.content[Status]["sting"], 3)
    pass_rounds(world, 5)
    assert torso(world, 2) == 900 - 3 * 2
    assert held(world, 2) == []


@pytest.mark.parametrize(
    ("stacking", "after_three_doses"),
    [("refresh", (3, 1)), ("extend", (7, 1)), ("stack", (3, 3)), ("none", (2, 1))],
)
def test_another_dose_follows_the_rule_for_stacking(stacking, after_three_doses):
    world = fight("A.B", {"status": {"sting": {"name": "Sting", "stacking": stacking}}})
    for rounds in (2, 3, 2):
        statuses.give(world, 2, world.content[Status]["sting"], rounds)
    assert held(world, 2) == [("sting", *after_three_doses)]


def test_a_blade_poisons_only_when_it_is_the_blade_that_hits():
    extra = STING | DUMMY | {"weapon": {"fang": {"extends": "knife", "name": "fang", "on_hit": [{"status": "sting"}]}}}
    world = fight("AB", extra, A=MASTER | {"weapon": "fang"}, B=TOUGH)
    hit(world, Strike(2, move="kick"))
    assert held(world, 2) == []
    hit(world, Strike(2))
    assert held(world, 2) == [("sting", 3, 1)]


def test_the_last_round_in_a_gun_still_has_its_effect():
    extra = STING | DUMMY | {"ammo": {"dart": {"extends": "ball", "on_hit": [{"status": "sting"}]}}}
    world = fight("A......B", extra, A=MASTER | RIFLE | {"ammo": "dart"}, B=TOUGH)
    world.get(1, Kit).items[0].rounds = ["dart"]
    hit(world, Shoot(2))
    assert held(world, 2) == [("sting", 3, 1)]


def test_two_sets_of_thorns_stop_after_the_longest_chain():
    thorny = TOUGH | {"on_hurt": [{"harm": 1, "to": "other"}]}
    world = fight("A......B", DUMMY, A=MASTER | RIFLE | thorny, B=thorny)
    events = acts.perform(world, Shoot(2))
    assert len(of_type(events, Afflicted)) == triggers.LONGEST_CHAIN


def test_someone_who_bursts_dies_at_once_and_hurts_those_beside_them():
    bloated = {"hp": {"torso": 5}, "on_death": [{"harm": 7, "radius": 1}, {"spawn": "bandit"}]}
    world = fight("A.BC.D", DUMMY, B=bloated, C=TOUGH, D=TOUGH)
    damage.harm(world, 2, 5)
    triggers.respond(world)
    assert world.get(2, Actor).state == "dead"
    assert (torso(world, 3), torso(world, 4)) == (893, 900)
    [newcomer] = of_type(world.events, Appeared)
    assert world.get(newcomer.actor, Actor).side == "red"
    assert newcomer.actor in world.clock.order


def test_a_kill_rewards_the_killer_once():
    killer = MASTER | RIFLE | {"hp": {"torso": 40}, "hp_lost": {"torso": 20}, "on_kill": [{"heal": 4}]}
    world = fight("A......B.C", DUMMY, A=killer, B={"hp": {"torso": 1}, "ai": "dummy"}, C=TOUGH)
    hit(world, Shoot(2))
    pass_rounds(world, 8)
    assert world.get(2, Actor).state == "dead"
    assert torso(world, 1) == 24


def test_a_tile_acts_on_a_step_and_on_each_turn_begun_there():
    tile = {"extends": "ground", "symbol": "%", "on_step": [{"harm": 1}], "on_turn": [{"harm": 10}]}
    world = fight("A%...B", DUMMY | {"tile": {"spikes": tile}}, A=TOUGH, B=TOUGH)
    acts.perform(world, Step((1, 0)))
    assert torso(world, 1) == 899
    pass_rounds(world, 1)
    assert torso(world, 1) == 889


def test_a_dose_is_used_up_unless_it_would_do_nothing():
    extra = STING | {"supply": {"salve": {"name": "salve", "use": "dose", "on_use": [{"cure": "sting"}]}}}
    world = fight("A...B", extra, A={"pack": {"salve": 1}})
    with pytest.raises(Refused, match="would do nothing"):
        acts.prepare(world, 1, Use(0))
    statuses.give(world, 1, world.content[Status]["sting"], 3)
    acts.perform(world, Use(0))
    assert held(world, 1) == []
    assert world.get(1, Kit).items == []


EACH_BRINGS_THE_OTHER = {
    "a": {"name": "A", "on_end": [{"status": "b"}]},
    "b": {"name": "B", "on_turn": [{"status": "a"}]},
}


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"status": EACH_BRINGS_THE_OTHER}, "a -> b -> a"),
        ({"template": {"hydra": {"name": "hydra", "on_death": [{"spawn": "hydra"}]}}}, "hydra -> hydra"),
        ({"template": {"ouch": {"name": "ouch", "on_hurt": [{"harm": 1}]}}}, "hurts its own holder"),
        ({"status": {"a": {"name": "A", "on_turn": [{"harm": 1, "heal": 1}]}}}, "two effects"),
        ({"status": {"a": {"name": "A", "on_turn": [{"harm": 1, "dl": 2}]}}}, "`dl` means nothing"),
        ({"status": {"a": {"name": "A", "on_use": [{"harm": 1}]}}}, "unknown key"),
        ({"supply": {"rock": {"name": "rock", "use": "stuff", "on_turn": [{"harm": 1}]}}}, "does nothing"),
    ],
)
def test_a_loop_or_an_idle_key_is_one_error(extra, words):
    with pytest.raises(DataError, match=words) as raised:
        stage("A.B", extra)
    assert len(raised.value.problems) == 1
