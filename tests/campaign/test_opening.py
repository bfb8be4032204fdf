"""How a run begins. Its first fight is forgiving, but it does not win itself."""

from contextlib import suppress

import pytest

from tests.story import modded
from wildlands.campaign import aftermath
from wildlands.campaign.orders import Farewell
from wildlands.campaign.story import effects, quests
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel import encounters
from wildlands.content.kinds.script import Condition
from wildlands.content.problems import InputError
from wildlands.core.grid.points import distance
from wildlands.game import data, runs
from wildlands.lab.bot import batch, growing
from wildlands.lab.bot.seat import Over
from wildlands.sim.components import Identity, Kit
from wildlands.sim.systems import dying

BACKGROUNDS = ["sniper", "gunslinger", "machine_gunner", "grappler", "infiltrator", "talker", "outrider", "custom"]
OPENINGS = data.content().tables["opening"]
PAIRS = [(id, background) for id, opening in OPENINGS.items() for background in opening.backgrounds or BACKGROUNDS]
FRESH = range(1100, 1120)  # the openings were tuned on seeds below 100
MOST_ROUNDS = 40
# All of them take five minutes, so only the ambush is among the claims that every change must pass.
MARKED_PAIRS = [pytest.param(*pair, marks=pytest.mark.claim if pair[0] == "ambush" else ()) for pair in PAIRS]


def begin(content, opening, seed=1, background="gunslinger"):
    return runs.new_run(content, seed, background, "Siti", opening=opening).journey


def enemies(run):
    return frozenset((run.id_of(enemy), run.world.where(enemy)) for enemy in run.world.enemies_of(run.hero))


def play(content, opening, background, policy, seed):
    """Plays an opening. Returns "won", "died", "robbed", or "open" if the hero left it or it never ended."""
    player = batch.begin(content, batch.Orders(background=background, policy=policy, opening=opening), seed)
    seat = player.seat
    world = seat.game.world
    hero = seat.story.hero
    with suppress(Over):
        seat.wait()
        growing.spend_points(seat)
        while seat.game.world is world and world.enemies_of(hero) and world.clock.round <= MOST_ROUNDS:
            if policy != "idle":
                player.step()
            elif seat.campaign.conversation:
                seat.do(Farewell())
            else:
                player.fighter.act()
    if seat.game.outcome:
        return "died"
    if seat.game.journey.campaign.party.spared_by:
        return "robbed"
    return "won" if seat.game.world is world and not world.enemies_of(hero) else "open"


def test_every_background_is_tried(content):
    assert set(BACKGROUNDS) == set(content.tables["background"])


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_background_draws_at_least_four_openings_and_only_its_own(content, background):
    drawn = {runs.draw_opening(content, seed, background) for seed in range(80)}
    assert drawn == {opening for opening, allowed in PAIRS if allowed == background}
    assert len(drawn) >= 4


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_enemies_and_their_places_vary_by_seed(content, opening):
    casts = [enemies(begin(content, opening, seed)) for seed in range(5)]
    assert len({frozenset(who for who, _ in cast) for cast in casts}) > 1
    assert len({frozenset(where for _, where in cast) for cast in casts}) > 2
    assert len({len(cast) for cast in casts}) == 1
    assert enemies(begin(content, opening, 0)) == casts[0]


def test_each_opening_is_close_to_a_different_town_and_has_one_quest(content):
    nearest_towns = set()
    for opening in OPENINGS:
        run = begin(content, opening)
        here = run.campaign.location.cell
        town = content.tables["quest"][quests.journal(run)[0].id].town
        assert distance(here, run.cell_of(town)) <= 3
        assert len(run.campaign.story.quests) == 1
        nearest_towns.add(town)
    assert len(nearest_towns) == len(OPENINGS) >= 6


def test_what_waits_on_the_ambush_is_open_after_another_opening(content):
    told = Condition(reached="word_to_bleen.told")
    assert holds(begin(content, "ferry"), told)
    assert not holds(begin(content, "ambush"), told)


def test_bands_are_as_mild_round_a_far_start_as_round_the_usual_one(content):
    run = begin(content, "ferry")
    home = run.campaign.location.cell
    assert distance(home, run.region.region.start) > 15
    for cell in (home, run.region.region.start):
        assert all(content.tables["band"][band].from_distance == 0 for band in encounters.band_weights(run, cell))


def test_the_pen_leaves_the_heros_own_weapons_in_a_heap(content):
    run = begin(content, "pen", background="outrider")
    armed = begin(content, "ambush", background="outrider")
    heap = next(entity for entity, identity in run.world.each(Identity) if identity.name == "your weapons")
    weapons = [item for item in armed.world.get(armed.hero, Kit).items if item.kind == "weapon"]
    assert [item.id for item in run.world.get(heap, Kit).items] == [item.id for item in weapons]
    assert not any(item.kind == "weapon" for item in run.world.get(run.hero, Kit).items)


def test_the_ferry_goes_under_from_the_stern(content):
    run = begin(content, "ferry")
    stern = run.world.where(run.hero)
    depths = []
    for round_number in (2, 3, 5):
        run.world.clock.round = round_number
        quests.advance(run)
        depths.append(run.world.terrain.tile(stern).water)
    assert depths == [None, "shallow", "deep"]


def test_an_onlooker_does_not_cost_the_hero_the_reward(content):
    run = begin(content, "ambush")
    for enemy in run.world.enemies_of(run.hero):
        dying.knock_out(run.world, enemy, "down")
    aftermath.settle_meeting(run)
    assert run.campaign.party.xp == run.tuning.opening_xp


@pytest.mark.parametrize("opening", OPENINGS)
def test_every_good_end_of_the_first_quest_tells_of_the_army_and_of_a_way_to_win(content, opening):
    run = begin(content, opening)
    assert run.campaign.war.is_unheard_of
    unheard = len(run.campaign.war.unheard_ways)
    quest = content.tables["quest"][next(iter(run.campaign.story.quests))]
    (end,) = (label for label, stage in quest.stages.items() if stage.end == "done")
    effects.enter(run, quest.id, end)
    run.process_events([])
    assert not run.campaign.war.is_unheard_of
    assert len(run.campaign.war.unheard_ways) < unheard


@pytest.mark.parametrize(("background", "burners"), [("sniper", 1), ("infiltrator", 0)])
def test_a_background_may_meet_stand_ins(content, background, burners):
    templates = [who for who, _ in enemies(begin(content, "ambush", background=background))]
    assert templates.count("ambush_burner") == burners
    assert len(templates) == 4


def test_a_mod_that_names_its_own_map_always_begins_there():
    content = modded("[tuning.campaign]\nopening = 'lane'\nprologue = 'Mud.'\n[map.lane]\nrows = '''\n.@..\n....\n'''")
    assert {runs.draw_opening(content, seed, "sniper") for seed in range(10)} == {None}
    game = runs.new_run(content, 1, "sniper", "Siti")
    assert game.world.terrain.kinds.shape == (2, 4)
    assert not game.journey.campaign.war.unheard_ways


def test_a_mods_background_has_the_ambush_with_its_own_prologue():
    content = modded("[background.cook]\nextends = 'sniper'\nprologue = 'The rice was nearly done.'")
    assert {runs.draw_opening(content, seed, "cook") for seed in range(10)} == {"ambush"}
    game = runs.new_run(content, 1, "cook", "Siti", opening="ambush")
    assert any("The rice was nearly done." in line.text for line in game.log)


def test_an_unknown_opening_is_refused_by_name(content):
    with pytest.raises(InputError, match="ferry"):
        begin(content, "fery")


@pytest.mark.soak
@pytest.mark.parametrize(("opening", "background"), MARKED_PAIRS)
def test_only_ending_turns_wins_an_opening_at_most_one_time_in_five(content, opening, background):
    results = [play(content, opening, background, "idle", seed) for seed in FRESH]
    print(f"{opening}, {background}: won {results.count('won')} of {len(results)}")
    assert results.count("won") <= 0.2 * len(results)


@pytest.mark.soak
@pytest.mark.parametrize(("opening", "background"), MARKED_PAIRS)
def test_a_sensible_hero_nearly_always_lives_and_mostly_wins(content, opening, background):
    results = [play(content, opening, background, "ai", seed) for seed in FRESH]
    counts = ", ".join(f"{result} {results.count(result)}" for result in ("won", "robbed", "died"))
    print(f"{opening}, {background}: {counts} of {len(results)}")
    assert results.count("died") <= 0.1 * len(results)
    assert results.count("won") > len(results) / 2
