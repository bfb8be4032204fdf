"""The AI hand to hand, stalking a gun, and being stalked."""

import pytest

from tests.support import AUTO, PISTOL, RIFLE, ai_turn, begin, fight, of_type, stage, turn_of
from wildlands.ai import known_enemies
from wildlands.ai.combat import choices
from wildlands.arena.fight import fight as fight_out
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Shoot
from wildlands.sim.components import ActionPoints, Kit
from wildlands.sim.events import Attacked, Did, Moved, Threw, TookStance
from wildlands.sim.systems import attacks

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
    assert "blur" in [deed.verb for deed in of_type(events, Did)]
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


FLASH_STEP = {"mastery": {"athletics": 3}, "techniques": "flash_step"}
STURDY = {"hp": {"head": 900, "torso": 900}}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stalker_smokes_a_watched_lane_from_out_of_sight_and_crosses_it(seed):
    smoker = STALKER | {"stats": {"striking": 8, "agility": 9, "grenades": 10}, "pack": {"smoke_pot": 1}}
    world = fight("A.######\n#.######\n......B.", seed=seed, A=smoker, B=WATCHER)
    events = ai_turn(world)
    assert of_type(events, Threw)
    assert distance(world.where(1), world.where(2)) <= 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stalker_covers_the_last_open_ground_with_a_charge(seed):
    master = STALKER | {"mastery": {"athletics": 3, "unarmed": 1}, "techniques": ["flash_step", "hornbill_knee"]}
    world = fight("A######\n......B", seed=seed, A=master, B=WATCHER)
    assert of_type(ai_turn(world), Attacked)[0].verb == "fly knee first into {}"


def test_a_crouching_stalker_does_not_stand_up_in_front_of_a_watcher():
    world = fight("A....B", A=STALKER | FLASH_STEP | {"stance": "crouched"}, B=WATCHER)
    events = ai_turn(world)
    first_move = next(event for event in events if isinstance(event, Moved | TookStance | Attacked))
    assert isinstance(first_move, Moved)


def test_nobody_prepares_against_punches_beside_a_machine_gunner():
    boxer = {"ai": "brawler", "stats": {"striking": 3}}
    gunner = AUTO | STURDY | {"stats": {"rifles": 8, "striking": 6, "counter": 8, "strength": 8}}

    def stances(enemy):
        return [deed.verb for deed in of_type(ai_turn(fight("AB", A=boxer, B=enemy)), Did)]

    assert "guard" in stances({key: gunner[key] for key in ("hp", "stats")})
    assert not {"guard", "cover", "turn"} & set(stances(gunner))


@pytest.mark.parametrize("drawing", ["A.....B", "A......\n######.\n######B"])
def test_nobody_watches_with_a_parang_for_a_gun_six_tiles_off(drawing):
    world = fight(drawing, A={"weapon": "parang", "ai": "guard"}, B=RIFLE)
    known = known_enemies.known_to(world, 1)
    assert choices.holding(world, 1, world.content[Archetype]["guard"], known) is None


def test_a_parang_is_held_ready_at_the_corner_that_a_gunman_must_come_round():
    world = fight("A.#\n#.#\n#.#\n#.#\n#.B", A={"weapon": "parang", "ai": "guard"}, B=RIFLE)
    known = known_enemies.known_to(world, 1)
    assert choices.holding(world, 1, world.content[Archetype]["guard"], known) is not None


@pytest.mark.parametrize("grenadier", ["bandit_bomber", "raider_grenadier"])
def test_a_grenadier_walks_into_range_and_throws_at_someone_dug_in(grenadier):
    field = """
    ..................
    .B.............=A.
    .C.............=..
    ..................
    """
    dug_in = RIFLE | STURDY | {"stance": "crouched", "ai": "dummy"}
    world = fight(field, A=dug_in, B={"template": grenadier}, C=PISTOL)
    assert any(of_type(ai_turn(world, 2), Threw) for _ in range(5))


@pytest.mark.parametrize(("weapon", "share"), [("parang", 0.6), ("slab", 1)])
def test_a_hatch_shield_turns_two_shots_in_five_from_someone_with_no_gun(weapon, share):
    def chance(armor):
        world = fight("A.......B", A=RIFLE | {"stats": {"rifles": 6}}, B={"weapon": weapon, "armor": armor})
        return attacks.plan(world, 1, Shoot(2)).chance()

    assert chance("hatch_shield") == pytest.approx(share * chance([]))
