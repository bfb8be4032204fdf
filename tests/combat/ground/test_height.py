"""Ladders, drops, vaults, shoves and deep water, for the player and for the AI."""

import numpy as np
import pytest

from tests.support import (
    PISTOL,
    RIFLE,
    ai_turn,
    allowed,
    fight,
    of_type,
    scenario,
    slot,
    stage,
    turn_of,
    within_sampling_error,
)
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.ground import footing
from wildlands.content.effects.statuses import Status
from wildlands.core.body import TORSO
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import points_of
from wildlands.game.view.field import View
from wildlands.sim import acts, danger, events
from wildlands.sim.commands import Drop, Shoot, Step, Strike, Take, UseAbility
from wildlands.sim.components import ActionPoints, Actor, Kit
from wildlands.sim.rows import percent
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks, gear, movement, reactions
from wildlands.ui import confirmations, tips

EAST, WEST, SOUTH_EAST = (1, 0), (-1, 0), (1, 1)
LEGEND = {"^": "roof", "<": "ladder", "w": "deep_pool", "x": "spikes", "*": "burning_cane"}
SPIKES = {"name": "spikes", "glyphs": ["xx"], "fg": "#ffffff", "bg": "#000000", "on_step": [{"harm": 25}]}
GROUND = {"legend": LEGEND, "tile": {"spikes": SPIKES}}
POST = {"ai": "dummy"}


def on(**tiles):
    """The same ground, with these tiles under the actors."""
    return GROUND | {"legend": LEGEND | tiles}


def spent_on(world, command):
    before = world.get(1, ActionPoints).points
    acts.perform(world, command)
    return before - world.get(1, ActionPoints).points


def test_a_roof_is_entered_only_from_a_ladder():
    world = fight("^A<^.....B", on(A="ground"))
    with pytest.raises(Refused, match="too high"):
        acts.perform(world, Step(WEST))
    assert spent_on(world, Step(EAST)) == 3
    assert spent_on(world, Step(EAST)) == 1
    assert world.where(1) == (3, 0)


def test_someone_drawn_on_the_corner_of_a_tower_stands_on_it_and_someone_in_an_alley_does_not():
    world = fight(".....^.^\n.A^<.^B^\n.^^..^.^\n........", GROUND)
    assert world.terrain.tile(world.where(1)).id == "roof"
    assert world.terrain.tile(world.where(2)).id == "ground"


def test_a_roof_hides_the_ground_behind_it_only_from_the_ground():
    sight = fight("A.^^^..B", GROUND).terrain.sight
    assert not sight.sees((0, 0), (7, 0))
    assert sight.sees((2, 0), (7, 0))
    assert sight.sees((7, 0), (2, 0))


def test_high_ground_sees_over_low_cover_and_is_a_named_term():
    above = fight("A.......=B", on(A="roof"), A=RIFLE, B=RIFLE)
    level = fight("A.......=B", GROUND, A=RIFLE, B=RIFLE)
    assert level.terrain.cover((9, 0), (0, 0)) == GOOD
    preview = attacks.plan(above, 1, Shoot(2)).preview()
    assert preview.pool_terms["high ground"] == 2
    assert "good cover" not in preview.need_terms
    assert "high ground" not in attacks.plan(above, 2, Shoot(1)).preview().pool_terms


@pytest.mark.parametrize("enemy_tile", ["roof", "ground"])
def test_the_overlays_agree_with_the_real_shot_on_every_tile(enemy_tile):
    drawing = "A.<^^.=..w..\n..^^^..=.w.B\n...^^....w.."
    game = scenario(stage(drawing, on(B=enemy_tile), A=RIFLE, B=RIFLE))
    world = game.world
    points = [point for point in points_of(world.terrain.passable) if point != world.where(2)]
    shown = danger.standing(world, 1, 2, *np.array(points, dtype=np.int32).T)
    for point, chance in zip(points, shown, strict=True):
        in_sight = world.terrain.sight.sees(point, world.where(2))
        assert chance == pytest.approx(reactions.snap(world, 2, 1, point).chance() if in_sight else 0)
        game.known.add(2)  # as if a friend had them in view
        promised = View(game).positions.chance_from(point, 2)
        landing = 0.5 if View(game).tactics.is_run(point) else 1
        world.move(1, point)
        own_shot = reactions.snap(world, 1, 2, world.where(2)) if in_sight else None
        assert promised == pytest.approx(landing * own_shot.chance() if own_shot else 0)


def test_blows_cross_between_levels_only_at_a_ladder():
    across_a_ledge = fight(".AB^", on(A="ground", B="roof"))
    assert not allowed(across_a_ledge, 1, Strike(2))
    assert not allowed(across_a_ledge, 1, UseAbility("shove", (2, 0)))
    assert not movement.holders(across_a_ledge, 1, (1, 0), (0, 0))
    assert allowed(fight(".AB^", on(A="ladder", B="roof")), 1, Strike(2))


def test_a_drop_is_asked_about_with_its_cost_and_the_odds_that_are_rolled():
    staged = stage("A.....B", on(A="roof"), B=POST)
    question = confirmations.warning_for(View(scenario(staged)), Step(EAST))
    assert question.startswith("A drop, 3 AP: ")
    shown = int(question.split(": ")[1].split("%")[0]) / 100
    hurt = 0
    for seed in range(400):
        world = scenario(staged, seed).world
        assert spent_on(world, Step(EAST)) == 3
        body = world.get(1, Body)
        hurt += body.hp[TORSO] == body.most[TORSO] - 5
    assert 0 < shown < 1
    assert within_sampling_error(hurt, 400, shown)


def test_a_route_takes_a_near_ladder_and_warns_of_a_drop_where_there_is_none():
    with_ladder = View(scenario(stage("A^...B\n<.....", on(A="roof"), B=POST))).tactics.route((3, 0))
    assert with_ladder.legs[0].point == (0, 1)
    assert not with_ladder.drops
    without = View(scenario(stage("A^...B", on(A="roof"), B=POST))).tactics.route((3, 0))
    assert [leg.spent for leg in without.legs] == [1, 4, 5]
    assert [leg.risk is not None for leg in without.legs] == [True, True, False]
    assert len(without.drops) == 1


def test_bumping_a_low_wall_vaults_it_for_what_the_route_says():
    game = scenario(stage("A=....B\n.=.....", GROUND, B=POST))
    [leg] = View(game).tactics.route((2, 0)).legs
    assert not allowed(game.world, 1, Step(SOUTH_EAST))
    assert spent_on(game.world, Step(EAST)) == leg.spent == 3
    assert game.world.where(1) == (2, 0)


@pytest.mark.parametrize("drawing", ["A==..B", "A=B", "A=^..B", "B.A="])
def test_a_vault_needs_free_ground_on_the_same_level_behind_the_wall(drawing):
    assert not allowed(fight(drawing, GROUND), 1, Step(EAST))


@pytest.mark.parametrize(
    ("drawing", "under"),
    [
        ("A..=..B", {}),
        ("A..B^\n...^^\n...<.", {"B": "roof"}),
        ("A^..B", {"A": "roof"}),
        ("A.ww.B", {}),
    ],
)
def test_a_brawler_vaults_climbs_drops_or_swims_to_reach_an_enemy(drawing, under):
    world = fight(drawing, on(**under), B=POST)
    happened = [event for _ in range(3) for event in ai_turn(world)]
    assert of_type(happened, events.Attacked)


def test_a_rifleman_climbs_to_shoot_over_a_wall():
    drawing = "###############\n#^<A.......=B.#\n###############"
    world = fight(drawing, GROUND, A=RIFLE | {"ai": "marksman"}, B=RIFLE | {"stance": "crouched"})
    ai_turn(world)
    assert world.where(1) == (1, 1)


def test_a_shove_off_a_ledge_lands_as_often_as_shown_and_does_what_is_shown():
    staged = stage("AB...", on(A="roof", B="roof"))
    shove = UseAbility("shove", (1, 0))
    act = acts.prepare(scenario(staged).world, 1, shove)
    [row] = act.outlook().rows
    assert row.value == f"pushed 1 tile, off the ledge onto ground, for 10 harm {percent(act.chance)}"
    fell = 0
    for seed in range(300):
        world = scenario(staged, seed).world
        acts.perform(world, shove)
        if world.where(2) == (2, 0):
            fell += 1
            assert world.get(2, Body).hp[TORSO] == world.get(2, Body).most[TORSO] - 10
            assert world.get(2, Actor).stance == "prone"
    assert within_sampling_error(fell, 300, act.chance)


def test_a_shove_into_fire_says_so():
    [row] = acts.prepare(fight("AB*", GROUND), 1, UseAbility("shove", (1, 0))).outlook().rows
    assert row.value.startswith("pushed 1 tile, into the flames")


def test_nobody_is_shoved_up_a_ledge():
    world = fight("AB^", on(B="ground"))
    [row] = acts.prepare(world, 1, UseAbility("shove", (1, 0))).outlook().rows
    assert row.value.startswith("no room")


@pytest.mark.parametrize(
    ("drawing", "under", "shoves"),
    [
        ("AB.", {"A": "roof", "B": "roof"}, True),
        ("ABx", {}, True),
        ("ABw", {}, True),
        ("AB*", {}, True),
        ("AB.", {}, False),
    ],
)
def test_the_ai_shoves_only_where_the_landing_does_harm(drawing, under, shoves):
    world = fight(drawing, on(**under), A={"stats": {"strength": 6}}, B=RIFLE)
    assert bool(of_type(ai_turn(world), events.UsedAbility)) == shoves


def test_only_a_sidearm_fires_from_deep_water():
    assert not allowed(fight("A......B", on(A="deep_pool"), A=RIFLE), 1, Shoot(2))
    assert allowed(fight("A......B", on(A="deep_pool"), A=PISTOL), 1, Shoot(2))


def test_a_rifleman_swims_ashore_to_fire():
    world = fight("wAw......B", on(A="deep_pool"), A=RIFLE, B=POST)
    assert of_type(ai_turn(world), events.Attacked)


@pytest.mark.parametrize("water", "w~")
def test_water_ends_what_it_cures_and_keeps_it_off(water):
    extra = GROUND | {"status": {"alight": {"name": "Alight", "cured_by": "water"}}}
    world = fight(f"A{water}....B", extra)
    alight = world.content[Status]["alight"]
    statuses.give(world, 1, alight, rounds=None)
    acts.perform(world, Step(EAST))
    assert not statuses.of(world, 1)
    assert not statuses.can_take(world, 1, alight)


def test_armour_tires_a_swimmer():
    for armor, tires in (([], False), (["metal_plate"], True)):
        world = fight("Aw....B", GROUND, A={"armor": armor})
        acts.perform(world, Step(EAST))
        assert world.get(1, Body).strain == footing.swim_strain(world, 1)
        assert bool(world.get(1, Body).strain) == tires


def test_what_is_dropped_in_deep_water_can_be_taken_back():
    world = fight("A.....B", on(A="deep_pool"), A=PISTOL, B=POST)
    acts.perform(world, Drop(slot(world, 1, "pistol")))
    acts.perform(world, Step(EAST))
    turn_of(world, 1)
    [heap] = gear.within_reach(world, 1)
    acts.perform(world, Take(heap, 0))
    assert "pistol" in [item.id for item in world.get(1, Kit).items]


@pytest.mark.parametrize(
    ("drawing", "under", "tip"),
    [("ABw", {}, "shove"), ("A...B", {"B": "roof"}, "high"), ("A...B", {"A": "deep_pool"}, "swimming")],
)
def test_a_tip_is_given_only_on_the_ground_that_it_is_about(drawing, under, tip):
    all_others = set(tips.texts()) - {tip}
    assert tips.due(View(scenario(stage(drawing, on(**under)))), all_others) == tip
    assert tips.due(View(scenario(stage("AB...", GROUND))), all_others) is None
