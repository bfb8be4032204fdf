from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.combat.sampling import assert_matches_preview, count_attack
from tests.support import AUTO, BUCKSHOT, PISTOL, RIFLE, begin, fight, of_type, stage
from wildlands.core import odds
from wildlands.core.body import PARTS
from wildlands.core.check import Pool
from wildlands.sim import acts
from wildlands.sim.commands import Hurl, Shoot, Strike
from wildlands.sim.components import Actor, Awareness
from wildlands.sim.events import Attacked, Hurt
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks

SKILLED = {"stats": {"small_arms": 5, "agility": 4, "bladed": 6}}


def preview(world, command):
    return attacks.plan(world, 1, command).preview()


def lane(tiles, beside="."):
    return "A" + "." * (tiles - 2) + beside + "B"


def test_the_worked_example_of_a_shot():
    rifle = {"extends": "rifle", "accuracy": 2}
    world = fight(
        lane(18, '"'),
        {"weapon": {"fine": rifle}},
        A=RIFLE | {"weapon": "fine", "stats": {"rifles": 7}, "familiarity": 2},
        B={"stats": {"maneuvering": 8}, "stance": "crouched"},
    )
    seen = preview(world, Shoot(2))
    assert seen.pool_terms == {"Rifles": 7, "familiarity": 2, "weapon": 2, "ammunition": 3, "their Maneuvering": -4}
    assert seen.need_terms == {"range (18 tiles)": 4, "crouched": 1, "partial cover": 1}
    assert (seen.pool, seen.need, round(100 * seen.hit, 3)) == (10, 6, 49.546)


def test_a_bandit_with_rifles_3_drops_an_average_target_47_percent_of_the_time():
    assert round(100 * preview(fight(lane(8), A=RIFLE | {"stats": {"rifles": 3}}), Shoot(2)).put_down) == 47


@pytest.mark.parametrize(
    ("stance", "need", "passing"), [("standing", 3, 0.75), ("crouched", 4, 0.5), ("prone", 5, 0.5)]
)
def test_good_cover_raises_the_need_and_stops_a_share_of_what_passes(stance, need, passing):
    seen = preview(fight(lane(8, "="), A=RIFLE, B={"stance": stance}), Shoot(2))
    assert (seen.need, seen.hit) == (need, pytest.approx(passing * odds.success(Pool(4), need)))


def test_flanking_removes_cover():
    assert preview(fight("\n".join(["=B", *[".."] * 7, ".A"]), A=RIFLE), Shoot(2)).need == 1


@pytest.mark.parametrize(("tiles", "counts"), [(1, None), (4, 1), (5, 2)])
def test_lying_prone_counts_for_less_close_up(tiles, counts):
    world = fight(lane(tiles) if tiles > 1 else "AB", A=PISTOL, B={"stance": "prone"})
    assert preview(world, Shoot(2)).need_terms.get("prone") == counts


def test_called_shots():
    world = fight(lane(8), A=RIFLE)
    assert preview(world, Shoot(2, "left_leg")).need == 2
    head = preview(world, Shoot(2, "head", aim=1))
    assert (head.pool, head.need, head.hit) == (5, 3, pytest.approx(odds.success(Pool(5), 3) / 2))
    for command, reason in ((Shoot(2, "head"), "must be aimed"), (Shoot(2, aim=3), "at most")):
        with pytest.raises(Refused, match=reason):
            preview(world, command)


def test_the_unaware_neither_manoeuvre_nor_duck_nor_defend():
    world = fight("AB", A=RIFLE, B={"stats": {"maneuvering": 8, "counter": 8}})
    world.get(2, Awareness).alertness = "unaware"
    assert preview(world, Shoot(2, "head", aim=1)).hit == pytest.approx(odds.success(Pool(5), 6))
    assert preview(world, Strike(2)).hit == pytest.approx(0.5)


def test_at_arms_length_a_rifle_must_beat_their_counter_and_a_pistol_adds_it_to_the_need():
    guard = {"stats": {"counter": 3}}
    rifle, pistol = (preview(fight("AB", A=gun | SKILLED, B=guard), Shoot(2)) for gun in (RIFLE, PISTOL))
    assert rifle.hit == pytest.approx(odds.opposed(Pool(4), Pool(3)) * odds.success(Pool(8), 4))
    expected = sum(p * odds.success(Pool(7), min(10, 3 + k)) for k, p in enumerate(odds.successes(Pool(3))))
    assert pistol.hit == pytest.approx(expected)


def test_there_is_no_shot_past_five_quarters_of_maximum_range():
    assert preview(fight(lane(15), A=PISTOL), Shoot(2)).need == 6
    with pytest.raises(Refused, match="Out of range"):
        preview(fight(lane(16), A=PISTOL), Shoot(2))


@given(
    st.sampled_from([3, 5, 12, 24]),
    st.sampled_from('."='),
    st.sampled_from(["standing", "prone"]),
    st.sampled_from(PARTS),
)
def test_terms_add_up_and_chances_stay_in_order_at_every_extreme(tiles, beside, stance, part):
    world = fight(lane(tiles, beside), A=RIFLE, B={"stats": {"maneuvering": 10}, "armor": ["plate", "helm"]})
    world.get(2, Actor).stance = stance
    seen = preview(world, Shoot(2, part, aim=1))
    assert seen.pool == 1
    assert 1 <= seen.need <= 10
    assert 0 <= seen.penetrate <= seen.hit <= 1
    assert 0 <= seen.put_down <= seen.hit
    assert sum(seen.damage.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("drawing", "arms", "target", "command"),
    [
        (lane(12, "="), RIFLE | {"mastery": {"small_arms": 1}}, {"stance": "crouched", "armor": "plate"}, Shoot(2)),
        (lane(6), PISTOL, {"hp": {"head": 34}}, Shoot(2, "head", aim=2)),
        (lane(6), RIFLE, {"hp": {"torso": 12}}, Shoot(2, "left_hand")),
        (lane(9, "="), AUTO, {"armor": "plate"}, Shoot(2, mode="double")),
        (lane(9), AUTO | {"condition": 4}, {"armor": ["plate", "helm"]}, Shoot(2, aim=1, mode="burst")),
        (lane(13, "="), AUTO, {"hp": {"left_leg": 5}, "armor": "plate"}, Shoot(2, mode="auto")),
        (lane(4), BUCKSHOT, {"armor": "plate"}, Shoot(2)),
        ("AB", RIFLE, {"stats": {"counter": 2}}, Shoot(2)),
        ("AB", PISTOL, {"stats": {"counter": 4}, "armor": "plate"}, Shoot(2)),
        (lane(5), {"pack": {"throwing_knife": 1}}, {"armor": "plate"}, Hurl(2, 0)),
    ],
)
@pytest.mark.parametrize("trials", [600, pytest.param(2000, marks=pytest.mark.soak)])
def test_the_preview_matches_many_rolls_of_the_real_resolver(drawing, arms, target, command, trials):
    staged = stage(drawing, A=arms | SKILLED, B=target)
    seen = preview(begin(staged), command)
    tally = Counter()
    for seed in range(trials):
        world = begin(staged, seed)
        events = acts.perform(world, command)
        [attacked] = of_type(events, Attacked)
        hurts = of_type(events, Hurt)
        assert attacked.chance == pytest.approx(seen.hit)
        count_attack(tally, world, [attacked], hurts)
    assert_matches_preview(tally, trials, seen)


@pytest.mark.parametrize("arms", [RIFLE | {"condition": 3}, PISTOL, BUCKSHOT, {"weapon": "knife"}])
@pytest.mark.parametrize(("tiles", "beside", "cover"), [(1, "", 0), (3, '"', 1), (9, "=", 2), (14, ".", 0)])
def test_the_ais_estimates_are_the_previews_figures(arms, tiles, beside, cover):
    target = {"stance": "crouched", "armor": "plate", "ai": "dummy"}  # who makes no counter
    world = fight(lane(tiles, beside) if beside else "AB", A=arms | SKILLED, B=target)
    threat = world.rules.threat(world, 1, 2, "crouched")
    try:
        plan = attacks.plan(world, 1, world.rules.attacks(world, 1, 2)[0])
        expected = plan.preview().hit, plan.worth()
    except Refused:
        expected = 0, 0
    assert (threat.hit[cover, tiles], threat.worth[cover, tiles]) == pytest.approx(expected)
