import pytest

from tests.support import RIFLE, Loaded, end_round, fight, of_type, state, turn_of
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import pool
from wildlands.combat.wounds import medicine
from wildlands.combat.wounds.damage import Hit, suffer
from wildlands.core.body import HEAD, TORSO
from wildlands.core.check import Grade, Pool
from wildlands.core.impact import Force
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import Aid, Shoot
from wildlands.sim.components import ActionPoints, Actor, Kit
from wildlands.sim.events import Suffered
from wildlands.sim.systems import attacks, gear

HAND, LEG = 2, 4


def hit(world, part, dl, critical=1, pl=9, victim=1):
    """Does `dl` times the critical, before armour."""
    suffer(world, victim, [Hit(part, Force(pl, dl), Grade(1, critical))])
    return [event.mishap for event in of_type(world.drain(), Suffered)]


def patient(**fields):
    return fight("AC..B", A=fields, C={"side": "blue", "pack": {"bandage": 1}})


def test_an_average_body():
    assert patient().get(1, Body).hp == [24, 31, 19, 19, 24, 24]


def test_armour_wears_after_the_damage_and_a_stopped_hit_does_not_bleed():
    world = patient(armor="plate")
    [plate] = kits.worn(world.get(1, Kit))
    body = world.get(1, Body)
    assert hit(world, TORSO, 11, critical=3, pl=1) == []
    assert (body.hp[TORSO], plate.condition) == (23, 9)
    assert hit(world, TORSO, 10) == ["bleeding"]
    assert (body.hp[TORSO], plate.condition) == (16, 7)


def test_wounds_take_dice_and_action_points():
    world = patient(stats={"rifles": 7}, **RIFLE)
    hit(world, HAND, 9)
    hit(world, LEG, 20)
    assert attacks.plan(world, 1, Shoot(2)).preview().pool_terms["wounds"] == -2
    assert world.rules.allowance(world, 1).points == 8


def test_a_heavy_critical_to_a_hand_drops_the_weapon_at_their_feet():
    world = patient(**RIFLE)
    assert "disarmed" not in hit(world, HAND, 1, critical=2)
    assert "disarmed" in hit(world, HAND, 1, critical=3)
    [heap] = gear.within_reach(world, 1)
    assert kits.wielded(world.get(1, Kit)) is None
    assert world.get(heap, Kit).items[0].id == "rifle"


def test_a_critical_to_a_leg_staggers_and_a_heavy_one_knocks_flat():
    world = patient(stats={"agility": 5})
    assert hit(world, LEG, 1, critical=2) == ["staggered"]
    turn_of(world, 1)
    assert world.get(1, ActionPoints).points == 8
    assert hit(world, LEG + 1, 1, critical=3) == ["floored"]
    assert (world.get(1, Actor).stance, pool(world, 1, "agility").dice) == ("prone", 2)


@pytest.mark.parametrize(("part", "damage", "result"), [(TORSO, 31, "down"), (TORSO, 47, "dead"), (HEAD, 12, "down")])
def test_head_or_torso_at_zero_is_down_and_far_past_it_is_dead(part, damage, result):
    world = patient()
    hit(world, part, damage)
    assert state(world, 1) == result


def test_the_dying_die_without_aid_and_live_with_it():
    alone = patient()
    tended = patient()
    for world in (alone, tended):
        hit(world, TORSO, 31)
    turn_of(tended, 3)
    tended.streams["combat"] = Loaded(6, 6, 1)
    acts.perform(tended, Aid(1))
    for _ in range(6):
        end_round(alone)
        end_round(tended)
    assert (state(alone, 1), state(tended, 1)) == ("dead", "down")


@pytest.mark.parametrize(("faces", "result"), [((1, 2, 3), "down"), ((1, 2, 6), "up")])
def test_a_heavy_wound_forces_a_willpower_check(faces, result):
    world = patient()
    world.streams["combat"] = Loaded(*faces)
    hit(world, TORSO, 19)
    assert state(world, 1) == result


def test_a_wound_bleeds_each_round_until_it_is_bound():
    world = patient()
    hit(world, TORSO, 10)
    end_round(world)
    end_round(world)
    assert world.get(1, Body).hp[TORSO] == 19
    turn_of(world, 3)
    world.streams["combat"] = Loaded(9, 1, 1)
    acts.perform(world, Aid(1))
    end_round(world)
    assert world.get(1, Body).hp[TORSO] == 24
    assert not world.get(3, Kit).items


def test_edge_turns_a_felling_hit_into_a_flesh_wound_until_it_is_gone():
    world = patient(edge=1)
    assert hit(world, TORSO, 2) == []
    assert world.get(1, Sheet).edge == 1
    assert hit(world, TORSO, 500) == ["edge"]
    assert (state(world, 1), world.get(1, Body).hp[TORSO], world.get(1, Sheet).edge) == ("up", 26, 0)
    hit(world, TORSO, 500)
    assert state(world, 1) == "dead"


def test_the_preview_knows_of_edge():
    seen = attacks.plan(fight("A.....B", A=RIFLE, B={"edge": 1}), 1, Shoot(2)).preview()
    assert seen.put_down == 0
    assert any("Edge" in note.label for note in seen.notes)


def test_rest_heals_by_recovery_and_only_surgery_restores_a_disabled_part():
    frail = patient()
    hardy = patient(stats={"recovery": 8})
    for world in (frail, hardy):
        hit(world, HAND, 19)
        hit(world, LEG, 20)
    assert 0 < medicine.rest(frail, 1, 8) < medicine.rest(hardy, 1, 8)
    assert hardy.get(1, Body).hp[HAND] == 0
    assert medicine.operate(hardy, 1, Pool(2), Loaded(9, 8)) == {"left hand": True}
    assert hardy.get(1, Body).hp[HAND] == 9
