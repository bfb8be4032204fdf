import pytest

from tests.support import RIFLE, Loaded, ai_turn, end_round, fight, of_type, stage, state
from wildlands.combat.explosives import go_off
from wildlands.content.kinds.gear import Supply
from wildlands.sim import acts
from wildlands.sim.commands import Shoot, Strike
from wildlands.sim.components import Awareness
from wildlands.sim.events import Shouted, Stirred
from wildlands.sim.systems import detection, dying

CALM = {"aware": False}
LOW = {"stance": "crouched", "stats": {"stealth": 3}}


def seen_by_b(extra=None, a=None, b=None, drawing="A........B"):
    world = stage(drawing, CALM | (extra or {}), A=LOW | (a or {}), B={"stats": {"vision": 5}} | (b or {})).set(0)
    return detection.notice_chance(world, 2, 1, (0, 0))


@pytest.mark.parametrize(
    "help",
    [
        {"b": {"facing": "north"}},
        {"extra": {"time": "dusk"}},
        {"extra": {"rain": True}},
        {"a": {"stance": "prone"}},
        {"a": {"armor": "moss_suit"}},
        {"drawing": 'A".......B'},
        {"drawing": "A..................B"},
    ],
    ids=str,
)
def test_what_helps_someone_to_go_unnoticed(help):
    assert seen_by_b(**help) < seen_by_b()


def test_behind_is_safer_than_beside_and_heavy_armour_clanks():
    assert seen_by_b(b={"facing": "east"}) < seen_by_b(b={"facing": "north"})
    assert seen_by_b(a={"armor": "viceron_cuirass"}) > seen_by_b()


def test_at_night_only_light_shows_someone_far_off():
    def sees(drawing, extra=None, **target):
        return detection.sees(fight(drawing, {"time": "night"} | (extra or {}), B=target), 1, 2)

    lane = "A..............B."
    assert not sees(lane)
    assert sees("A....B")
    assert sees(lane, pack={"lantern": 1})
    assert sees(lane[:-1] + "l", {"legend": {"l": "street_lamp"}})


def test_a_flare_shows_them_and_a_muzzle_flash_shows_you():
    world = fight("A..............B", {"time": "night"}, A=RIFLE, B={"edge": 9})
    go_off(world, 1, world.content[Supply]["flare"], (13, 0))
    assert detection.sees(world, 1, 2)
    assert not detection.sees(world, 2, 1)
    acts.perform(world, Shoot(2))
    assert detection.sees(world, 2, 1)


def test_a_sentry_shouts_on_their_own_turn_and_not_before():
    world = fight("A....B#..C", CALM)
    assert detection.sees(world, 2, 1)
    assert world.get(3, Awareness).alertness == "unaware"
    assert of_type(end_round(world), Shouted)
    assert world.get(3, Awareness).alertness == "alert"


def test_a_near_miss_makes_a_sentry_suspicious():
    world = stage("A........B", CALM, A=LOW).set(0)
    world.streams["senses"] = Loaded(*[False] * 3)
    detection.observe(world, 2, 1)
    world.run_systems()
    assert world.get(2, Awareness).alertness == "suspicious"


def test_a_knife_ends_a_sleeper_in_silence():
    sleeper = {"starts": "asleep", "stats": {"hearing": 10}}
    world = fight("AB.C", CALM, A={"weapon": "knife", "stats": {"bladed": 2}}, B=sleeper, C=sleeper)
    world.streams["combat"] = Loaded(9, 1)
    acts.perform(world, Strike(2))
    assert (state(world, 2), world.get(3, Awareness).alertness) == ("down", "asleep")


def test_a_shot_wakes_a_sleeper():
    world = fight("A..B.C", CALM, A=RIFLE, C={"starts": "asleep", "stats": {"hearing": 10}})
    assert Stirred(3, "waking") in acts.perform(world, Shoot(2))


def test_a_found_body_brings_its_finder_to_look():
    world = fight("A#B.......C", CALM)
    dying.die(world, 2)
    world.drain()
    assert Stirred(3, "body") in end_round(world)
    assert world.get(3, Awareness).alertness == "searching"
    ai_turn(world, 3)
    assert world.where(3)[0] <= 3


def test_a_patrol_keeps_to_its_round():
    world = fight("A#1.....B.....2", CALM, B={"patrol": "12"})
    stops = []
    for _ in range(10):
        ai_turn(world, 2)
        stops.append(world.where(2)[0])
    assert min(stops) <= 3
    assert max(stops) >= 13
    assert stops.index(min(stops)) < stops.index(max(stops))


def test_the_alert_move_before_the_surprised():
    ambush = stage("A....B", CALM, A={"stats": {"reaction": 10}}, B={"starts": "alert"})
    assert all(ambush.world(seed).clock.order == [2, 1] for seed in range(20))
