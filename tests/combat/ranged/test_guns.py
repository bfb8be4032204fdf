import pytest

from tests.support import (
    AUTO,
    BUCKSHOT,
    RIFLE,
    Loaded,
    allowed,
    begin,
    end_round,
    fight,
    of_type,
    slot,
    stage,
    turn_of,
    within_sampling_error,
)
from wildlands.combat.character.components import Body, Sheet
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import Reload, Shoot, Special, Step, Suppress, Take, Throw, Unload, Use
from wildlands.sim.components import ActionPoints, Actor, Awareness, Kit, Morale
from wildlands.sim.events import Attacked, Hurt, Strayed
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks, gear

LANE = "A........B"
TOUGH = {
    "ai": "dummy",
    "hp": dict.fromkeys(("head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"), 5000),
}


def terms(world, command):
    return attacks.plan(world, 1, command).preview().pool_terms


def gun(world):
    return kits.wielded(world.get(1, Kit))


@pytest.mark.parametrize(
    ("mode", "strength", "recoil", "spent"),
    [("double", 1, 1, 2), ("burst", 3, 0, 3), ("auto", 1, 5, 5), ("auto", 6, 3, 5)],
)
def test_recoil_and_rounds_by_mode(mode, strength, recoil, spent):
    world = fight(LANE, A=AUTO | {"stats": {"rifles": 8, "strength": strength}})
    assert terms(world, Shoot(2, mode=mode)).get("recoil", 0) == -recoil
    acts.perform(world, Shoot(2, mode=mode))
    assert len(gun(world).rounds) == 20 - spent


def test_only_the_first_round_of_a_burst_is_critical_and_each_meets_the_armour_alone():
    plate = {"armor": {"suit": {"name": "suit", "covers": list(TOUGH["hp"]), "pt": 9, "da": 1}}}
    world = fight(LANE, plate, A=AUTO, B=TOUGH | {"armor": "suit"})
    world.streams["combat"] = dice = Loaded(10, 1, 1, 1, 6, 6)
    dice.weighted = lambda weights: 1
    hurts = of_type(acts.perform(world, Shoot(2, mode="burst")), Hurt)
    assert [(hurt.damage, hurt.critical) for hurt in hurts] == [(39, 2), (19, 1), (19, 1)]


def test_a_whole_burst_costs_one_point_of_edge():
    world = fight(LANE, A=AUTO | {"stats": {"rifles": 10, "strength": 10}}, B={"edge": 2, "hp": {"torso": 2}})
    acts.perform(world, Shoot(2, mode="auto"))
    assert world.is_up(2)
    assert world.get(2, Sheet).edge == 1


def test_full_auto_can_be_shared_between_targets():
    world = fight("A.......B\n........C", A=AUTO, B=TOUGH, C=TOUGH)
    sweep = Shoot(2, mode="auto", also=(3,))
    assert sweep in world.rules.attacks(world, 1, 2)
    assert [event.target for event in of_type(acts.perform(world, sweep), Attacked)] == [2, 3]


@pytest.mark.parametrize("mode", ["single", "double", "burst", "auto"])
def test_over_10000_attacks_hits_match_the_expected(mode):
    world = fight("A...........=B", A=AUTO | {"stats": {"rifles": 5}, "condition": 5}, B=TOUGH | {"stance": "crouched"})
    shots = []
    body = world.get(2, Body)
    for _ in range(10_000):
        gun(world).rounds = ["ball"] * 5
        gun(world).jammed = False
        body.set_hp(body.most)
        attacks.plan(world, 1, Shoot(2, mode=mode)).resolve()
        shots += of_type(world.drain(), Attacked)
    hits = sum(shot.result == "hit" for shot in shots)
    expected = sum(shot.chance for shot in shots)
    spread = sum(shot.chance * (1 - shot.chance) for shot in shots) ** 0.5
    assert spread > 10
    assert abs(hits - expected) < 4 * spread


def test_a_mixed_magazine_is_fired_from_the_top():
    world = fight(LANE, A=RIFLE | {"magazines": 0, "pack": {"556_s": 2}}, B=TOUGH)
    del gun(world).rounds[3:]
    acts.perform(world, Reload())
    assert gun(world).rounds == ["ball"] * 3 + ["556_s"] * 2
    assert terms(world, Shoot(2))["ammunition"] == 4


@pytest.mark.parametrize(("tiles", "pellets"), [(4, 3), (8, 2), (11, 1)])
def test_buckshot_spreads_with_distance(tiles, pellets):
    world = fight("A" + "." * (tiles - 1) + "B", A=BUCKSHOT | {"stats": {"shotguns": 10}, "familiarity": 3}, B=TOUGH)
    assert len(of_type(acts.perform(world, Shoot(2)), Hurt)) == pellets


def test_a_miss_can_hit_a_friend_behind_and_the_preview_warns_of_it():
    staged = stage("A...........=B..C", A=RIFLE, B={"stance": "prone"}, C={"side": "blue"})
    trials = 1500
    assert any(note.label == "may hit C" for note in attacks.plan(begin(staged), 1, Shoot(2)).preview().notes)
    events = [event for seed in range(trials) for event in acts.perform(begin(staged, seed), Shoot(2))]
    misses = sum(event.result == "miss" for event in of_type(events, Attacked))
    assert within_sampling_error(len(of_type(events, Strayed)), misses, 0.2)


def test_a_worn_gun_jams_until_it_is_cleared():
    world = fight(LANE, A=RIFLE | {"condition": 3})
    world.streams["combat"] = Loaded(True)
    assert of_type(acts.perform(world, Shoot(2)), Attacked)[0].result == "jammed"
    with pytest.raises(Refused, match="jammed"):
        attacks.plan(world, 1, Shoot(2))
    acts.perform(world, Reload())
    assert not gun(world).jammed
    assert len(gun(world).rounds) == 20


def test_firing_wears_a_gun_and_surplus_wears_it_faster():
    worn = []
    for load in ("762_ap", "762_mplus"):
        world = fight(
            LANE,
            {"weapon": {"big": {"extends": "auto", "caliber": "7.62mm"}}},
            A={"weapon": "big", "ammo": load},
            B=TOUGH,
        )
        for _ in range(4):
            acts.perform(world, Shoot(2, mode="auto"))
            end_round(world)
        worn.append(gun(world).condition)
    assert worn == [10, 9]


def test_a_scope_helps_only_an_aimed_shot_at_range_and_can_be_moved():
    world, near = (fight(lane, A=RIFLE | {"pack": {"hunting_scope": 1}}) for lane in ("A..........B", "A.....B"))
    for each in (world, near):
        acts.perform(each, Use(slot(each, 1, "hunting_scope")))
    assert terms(world, Shoot(2, aim=1))["scope"] == 1
    assert "scope" not in terms(world, Shoot(2))
    assert "scope" not in terms(near, Shoot(2, aim=1))
    turn_of(world, 1)
    acts.perform(world, Unload(0))
    assert slot(world, 1, "hunting_scope")
    assert not gun(world).fittings


@pytest.mark.parametrize(("staged", "target", "level"), [(False, {}, 1), (False, {"ai": "dummy"}, 0), (True, {}, 0)])
def test_familiarity_grows_only_where_there_is_risk(staged, target, level):
    world = fight(LANE, A=RIFLE, B={"hp": TOUGH["hp"]} | target)
    world.setting.staged = staged
    for _ in range(10):
        attacks.plan(world, 1, Shoot(2)).resolve()
    assert world.get(1, Sheet).familiarity["rifle"] == level


def test_setting_up_cancels_recoil_until_the_gunner_moves():
    world = fight(".A.......B", A=AUTO | {"stats": {"rifles": 8}})
    acts.perform(world, Special("set up"))
    assert world.get(1, Actor).stance == "crouched"
    assert terms(world, Shoot(2, mode="auto"))["recoil"] == -2
    acts.perform(world, Step((-1, 0)))
    assert terms(world, Shoot(2, mode="auto"))["recoil"] == -5


def test_a_mounted_gun_is_manned_on_its_tile_and_stays_there():
    world = fight("A$.......B", {"things": {"$": "gate_gun"}}, A=RIFLE)
    with pytest.raises(Refused, match="Stand there"):
        acts.perform(world, Take(3, 0))
    for command in (Step((1, 0)), Take(3, 0)):
        acts.perform(world, command)
    assert gun(world).id == "gate_gun"
    acts.perform(world, Step((1, 0)))
    assert gun(world) is None
    assert [world.where(heap) for heap in gear.within_reach(world, 1)] == [(1, 0)]


def test_suppression_empties_a_watchers_hands_and_docks_their_turn():
    world = fight("A.......=B", A=AUTO, B=RIFLE | {"stance": "crouched", "ai": "dummy", "starts": "watching"})
    world.streams["nerve"] = Loaded(1)
    acts.perform(world, Suppress((9, 0)))
    assert world.get(2, ActionPoints).points == 0
    assert world.get(2, ActionPoints).watch is None
    assert world.get(2, Morale).stress == 2
    turn_of(world, 2)
    assert world.get(2, ActionPoints).points == 6
    assert len(gun(world).rounds) == 15


def test_no_aim_point_reaches_a_tile_without_a_line_of_fire():
    world = fight("A..#...B", A=AUTO | {"pack": {"frag_grenade": 1}})
    for x in range(3, 8):
        assert not allowed(world, 1, Suppress((x, 0)))
        assert not allowed(world, 1, Throw(slot(world, 1, "frag_grenade"), (x, 0)))


@pytest.mark.parametrize(("fittings", "heard"), [([], "searching"), (["suppressor"], "unaware")])
def test_a_suppressor_keeps_a_shot_from_the_next_yard(fittings, heard):
    world = fight(
        "A.B.....#..C",
        {"aware": False},
        A=RIFLE | {"fittings": fittings, "starts": "alert"},
        C={"stats": {"hearing": 10}},
    )
    acts.perform(world, Shoot(2))
    assert world.get(3, Awareness).alertness == heard


def test_a_sprint_buys_steps_with_fatigue_and_the_turns_attacks():
    world = fight("A" + "." * 20 + "B", A=RIFLE | {"stats": {"rifles": 5}})
    acts.perform(world, Special("sprint"))
    assert world.get(1, ActionPoints).points == 15
    assert not allowed(world, 1, Shoot(2))
    end_round(world)
    assert terms(world, Shoot(2))["fatigue"] == -1
    end_round(world)
    assert "fatigue" not in terms(world, Shoot(2))


def test_a_heavy_load_costs_action_points_unless_one_is_strong():
    burden = {"pack": {"metal_plate": 4}}
    assert [fight(LANE, A=burden | {"stats": {"strength": n}}).get(1, ActionPoints).points for n in (1, 4)] == [8, 10]
