"""Fire: where it goes, what it does, and that its warnings are true."""

import numpy as np
import pytest

from tests.support import begin, end_round, fight, of_type, stage, state, within_sampling_error
from wildlands.combat.character.components import Body
from wildlands.combat.effects import resolution, statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.explosives import go_off
from wildlands.combat.ground import hazards
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.masks import mask_of
from wildlands.core.grid.points import points_of
from wildlands.sim import acts
from wildlands.sim.commands import Step, Throw, UseAbility
from wildlands.sim.components import Cloud, Fire, Morale
from wildlands.sim.elements import clouds, fire
from wildlands.sim.events import WentOff
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import detection, lighting

LEGEND = {"|": "cane", "*": "burning_cane", "o": "oil", "m": "mud", "d": "fuel_drum", "v": "gas_vent", "p": "puffballs"}
FIELD = "A#|||||||||#B\n##|||||||||##\n##||||*||||##\n##|||||||||##\n##|||||||||##"
EAST_WIND = {"to": "east", "strong": True}
TOUGH = {"hp": {"torso": 200, "head": 200}}


def ground(**more):
    return {"legend": LEGEND} | more


def burning(world):
    flames = fire.flames(world)
    return set(points_of(flames.burning)) if flames else set()


def light(world, *points):
    fire.light(world, mask_of(points, world.terrain.kinds.shape), bare_rounds=2, by=1)


def has(world, person, status):
    return statuses.find(world, person, status) is not None


@pytest.mark.parametrize("weather", [{}, {"wind": {"to": "north-west"}}, {"wind": EAST_WIND}])
def test_fire_takes_only_marked_tiles_and_at_the_chance_shown(weather):
    staged = stage(FIELD, ground(**weather))
    shown = fire.flames(begin(staged)).chances
    trials = 300
    caught = np.zeros(shown.shape)
    for seed in range(trials):
        world = begin(staged, seed)
        end_round(world)
        caught += fire.flames(world).burning
    caught[2, 6] = 0  # where it began
    assert shown.any()
    for count, chance in zip(caught.flat, shown.flat, strict=True):
        assert within_sampling_error(count, trials, chance)


def test_a_strong_wind_drives_it_and_it_burns_out_to_ash():
    world = fight(FIELD, ground(wind=EAST_WIND))
    for _ in range(15):
        end_round(world)
    assert not world.each(Fire)
    assert {world.terrain.tile((x, 2)).id for x in range(6, 11)} == {"ash"}
    assert {world.terrain.tile((x, 2)).id for x in range(2, 6)} == {"cane"}


@pytest.mark.parametrize(
    ("tile", "rain", "spreads"),
    [("|", False, True), ("|", True, False), ("o", True, True), ("m", False, False), ("~", False, False)],
)
def test_rain_mud_and_water_stop_it_but_oil_burns_in_the_rain(tile, rain, spreads):
    world = fight(f"A#*{tile}#B", ground(rain=rain))
    assert fire.flames(world).threatened[0, 3] == spreads


def test_a_fire_bottle_burns_on_dry_ground_only_and_its_preview_names_who_is_caught():
    world = fight("A.....mB~", ground(), A={"pack": {"fire_bottle": 1}}, B={"name": "Ben"})
    rows = acts.prepare(world, 1, Throw(0, (7, 0))).outlook().rows
    assert [row.value for row in rows if row.label == "Ben"] == ["2 harm; Burning for 3 rounds"]
    go_off(world, 1, world.content[Supply]["fire_bottle"], (7, 0))
    assert burning(world) == {(7, 0)}
    assert has(world, 2, "burning")


def test_a_flame_that_fails_its_chance_burns_nobody():
    staged = stage("A..B")
    outcomes = set()
    for seed in range(30):
        world = begin(staged, seed)
        resolution.apply(Occasion.on(world, "spark", 1, 2), [Effect(ignite=True, chance=0.5)])
        outcomes.add((bool(burning(world)), has(world, 2, "burning")))
    assert outcomes == {(True, True), (False, False)}


def test_stepping_into_flames_sets_you_alight_and_rolling_ends_it():
    world = fight("A*..#B", ground())
    before = sum(world.get(1, Body).hp)
    acts.perform(world, Step((1, 0)))
    assert sum(world.get(1, Body).hp) == before - 2
    acts.perform(world, Step((1, 0)))
    assert has(world, 1, "burning")
    acts.perform(world, UseAbility("drop_and_roll"))
    assert not has(world, 1, "burning")


def test_dousing_puts_out_the_ground_and_the_people():
    world = fight("A*..#B", ground())
    acts.perform(world, Step((1, 0)))
    resolution.apply(Occasion.on(world, "water", 1, 1), [Effect(douse=True)])
    assert not burning(world)
    assert not has(world, 1, "burning")
    assert world.terrain.tile((1, 0)).catches


def test_flames_give_light_that_walls_stop():
    world = fight("A.#*....B", ground(time="night"))
    assert [lighting.light_on(world, 1, (x, 0)) == lighting.LIT for x in (1, 6, 7)] == [False, True, False]


def test_fire_breaks_a_beast_and_not_a_man():
    world = fight("A#B.o.C", ground(), B={"template": "wild_dog"})
    light(world, (4, 0))
    end_round(world)
    end_round(world)
    assert world.get(2, Morale).broken
    assert not world.get(3, Morale).stress


def test_a_burning_drum_is_marked_and_then_explodes():
    world = fight("A....d....B", ground())
    light(world, (5, 0))
    assert hazards.known_to(world, 1).at((3, 0)).name == "the blast of the fuel drum"
    assert [event.item for event in of_type(end_round(world), WentOff)] == ["fuel drum"]


def test_a_grenade_sets_off_a_drum():
    world = fight("A........d....B", ground(), A={"pack": {"frag_grenade": 1}, "stats": {"grenades": 10}})
    go_off(world, 1, world.content[Supply]["frag_grenade"], (8, 0))
    assert "fuel drum" in [event.item for event in of_type(acts.perform(world, Step((1, 0))), WentOff)]


def test_a_save_in_the_middle_of_a_fire_changes_nothing():
    world = fight(FIELD, ground(wind={"to": "south"}))
    end_round(world)
    end_round(world)
    copy = restore(world.content, world.rules, take_snapshot(world))
    for _ in range(3):
        end_round(world)
        end_round(copy)
    assert (world.terrain.kinds == world.terrain.palette.index["ash"]).any()
    assert take_snapshot(copy) == take_snapshot(world)


def test_smoke_that_was_stored_with_no_kind_is_smoke():
    world = fight("A.....B")
    snapshot = take_snapshot(world)
    snapshot.entities[9] = {"Cloud": {"points": [[3, 0]], "rounds": 2}}
    assert not restore(world.content, world.rules, snapshot).terrain.sight.sees((0, 0), (6, 0))


def test_a_cloud_drifts_stops_at_a_wall_and_is_gone_after_its_rounds():
    world = fight("A....#B", ground(wind=EAST_WIND))
    clouds.release(world, "smoke", [(2, 0)], rounds=3)
    places = []
    for _ in range(4):
        end_round(world)
        places.append([cloud.points for _, cloud in world.each(Cloud)])
    assert places == [[[(3, 0)]], [[(4, 0)]], [[(4, 0)]], []]


def test_a_cloud_loses_its_rim_for_its_last_round():
    world = fight("A......\n" + ".......\n" * 5 + "......B")
    clouds.release(world, "smoke", [(x, y) for x in (2, 3, 4) for y in (2, 3, 4)], rounds=1)
    end_round(world)
    assert world.terrain.smoke == {(3, 3)}


@pytest.mark.parametrize(("gear", "chokes"), [({}, True), ({"armor": "gas_mask"}, False)])
def test_a_mask_keeps_gas_out_and_takes_it_off_the_map_of_hazards(gear, chokes):
    world = fight("A.......B", B=gear)
    go_off(world, 1, world.content[Supply]["gas_grenade"], (8, 0))
    assert has(world, 2, "choking") == chokes
    assert bool(hazards.known_to(world, 2)) == chokes
    assert detection.sees(world, 1, 2)


def test_a_tile_gives_off_its_cloud_from_the_start():
    world = fight("A..p..B", ground())
    assert points_of(clouds.cover(world)["spores"]) == [(2, 0), (3, 0), (4, 0)]


def test_a_flame_explodes_the_whole_patch_of_marsh_gas_and_no_other():
    thrower = {"pack": {"fire_bottle": 1}}
    world = fight("A....vvvB....v", ground(), A=thrower, B=TOUGH)
    go_off(world, 1, world.content[Supply]["fire_bottle"], (4, 0))
    [_, blast] = of_type(acts.perform(world, Step((1, 0))), WentOff)
    assert blast.area == tuple((x, 0) for x in range(4, 9))
    assert sum(world.get(2, Body).hp) < sum(world.get(2, Body).most)
    assert points_of(clouds.cover(world)["marsh_gas"]) == [(12, 0), (13, 0)]


def test_gas_that_the_fire_may_reach_is_marked_as_a_blast():
    world = fight("A.*|.vv....B", ground())
    assert hazards.known_to(world, 1).at((7, 0)).name == "the blast of the marsh gas"


def test_someone_left_lying_in_flames_dies_of_it():
    world = fight("A#B", ground(), B={"hp": {"torso": 3}})
    fire.light(world, mask_of([(2, 0)], (1, 3)), bare_rounds=9, by=1)
    for _ in range(8):
        end_round(world)
    assert state(world, 2) == "dead"
