import pytest

from tests.support import PISTOL, RIFLE, Loaded, end_round, fight, of_type, stage, within_sampling_error
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import Aid, Close, Drop, Equip, Reload, Shoot, Step, Strike, Take, TakeStance, Unload
from wildlands.sim.components import ActionPoints, Awareness, Kit
from wildlands.sim.events import Suffered
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import take_snapshot
from wildlands.sim.systems import detection, dying, rounds

EAST, WEST = (1, 0), (-1, 0)


def price(world, command):
    return acts.prepare(world, 1, command).price.points


@pytest.mark.parametrize(("agility", "points"), [(1, 10), (3, 11), (8, 12), (9, 13)])
def test_agility_gives_action_points(agility, points):
    assert fight("A..B", A={"stats": {"agility": agility}}).get(1, ActionPoints).points == points


@pytest.mark.parametrize(("stance", "plain", "brush"), [("standing", 1, 2), ("crouched", 2, 3), ("prone", 3, 4)])
def test_a_step_costs_more_low_down_and_in_brush(stance, plain, brush):
    world = fight('.A"..B', A={"stance": stance})
    assert (price(world, Step(WEST)), price(world, Step(EAST))) == (plain, brush)


def test_a_plain_blow_always_costs_less_than_a_shot():
    blows = [price(fight("AB", A=arms), Strike(2)) for arms in ({}, {"weapon": "knife"})]
    shots = [price(fight("A..B", A=arms), Shoot(2)) for arms in (PISTOL, RIFLE)]
    assert (blows, shots) == ([2, 3], [4, 5])


@pytest.mark.parametrize(
    "command", [Shoot(2), Shoot(2, aim=1), Strike(2), Step(WEST), TakeStance("prone"), Reload(), Equip(0), Drop(0)]
)
def test_one_ap_short_an_action_neither_happens_nor_is_paid_for(command):
    world = fight(".AB", A=RIFLE)
    kits.wielded(world.get(1, Kit)).rounds.pop()
    world.get(1, ActionPoints).points = price(world, command) - 1
    before = take_snapshot(world)
    with pytest.raises(Refused, match="AP"):
        acts.perform(world, command)
    assert take_snapshot(world) == before


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Step(EAST), "wall"),
        (Step((0, -1)), "no way"),
        (Step((2, 0)), "eight directions"),
        (Shoot(2), "line of sight"),
        (Shoot(99), "line of sight"),
        (Reload(), "full"),
        (Take(2, 0), "within reach"),
        (Drop(40), "no such item"),
        (Aid(1), "no fresh wound"),
    ],
)
def test_a_refusal_has_a_reason(command, reason):
    with pytest.raises(Refused, match=reason):
        acts.perform(fight("A#.B", A=RIFLE), command)


def test_the_turn_passes_when_the_points_run_out():
    world = fight("A...........B")
    for _ in range(10):
        assert rounds.current(world) == 1
        acts.perform(world, Step(EAST))
    assert rounds.current(world) == 2


def test_the_quicker_goes_first_more_often_and_equals_go_by_lot():
    quick, equal = stage("A..B", B={"stats": {"reaction": 8}}), stage("A..B")
    assert sum(rounds.current(quick.world(seed)) == 2 for seed in range(400)) > 360
    assert within_sampling_error(sum(rounds.current(equal.world(seed)) == 2 for seed in range(2000)), 2000, 0.5)


def test_a_door_blocks_sight_until_it_is_opened():
    world = fight("A+..B")
    assert not detection.sees(world, 1, 2)
    acts.perform(world, Step(EAST))
    assert world.where(1) == (0, 0)
    assert detection.sees(world, 1, 2)
    acts.perform(world, Close(EAST))
    assert not detection.sees(world, 2, 1)


def test_stepping_away_from_an_aware_fighter_can_fail():
    world = fight("..AB")
    world.streams["combat"] = Loaded(False, True)
    assert of_type(acts.perform(world, Step(WEST)), Suffered) == [Suffered(1, "held")]
    assert (world.where(1), world.get(1, ActionPoints).points) == ((2, 0), 7)
    acts.perform(world, Step(WEST))
    assert world.where(1) == (1, 0)


def rounds_held(world):
    return sum(item.count * (item.kind == "ammo") + len(item.rounds) for item in world.get(1, Kit).items)


def test_no_round_is_made_or_lost_by_loading():
    world = fight("A..B", A=RIFLE | {"pack": {"556_ap": 7}})
    gun, total = kits.wielded(world.get(1, Kit)), rounds_held(world)
    for command, loaded in ((Reload("556_ap"), ["556_ap"] * 7), (Unload(0), []), (Reload("ball"), ["ball"] * 20)):
        acts.perform(world, command)
        assert (gun.rounds, rounds_held(world)) == (loaded, total)


def test_the_fallen_can_be_searched_but_keep_their_fangs():
    world = fight("AB.C", B={"template": "wild_dog", "pack": {"plate": 1}})
    dying.die(world, 2)
    with pytest.raises(Refused, match="part of its owner"):
        acts.perform(world, Take(2, 0))
    acts.perform(world, Take(2, 1))
    acts.perform(world, Equip(0))
    assert [item.id for item in kits.worn(world.get(1, Kit))] == ["plate"]


def test_someone_standing_in_plain_view_is_always_noticed():
    assert detection.sees(fight("A.......B", {"aware": False}), 1, 2)


def test_being_in_sight_is_not_being_noticed():
    hiding = stage('A............"B', {"aware": False}, B={"stance": "prone", "stats": {"stealth": 4}})
    chance = detection.notice_chance(hiding.set(0), 1, 2, (14, 0))
    assert 0.05 < chance < 0.5
    assert within_sampling_error(sum(detection.sees(hiding.world(seed), 1, 2) for seed in range(1500)), 1500, chance)


def test_a_shot_brings_those_who_hear_it():
    world = fight("A.B....\n#######\n...C...", {"aware": False}, A=RIFLE, C={"side": "green", "stats": {"hearing": 10}})
    assert world.get(3, Awareness).alertness == "unaware"
    acts.perform(world, Shoot(2))
    assert world.get(3, Awareness).alertness == "searching"
    assert not world.get(3, Awareness).contacts[1].exact


def test_a_lost_enemy_is_searched_for_and_then_forgotten():
    world = fight("A.#..B")
    moods = []
    for _ in range(25):
        moods.append(world.get(2, Awareness).alertness)
        end_round(world)
    assert list(dict.fromkeys(moods)) == ["alert", "searching", "suspicious", "unaware"]
