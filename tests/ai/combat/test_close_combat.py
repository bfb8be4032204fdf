"""The AI hand to hand, stalking a gun, and being stalked."""

import pytest

from tests.support import PISTOL, RIFLE, ai_turn, begin, fight, of_type, stage, turn_of
from wildlands.arena.fight import fight as fight_out
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Kit
from wildlands.sim.events import Attacked, Did, Moved

STALKER = {"ai": "duellist", "stats": {"striking": 8, "agility": 6, "strength": 4}}
WATCHER = RIFLE | {"starts": "watching", "facing": "west", "stats": {"rifles": 9}}
SEEDS = range(6)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stalker_takes_the_hidden_way_past_a_watched_lane(seed):
    lane = """
    A#..............B
    .#############...
    .................
    """
    world = fight(lane, seed=seed, A=STALKER, B=WATCHER)
    events = ai_turn(world)
    steps = [move.end for move in of_type(events, Moved)]
    assert steps
    assert distance(steps[-1], (16, 0)) < 8
    assert not any(blow.actor == 2 for blow in of_type(events, Attacked))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stalker_waits_behind_cover_until_the_gun_is_empty_and_then_rushes(seed):
    def rushes(rounds):
        world = fight("#.......\nA=.....B\n#.......", seed=seed, A=STALKER | {"stance": "crouched"}, B=WATCHER)
        gun = kits.wielded(world.get(2, Kit))
        gun.rounds = gun.rounds[:rounds]
        return any(move.end[0] > 1 for move in of_type(ai_turn(world), Moved))

    assert not rushes(2)
    assert rushes(0)


@pytest.mark.parametrize("seed", SEEDS)
def test_free_steps_are_kept_for_the_open_ground(seed):
    master = STALKER | {"mastery": {"athletics": 3}, "techniques": "flash_step"}
    world = fight("A....#####\n####.#####\n####..B###", seed=seed, A=master, B=WATCHER)
    events = ai_turn(world)
    first_blow = next(event for event in events if isinstance(event, Attacked))
    assert Did(1, "blur", "into a Flash Step") in events
    assert distance(world.where(1), world.where(2)) <= 2
    assert not (first_blow.reaction and first_blow.result == "hit")


def test_a_gunman_changes_to_a_sidearm_when_held_close():
    gunman = RIFLE | {"stats": {"rifles": 7, "sidearms": 9}, "pack": {"pistol": 1}}
    world = fight("AB", A=gunman, B={"stats": {"counter": 3}, "weapon": "knife"})
    shots = [blow.weapon for blow in of_type(ai_turn(world), Attacked) if blow.actor == 1]
    assert shots[0] == "pistol"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gunman_backs_off_from_a_hidden_blade_and_holds_ap_for_the_charge(seed):
    room = """
    ............##
    ..........A.#B
    ..............
    """
    gunman = PISTOL | {"ai": "marksman", "stats": {"sidearms": 7}}
    knifeman = STALKER | {"weapon": "knife", "stats": {"bladed": 9}, "hp": {"torso": 300}}
    world = fight(room, seed=seed, A=gunman, B=knifeman)
    turn_of(world, 1)
    events = ai_turn(world)
    assert of_type(events, Attacked) or world.get(1, ActionPoints).points >= 4
    assert distance(world.where(1), world.where(2)) > 3


def test_a_wrestler_climbs_to_a_submission_against_armour():
    armoured = {"armor": ["viceron_cuirass", "helm"], "ai": "brawler", "stats": {"counter": 3, "willpower": 10}}
    staged = stage("A.B", A={"stats": {"grappling": 9}, "school": "wrestling"}, B=armoured)
    logs = [" ".join(fight_out(staged, seed, tell=True).log) for seed in range(10)]
    assert sum("tightens the choke" in log for log in logs) >= 7


def test_a_knife_is_thrown_at_someone_who_cannot_be_reached():
    thrower = {"stats": {"piercing": 8}, "pack": {"throwing_knife": 2}}
    world = begin(stage("A.=..B", A=thrower, B={"ai": "dummy"}))
    assert of_type(ai_turn(world), Attacked)[0].weapon == "throwing knife"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gunman_goes_round_a_wrestler_and_not_past_them(seed):
    wrestler = {"ai": "dummy", "stats": {"grappling": 9}, "hp": {"torso": 300}}
    world = fight(".......\n.......\nA.=B...\n.......\n.......", seed=seed, A=PISTOL | {"ai": "flanker"}, B=wrestler)
    steps = []
    for _ in range(8):
        turn_of(world, 1)
        steps += of_type(ai_turn(world), Moved)
        assert distance(world.where(1), world.where(2)) > 1
    assert steps
