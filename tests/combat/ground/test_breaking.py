"""Shots and blows at tiles, cover that wears, thin walls, lamps, drums and doors."""

import pytest

from tests.support import (
    AUTO,
    PISTOL,
    RIFLE,
    ai_turn,
    begin,
    fight,
    of_type,
    stage,
    turn_of,
    within_sampling_error,
)
from wildlands.campaign.places import fixtures
from wildlands.combat.ground import breaking
from wildlands.core.grid.points import distance
from wildlands.sim import acts, snapshot
from wildlands.sim.commands import Bar, Shoot, ShootAt, Step, StrikeAt, Suppress
from wildlands.sim.components import Actor, Awareness
from wildlands.sim.events import Attacked, AttackedTile, Broke, Hurt, Stirred, WentOff, Wore
from wildlands.sim.obstacles import wear
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import alarm, lighting
from wildlands.sim.world import UNCHARTED

LEGEND = {"o": "fuel_drum", "l": "lamp_post", "w": "plank_wall", "k": "crate", "b": "barred_door", "x": "locked_door"}
YARD = {"legend": LEGEND}
QUIET = YARD | {"aware": False}
SURE_SHOT = RIFLE | {"stats": {"rifles": 10}}


def rows_of(world, command):
    return {row.label: row.value for row in acts.prepare(world, 1, command).outlook().rows}


def until_it_breaks(world, command):
    happened = []
    while not of_type(happened, Broke):
        turn_of(world, 1)
        happened += acts.perform(world, command)
    return happened


def test_a_crate_wears_in_stages_and_the_terrain_changes_only_when_it_gives_way():
    world = fight("A.....k.#B", YARD, A=SURE_SHOT)
    terrain = world.terrain
    for amount, expected in ((1, "chipped"), (4, "battered")):
        breaking.wear_down(world, (6, 0), amount, 1)
        assert world.drain() == [Wore((6, 0), "crate", expected)]
        assert world.terrain is terrain
    until_it_breaks(world, ShootAt((6, 0)))
    assert world.terrain.tile((6, 0)).id == "rubble"


def test_wear_and_bars_survive_a_save():
    world = fight("k.A+..B", YARD, A=RIFLE)
    breaking.wear_down(world, (0, 0), 3, 1)
    acts.perform(world, Bar((1, 0)))
    restored = snapshot.restore(world.content, world.rules, snapshot.take_snapshot(world))
    assert wear.left(restored, (0, 0)) == world.terrain.tile((0, 0)).durability - 3
    assert acts.tried(restored, 1, Step((1, 0)))


@pytest.mark.parametrize("mode", ["single", "burst", "auto"])
def test_the_previewed_chance_of_breaking_a_thing_is_the_rolled_one(mode):
    staged = stage("A................k#B", YARD, A=AUTO | {"stats": {"rifles": 4}})
    command = ShootAt((17, 0), mode=mode)
    broken = 0
    for seed in range(300):
        world = begin(staged, seed)
        if mode != "burst":
            breaking.wear_down(world, (17, 0), 5, 1)
        shown = rows_of(world, command)["Breaks"]
        broken += len(of_type(acts.perform(world, command), Broke))
    chance = int(shown.strip("%")) / 100
    assert 0.05 < chance < 0.98
    assert within_sampling_error(broken, 300, chance)


def test_shots_that_cover_stops_wear_it_and_no_others_do():
    staged = stage("A......=B", YARD, A=SURE_SHOT, B={"stance": "crouched"})
    results = set()
    for seed in range(30):
        world = begin(staged, seed)
        whole = wear.left(world, (7, 0))
        [attack] = of_type(acts.perform(world, Shoot(2)), Attacked)
        results.add(attack.result)
        assert (wear.left(world, (7, 0)) < whole) == (attack.result == "cover")
    assert {"cover", "hit"} <= results


def test_suppressing_fire_wears_cover_and_warns_of_a_drum():
    world = fight("A......=B.\n.........o", YARD, A=AUTO)
    whole = wear.left(world, (7, 0))
    assert rows_of(world, Suppress((8, 0)))["Breaks"] == "fuel drum"
    assert of_type(acts.perform(world, Suppress((8, 0))), WentOff)
    world = fight("A......=B.", YARD, A=AUTO)
    acts.perform(world, Suppress((8, 0)))
    assert wear.left(world, (7, 0)) < whole


def test_a_blind_shot_hits_through_planks_as_often_as_it_says_and_with_less_force():
    staged = stage("A..w..B", QUIET, A=RIFLE | {"stats": {"rifles": 4}})
    command = ShootAt((6, 0))
    world = begin(staged)
    chance = acts.prepare(world, 1, command).chance
    assert rows_of(world, command)["Arrives with"] == "PL 2, DL 3"
    wounds = [of_type(acts.perform(begin(staged, seed), command), Hurt) for seed in range(300)]
    assert within_sampling_error(len([each for each in wounds if each]), 300, chance)
    assert all(wound.damage % 3 == 0 for each in wounds for wound in each)


def test_the_preview_of_a_blind_shot_is_the_same_whoever_is_there():
    previews = []
    for drawing, hidden in (("A..w..B.", {"stance": "prone"}), ("A..w...B", {}), ("A..w.#.B", {})):
        world = begin(stage(drawing, QUIET, A=RIFLE, B=hidden), played=True)
        world.chart[:, 4:] = UNCHARTED
        act = acts.prepare(world, 1, ShootAt((6, 0)))
        previews.append((act.chance, act.outlook()))
    assert previews[0] == previews[1] == previews[2]


def test_a_thick_wall_that_was_never_seen_still_stops_the_bullet():
    staged = stage("A..w.#B", QUIET, A=SURE_SHOT)
    for seed in range(10):
        world = begin(staged, seed, played=True)
        world.chart[:, 4:] = UNCHARTED
        assert not of_type(acts.perform(world, ShootAt((6, 0))), Hurt)


@pytest.mark.parametrize(
    ("drawing", "gun", "reason"), [("A..#..B", RIFLE, "would stop any bullet"), ("A..ww.B", PISTOL, "takes PL 6")]
)
def test_a_shot_that_is_known_to_be_stopped_is_refused(drawing, gun, reason):
    with pytest.raises(Refused, match=reason):
        acts.prepare(fight(drawing, QUIET, A=gun), 1, ShootAt((6, 0)))


def test_a_lamp_that_is_shot_goes_out_and_a_guard_who_sees_it_comes_to_look():
    drawing = "A" + "." * 15 + "l" + "." * 20 + "B"
    world = fight(drawing, QUIET | {"time": "night"}, A=SURE_SHOT)
    assert lighting.light_on(world, 1, (15, 0)) == lighting.LIT
    happened = until_it_breaks(world, ShootAt((16, 0)))
    assert lighting.light_on(world, 1, (15, 0)) == lighting.DARK
    assert Stirred(2, "darkness") in happened
    assert world.get(2, Awareness).lead == (16, 0)


def test_a_long_row_of_drums_goes_off_once_each_as_the_preview_says():
    world = fight("A......" + "o." * 8 + "B", YARD, A=SURE_SHOT)
    terrain = world.terrain
    assert rows_of(world, ShootAt((7, 0)))["Blasts in a chain"] == "8"
    assert world.terrain is terrain
    happened = until_it_breaks(world, ShootAt((7, 0)))
    assert [blast.point for blast in of_type(happened, WentOff)] == [(7 + 2 * number, 0) for number in range(8)]
    assert {wound.actor for wound in of_type(happened, Hurt)} == {2}


def test_a_tile_whose_wreck_bursts_too_does_not_go_on_for_ever():
    phoenix = {"extends": "fuel_drum", "wreck": "phoenix"}
    world = fight("A......o#B", {"legend": {"o": "phoenix"}, "tile": {"phoenix": phoenix}}, A=SURE_SHOT)
    assert 1 < len(of_type(until_it_breaks(world, ShootAt((7, 0))), WentOff)) < 10


def test_a_bar_is_lifted_only_from_its_own_side():
    world = fight("..#..\n.A+B.\n..#..", QUIET)
    acts.perform(world, Bar((1, 0)))
    turn_of(world, 2)
    with pytest.raises(Refused, match="barred from the other side"):
        acts.prepare(world, 2, Step((-1, 0)))
    turn_of(world, 1)
    acts.perform(world, Step((1, 0)))
    assert world.terrain.tile((2, 1)).id == "open_door"


def test_a_kick_works_as_often_as_it_says_and_floors_whoever_is_behind_the_door():
    staged = stage("AbB", QUIET, A={"stats": {"strength": 4}})
    chance = acts.prepare(begin(staged), 1, StrikeAt((1, 0))).chance
    worlds = [begin(staged, seed) for seed in range(200)]
    burst_in = [world for world in worlds if of_type(acts.perform(world, StrikeAt((1, 0))), Broke)]
    assert 0.1 < chance < 0.9
    assert within_sampling_error(len(burst_in), 200, chance)
    assert all(world.get(2, Actor).stance == "prone" for world in burst_in)


def test_the_locked_door_of_a_story_is_not_to_be_kicked_or_shot_through():
    world = fight("Ax.B", QUIET, A=RIFLE)
    fixtures.place(world, "severim_door", (1, 0))
    for command in (StrikeAt((1, 0)), ShootAt((1, 0)), ShootAt((3, 0))):
        assert acts.tried(world, 1, command) is None


def test_the_ai_shoots_the_drum_beside_an_enemy_in_cover_but_not_one_beside_a_friend():
    gunman = RIFLE | {"stats": {"rifles": 4}}
    drawing = "A.~.......=B\n..~........o"
    world = fight(drawing, YARD, A=gunman, B={"stance": "crouched"})
    assert (11, 1) in [shot.point for shot in of_type(ai_turn(world), AttackedTile)]
    world = fight(drawing + "\n..~.......CD", YARD, A=gunman, C={"side": "blue"}, D={"side": "blue"})
    assert not of_type(ai_turn(world), AttackedTile)


def test_the_ai_fires_through_planks_at_a_sound_and_never_at_someone_unheard():
    world = fight("A.w.B", QUIET, A=SURE_SHOT)
    assert not of_type(ai_turn(world), AttackedTile)
    alarm.suspect(world, 1, 2, (4, 0))
    assert of_type(ai_turn(world), AttackedTile)[0].point == (4, 0)


def test_the_ai_shoots_away_the_cover_of_someone_who_will_not_move():
    tough = {"stance": "crouched", "armor": "plate", "hp": {"torso": 200, "head": 200}}
    world = fight("A=.........kB", YARD, A=RIFLE | {"stats": {"rifles": 3}, "magazines": 3}, B=tough)
    turns = [ai_turn(world) for _ in range(10)]
    assert not of_type(turns[0], AttackedTile)
    assert any(of_type(turn, AttackedTile) for turn in turns)
    assert world.terrain.tile((11, 0)).id == "rubble"


@pytest.mark.parametrize("seed", range(4))
def test_the_ai_breaks_down_a_barred_door(seed):
    world = fight("...#.....\n.A.b...B.\n...#.....", YARD, seed=seed)
    for _ in range(8):
        alarm.suspect(world, 1, 2, (7, 1))
        ai_turn(world)
    assert world.terrain.tile((3, 1)).id == "broken_door"


@pytest.mark.parametrize("seed", range(4))
def test_the_ai_leaves_cover_beside_a_drum_that_a_gunman_can_see(seed):
    rows = [".....o..........", "....A=.........B", *["." * 16] * 3, ".....=.........."]
    sturdy = RIFLE | {"hp": {"torso": 200, "head": 200}}
    world = fight("\n".join(rows), YARD, seed=seed, A=sturdy, B=sturdy)
    ai_turn(world)
    assert distance(world.where(1), (5, 0)) > 2


def test_a_ruleset_that_cannot_break_a_drum_is_warned_of_it():
    warnings = stage("A.o.B\n.....", YARD | {"rules": "twod6"}).warnings
    assert any("nobody can break fuel_drum" in str(warning) for warning in warnings)


@pytest.mark.parametrize("way", ["....", "..w."])
def test_low_cover_counts_against_a_blind_shot(way):
    worlds = [fight(f"A{way}{last}.#B", QUIET, A=RIFLE) for last in ".="]
    in_the_open, covered = (acts.prepare(world, 1, ShootAt((6, 0))).chance for world in worlds)
    assert covered < in_the_open / 2
