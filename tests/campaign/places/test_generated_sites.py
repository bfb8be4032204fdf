"""Sites that are generated around their drawn hearts."""

from contextlib import suppress

import pytest

from tests.story import begin_run, do, give, modded, speak, who
from tools import exploring
from tools.sites import faults
from wildlands.campaign.generated import anchors, back_ways, stairs
from wildlands.campaign.orders import Enter, Leave
from wildlands.campaign.places import building
from wildlands.campaign.story import effects, reputation
from wildlands.campaign.travel import arrival
from wildlands.content.checks import hearts
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import StoryEffects
from wildlands.core.grid.points import distance, neighbours, points_of
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.lab.bot import batch
from wildlands.lab.bot.planning.leads import Lead
from wildlands.lab.bot.seat import Interrupted
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor, DoorBar
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import take_snapshot
from wildlands.sim.systems import detection, rounds
from wildlands.worldgen import sites
from wildlands.worldgen.steps.watching import watched

PIT = """
[site.pit]
name = "The pit"
description = "A test."
map = "pit"
near = "bleen"
known = true
anchors = { desk = [3, 2], porch = [9, 2] }
[site.pit.generated]
generator = "tin_mine"
garrison = "bandits"
floors = 2
heart = [0, 0, 6, 4]
objective = "desk"
outside = { porch = "arrival" }
[map.pit]
rows = '''
#######......
#.....#......
#.....+.....@
#.....#......
#######......
'''
[template.porter]
name = "Porter"
proper = true
side = "saberions"
ai = "keeper"
[cast.porter]
who = "porter"
place = "pit"
at = "porch"
[template.latecomer]
extends = "porter"
when = { flag = "late" }
[cast.latecomer]
who = "latecomer"
place = "pit"
at = [1, 1]
[zone.office]
name = "the office"
place = "pit"
around = "desk"
radius = 1
"""
GENERATED = [site.id for site in modded("")[Site].values() if site.generated]


def in_the_pit(where=None, seed=1):
    game = begin_run(PIT, seed=seed)
    arrival.go(game.journey, "pit", where)
    rounds.start(game.world)
    return game


def empty_the_floor(game):
    for enemy in game.world.enemies_of(game.journey.hero):
        game.world.remove(enemy)
    game.journey.process_events([])


def take_the_stairs(game):
    game.world.move(game.journey.hero, stairs.on_this_floor(game.journey)[0].at)
    return do(game, Enter())


@pytest.mark.parametrize("id", GENERATED)
def test_a_shipped_site_has_all_that_its_story_needs_under_guard(id):
    content = modded("")
    assert [fault for fault in faults(content, content[Site][id], 0) if not fault.startswith("note:")] == []


@pytest.mark.soak
@pytest.mark.parametrize("id", GENERATED)
def test_a_shipped_site_is_sound_on_many_seeds(id):
    content = modded("")
    found = [fault for seed in range(1, 21) for fault in faults(content, content[Site][id], seed)]
    assert [fault for fault in found if not fault.startswith("note:")] == []


@pytest.mark.parametrize(("id", "seed"), [("leak_camp", 5), ("vote_depot", 0), ("collar_post_wrench", 0)])
def test_nobody_walks_up_to_an_objective_unnoticed_by_night(id, seed):
    assert exploring.trial(modded(""), id, seed, night=True)[1] == "noticed"


@pytest.mark.soak
@pytest.mark.parametrize("id", exploring.guarded_places(modded("")))
def test_exploring_never_reaches_a_guarded_objective_unchallenged(id):
    for seed in range(100, 110):
        for night in (False, True):
            endings = exploring.trial(modded(""), id, seed, night=night)
            assert {"unchallenged", "went nowhere"}.isdisjoint(endings), (seed, night)


def test_exploring_goes_round_a_door_that_is_barred_against_it():
    game = exploring.enter(modded(""), "wrench_blind_lane", 105, night=True)
    assert game.world.each(DoorBar)
    assert exploring.explore(game) in ("noticed", "saw a guard")


def test_exploring_passes_by_a_cache_that_is_seen_behind_a_barred_door():
    game = exploring.enter(modded(""), "shophouse_street", 308, night=False)
    assert game.world.each(DoorBar)
    assert exploring.explore(game) in ("noticed", "saw a guard")


@pytest.mark.soak
def test_at_least_40_sites_differ_in_layout_and_garrison_between_seeds():
    content = modded("")
    varied = []
    for id in GENERATED:
        site = content[Site][id]
        places = [sites.place_of(site, site.generated, seed) for seed in range(5)]
        floors = [sites.generate_site(content, site, site.generated, place, 1) for place in places]
        layouts = {floor.blueprint.kinds.tobytes() for floor in floors}
        garrisons = {tuple(floor.guards) for floor in floors}
        if len(layouts) == len(garrisons) == len(floors):
            varied.append(id)
    assert len(varied) >= 40


def test_a_site_differs_by_seed_and_keeps_its_heart():
    games = [begin_run(at="leak_camp", seed=seed) for seed in (1, 2)]
    assert len({game.world.terrain.kinds.tobytes() for game in games}) == 2
    for game in games:
        box, som = (game.world.where(who(game, id)) for id in ("leak_box", "leak_som"))
        assert (som[0] - box[0], som[1] - box[1]) == (0, 6)
        assert who(game, "leak_sentry")


def test_a_site_that_was_entered_as_drawn_stays_so():
    game = begin_run()
    run = game.journey
    drawn = building.build_place(run, "leak_camp")
    run.campaign.places.stored["leak_camp"] = take_snapshot(drawn)
    arrival.go(run, "leak_camp", None)
    assert run.campaign.generated is None
    assert (run.world.terrain.kinds == drawn.terrain.kinds).all()


def test_anchors_lead_to_their_floors_and_carry_casts_and_zones():
    game = in_the_pit()
    run = game.journey
    assert distance(game.world.where(who(game, "porter")), game.world.where(run.hero)) < 8
    assert reputation.zones(run) == []
    arrival.go(run, "pit", "desk")
    x, y = run.campaign.floor_notes.objective
    assert run.campaign.location.floor == 2
    assert distance(game.world.where(run.hero), (x, y)) <= 1
    assert [zone.area for zone in reputation.zones(run)] == [(x - 1, y - 1, x + 1, y + 1)]
    assert not who(game, "latecomer")
    effects.apply(run, StoryEffects(recast=True, set=("late",)), "a test")
    assert game.world.where(who(game, "latecomer")) == (x - 2, y - 1)


def test_stairs_lead_both_ways_and_a_site_is_cleared_floor_by_floor():
    game = in_the_pit()
    run = game.journey
    with pytest.raises(Refused, match="stairs"):
        do(game, Enter())
    empty_the_floor(game)
    head = stairs.on_this_floor(run)[0].at
    take_the_stairs(game)
    assert run.campaign.floor_id == "pit floor 2"
    assert run.campaign.places.cleared == []
    empty_the_floor(game)
    assert run.campaign.places.cleared == ["pit"]
    savefile.rehearse(game)
    game = savefile.decode(game.world.content, savefile.encode(game))
    take_the_stairs(game)
    assert game.world.where(game.journey.hero) == head
    do(game, Leave())
    assert set(game.journey.campaign.places.stored) >= {"pit", "pit floor 2"}


def test_an_enemy_on_the_partys_heels_follows_it():
    game = in_the_pit()
    run = game.journey
    world = game.world
    flight = stairs.on_this_floor(run)[0]
    chaser, *others = world.enemies_of(run.hero)
    for other in others:
        world.remove(other)
    world.move(run.hero, flight.at)
    world.move(chaser, building.room_at(world, flight.at, 12)[-1])
    detection.brief(world, chaser, run.hero)
    stairs.take(run, flight)
    near = [
        enemy
        for enemy in run.world.enemies_of(run.hero)
        if distance(run.world.where(enemy), run.world.where(run.hero)) <= 2
    ]
    assert len(near) == 1


def test_a_truce_holds_on_the_next_floor():
    game = in_the_pit()
    effects.apply(game.journey, StoryEffects.model_construct(truce=("bandits",)), "a test")
    take_the_stairs(game)
    assert game.journey.campaign.location.floor == 2
    assert "bandits" not in {figure.side for _, figure in game.world.each(Actor)}


def first_pit_with(has_it):
    return next(game for game in (in_the_pit(seed=seed) for seed in range(30)) if has_it(game))


def step_beside(game, point):
    empty_the_floor(game)
    terrain = game.world.terrain
    game.world.move(game.journey.hero, next(near for near in neighbours(point) if terrain.is_open(near)))


def test_a_hidden_door_is_a_wall_until_the_hero_comes_near():
    game = first_pit_with(lambda game: game.journey.campaign.floor_notes.secrets)
    point, id = game.journey.campaign.floor_notes.secrets[0]
    assert not who(game, id)
    step_beside(game, point)
    do(game, EndTurn())
    assert point in View(game).fixtures


def test_a_generators_key_stays_in_its_lock():
    game = first_pit_with(lambda game: who(game, "brass_lock"))
    step_beside(game, game.world.where(who(game, "brass_lock")))
    give(game, brass_key=1)
    speak(game, "brass_lock", "Use the")
    assert game.journey.carried("brass_key") == 0


def reopened(game, mod):
    return savefile.decode(modded(mod), savefile.encode(game), any_mods=True)


def cast(id, at):
    return f'[template.{id}]\nextends = "porter"\n[cast.{id}]\nwho = "{id}"\nplace = "pit"\nat = {at}\n'


def drawn_tile(game, point):
    return anchors.point_here(game.journey, point)


def test_a_floor_that_was_entered_takes_in_a_mods_new_people():
    game = in_the_pit("desk")
    arrival.go(game.journey, "pit", "porch")
    rounds.start(game.world)
    ground = game.world.terrain.kinds
    mod = PIT + cast("clerk", [4, 1]) + cast("beggar", [8, 4]) + cast("pedlar", '"stall"')
    mod = mod.replace("porch = [9, 2]", "porch = [9, 2], stall = [9, 0]")
    mod = mod.replace('porch = "arrival"', 'porch = "arrival", stall = "arrival"')
    game = reopened(game, mod)
    assert (game.world.terrain.kinds == ground).all()
    assert game.world.where(who(game, "pedlar")) == drawn_tile(game, "stall")
    assert not who(game, "beggar")
    for _ in range(2):
        arrival.go(game.journey, "pit", "desk")
        ids = [game.journey.id_of(person) for person, _ in game.world.each(Actor)]
        assert (ids.count("clerk"), ids.count("beggar"), ids.count("pedlar")) == (1, 1, 0)
    assert game.world.where(who(game, "clerk")) == drawn_tile(game, (4, 1))
    walk = game.world.terrain.walk_from(game.world.setting.entrance)
    assert walk.cost(game.world.where(who(game, "beggar")))


def test_a_floor_that_was_entered_loses_whoever_is_no_longer_cast():
    mod = PIT.replace('[cast.porter]\nwho = "porter"\nplace = "pit"\nat = "porch"\n', "")
    assert not who(reopened(in_the_pit(), mod), "porter")


def test_a_floor_that_was_entered_expects_someone_where_they_are_now_cast():
    game = reopened(in_the_pit("desk"), PIT.replace("at = [1, 1]", "at = [1, 3]"))
    empty_the_floor(game)
    effects.apply(game.journey, StoryEffects(recast=True, set=("late",)), "a test")
    assert game.world.where(who(game, "latecomer")) == drawn_tile(game, (1, 3))


def test_a_heart_that_is_redrawn_and_shifted_changes_only_where_it_differs():
    game = in_the_pit("desk")
    before = game.world.terrain.kinds
    desk = drawn_tile(game, "desk")
    mod = PIT.replace("\n#", "\n..#").replace("..#.....+", "..+.....+")
    for old, new in (("[3, 2]", "[5, 2]"), ("[9, 2]", "[11, 2]"), ("[0, 0, 6, 4]", "[2, 0, 8, 4]")):
        mod = mod.replace(old, new)
    game = reopened(game, mod)
    new_door = (desk[0] - 3, desk[1])
    assert drawn_tile(game, "desk") == desk
    assert points_of(game.world.terrain.kinds != before) == [new_door]
    assert game.world.terrain.tile(new_door).id == "door"


@pytest.mark.parametrize("when", ["", "when = { unless = { flag = 'late' } }\n"])
def test_whoever_is_moved_out_of_the_heart_faces_the_way_in(when):
    mod = PIT.replace('porch = "arrival"', 'porch = "front"').replace("proper = true\n", f"proper = true\n{when}")
    for seed in range(4):
        game = begin_run(mod, at="pit", seed=seed)
        world = game.world
        porter = who(game, "porter")
        view = watched(world.content, world.terrain, world.where(porter), world.get(porter, Actor).facing)
        way_in = world.terrain.walk_from(world.setting.entrance).path_to(world.where(porter))
        assert any(view[y, x] for x, y in way_in[-7:-1])


def test_plans_are_used_up_to_show_a_back_way_that_is_not_known():
    game = begin_run(PIT)
    run = game.journey
    give(game, burglars_plans=2)
    back_ways.learn(run, "leak_camp")
    arrival.go(run, "leak_camp", None)
    assert run.carried("burglars_plans") == 2
    for _ in range(2):
        arrival.go(run, "pit", None)
        assert run.carried("burglars_plans") == 1
    assert View(game).story.back_way == run.campaign.floor_notes.back_way


def test_check_names_whoever_is_outside_the_heart_with_no_spot():
    content = modded(PIT.replace('outside = { porch = "arrival" }', ""))
    assert any("'porter'" in flaw.message for _, flaw in hearts.review(content))


def test_an_unguarded_site_tells_no_story_of_a_guard():
    content = modded(PIT)
    site = content[Site]["pit"]
    unguarded = site.generated.model_copy(update={"guarded": False})
    dropped = 0
    for seed in range(4):
        place = sites.place_of(site, site.generated, seed)
        held, empty = (sites.generate_site(content, site, each, place, 1) for each in (site.generated, unguarded))
        assert empty.guards == []
        assert all(distance(point, guard.at) > 4 for point in empty.stories for guard in held.guards)
        dropped += len(held.stories) - len(empty.stories)
    assert dropped


def test_the_bot_finds_its_way_down_to_the_heart():
    mod = PIT.replace("floors = 2", "floors = 3\nguarded = false").replace('when = { flag = "late" }', "")
    player = batch.begin(modded(mod), batch.Orders(), 1)
    game = player.seat.game
    arrival.go(game.journey, "pit", None)
    rounds.start(game.world)
    game.witness([], moved=True)
    player.seat.wait()
    for _ in range(40):
        if game.journey.campaign.location.floor < 3:
            with suppress(Interrupted):
                player._pursue(Lead("beat", subject="latecomer"))
    assert game.journey.campaign.location.floor == 3
