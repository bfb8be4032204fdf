from itertools import product

import pytest

from tests.story import begin_run, do, give, hang_up, modded, offers, say
from wildlands.campaign.orders import Choose, Farewell, Travel
from wildlands.campaign.party import companions
from wildlands.campaign.places import building
from wildlands.campaign.roadside import road_events
from wildlands.campaign.state import DAY, HOUR, FormerPrisoner
from wildlands.campaign.story import checks
from wildlands.campaign.story.conditions import key_holds
from wildlands.campaign.travel import arrival
from wildlands.campaign.war import invasion
from wildlands.combat.character.components import Body, Sheet
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.roadside import RoadEvent, Sight
from wildlands.content.kinds.story import END, START
from wildlands.content.problems import InputError
from wildlands.core.dice import Dice
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.lab.bot import batch
from wildlands.lab.bot.planning import roadside
from wildlands.lab.bot.seat import Seat
from wildlands.sim.components import Actor, Awareness, Kit
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import rounds

CONTENT = modded("")
EVENTS = CONTENT[RoadEvent]
ALWAYS = "[tuning.road]\nin_place_of_bands = 1\n[land.road]\ndanger = 1\n[tuning.war]\nrival_chance = 0"


def on_the_road(mod=""):
    return begin_run(mod, at="oasis")


def set_the_scene(game, event):
    """Gives the party the past and the belongings that an event asks for. The place and the day are left alone."""
    run = game.journey
    story = run.campaign.story
    if wanted := getattr(event, "spared", None):
        side = wanted.side[0] if wanted.side else "bandits"
        run.campaign.roadside.spared = [FormerPrisoner("Lim Wei", side, "Bleen", wanted.how[0], day=-9)]
    for when in event.when.parts() if event.when else ():
        story.flags |= dict.fromkeys((*when.flag, *when.since), -9)
        give(game, **when.has, **dict.fromkeys(when.wearing[:1], 1))
        run.campaign.record.kills = when.killed or 0
        for owner, least in when.standing.items():
            owners = [town.id for town in run.towns.values()] if owner == "here" else [owner]
            story.standing |= dict.fromkeys(owners, least if least > 0 else least - 1)
        for item in game.world.get(run.hero, Kit).items:
            item.equipped |= item.id in when.wearing
        for person in when.party:
            companions.join(run, building.place_person(game.world, person, (0, 0), Dice(1), {}))
        if when.level:
            game.world.get(run.hero, Sheet).level = when.level
        if when.hurt:
            body = game.world.get(run.hero, Body)
            body.set_hp([hp - 1 for hp in body.hp])


def meet(event_id, game=None):
    game = game or on_the_road()
    set_the_scene(game, EVENTS[event_id])
    road_events.begin(game.journey, EVENTS[event_id])
    return game


def has_a_time_and_place(game, when):
    """Tries the cells of the overworld, at several hours of several days, as the war goes on."""
    run = game.journey
    cells = [(x, y) for y in range(run.region.height) for x in range(run.region.width)]
    cells = [cell for cell in cells if run.region.land(cell).minutes and not run.region.land(cell).plague]
    keys = sorted(when.model_fields_set, key=lambda key: key in ("burnt", "refugees", "any")) if when else []
    for day, hour in product(range(1, 20, 2), (12, 17, 21)):
        run.campaign.seconds = day * DAY + hour * HOUR - 1
        run.move_clock(1)
        invasion.advance(run)
        if not all(key_holds(run, when, key) for key in keys if key in ("day", "time", "raining", "marched")):
            continue
        for run.campaign.location.cell in cells:
            if not run.place and all(key_holds(run, when, key) for key in keys):
                return True
    return False


def some_now_and_the_rest_in_the_soak(ids, every):
    return [id if number % every == 0 else pytest.param(id, marks=pytest.mark.soak) for number, id in enumerate(ids)]


def test_there_are_forty_events_besides_the_sequels_and_each_has_a_choice():
    assert sum(not event.is_sequel for event in EVENTS.values()) >= 40
    assert all(len(event.choices) >= 2 for event in EVENTS.values())


@pytest.mark.parametrize("id", some_now_and_the_rest_in_the_soak(EVENTS, every=8))
def test_every_event_can_occur(id):
    game = on_the_road()
    set_the_scene(game, EVENTS[id])
    assert has_a_time_and_place(game, EVENTS[id].when)
    assert road_events.can_be_met(game.journey, EVENTS[id])


@pytest.mark.soak
@pytest.mark.parametrize("id", CONTENT[Sight])
def test_every_sight_can_be_seen(id):
    assert has_a_time_and_place(on_the_road(), CONTENT[Sight][id].when)


@pytest.mark.parametrize("id", some_now_and_the_rest_in_the_soak(EVENTS, every=30))
def test_every_choice_runs_to_each_of_its_results_and_can_be_saved(id, monkeypatch):
    for node, _, choice in EVENTS[id].every_choice():
        for result in choice.outcomes or ["success"]:
            game = meet(id)
            run = game.journey
            give(game, **choice.take, **(choice.when.has if choice.when else {}))
            run.campaign.conversation.node = node
            monkeypatch.setattr(checks, "roll", lambda run, attempt, result=result, **_: result)
            game.submit(Choose(offers(game).index(choice.say)))

            outcome = choice.outcomes.get(result, choice)
            told = " ".join(line.text for line in game.log)
            assert "{" not in told
            assert set(outcome.set) <= run.campaign.story.flags.keys()
            assert all(find_gear(CONTENT, item).name in told for item in outcome.give)
            if outcome.fight:
                assert game.world.enemies_of(run.hero)
                assert run.campaign.places.meetings[run.campaign.place_id].event == id
            else:
                assert run.campaign.conversation.node == (outcome.goto or END)
            assert savefile.digest(savefile.decode(CONTENT, savefile.encode(game))) == savefile.digest(game)


def walk_to_and_fro(game, steps):
    """Returns how many bands were met. Each is simply left behind."""
    run = game.journey
    bands = 0
    for step in range(steps):
        do(game, Travel((1, 0) if step % 2 == 0 else (-1, 0)))
        hang_up(game)
        if not run.campaign.location.travelling:
            bands += 1
            run.campaign.conversation = None
            arrival.leave_for_the_road(run)
            rounds.start(run.world)
    return bands


def test_an_event_takes_the_place_of_a_band_and_cannot_be_walked_away_from():
    game = on_the_road(ALWAYS)
    do(game, Travel((1, 0)))
    campaign = game.journey.campaign
    assert campaign.location.travelling
    assert campaign.roadside.met == [campaign.conversation.event]
    with pytest.raises(Refused, match="waiting for an answer"):
        do(game, Farewell())
    hang_up(game)
    assert walk_to_and_fro(game, 2) > 0  # It is too soon for another.
    assert len(campaign.roadside.met) == 1


def test_no_event_repeats_and_they_are_rationed_by_the_day():
    game = on_the_road()
    run = game.journey
    for _ in range(10 * 24):
        run.move_clock(HOUR)
        if event := road_events.draw(run, run.campaign.dice(), band_is_due=True):
            road_events.begin(run, event)
            run.campaign.conversation = None
    met = run.campaign.roadside.met
    assert len(set(met)) == len(met) == 8


def test_a_sequel_waits_its_days_and_needs_no_band():
    game = meet("burnt_farm_child")
    run = game.journey
    run.campaign.story.flags["road_ros_saved"] = 1

    run.move_clock(3 * DAY)
    assert not any(road_events.draw(run, Dice(seed), band_is_due=False) for seed in range(60))
    run.move_clock(DAY)
    events = [road_events.draw(run, Dice(seed), band_is_due=False) for seed in range(60)]
    assert {event.id for event in events if event} == {"ros_again"}


def test_here_is_the_nearest_town_and_the_result_stays_on_show():
    game = meet("bridge_measurers")
    say(game, "Sell them")
    assert game.journey.campaign.story.standing == {"combine": 1, "bleen": -2}
    scene = View(game).story.scene()
    assert scene.text.startswith("They pay by the ford")
    assert (scene.offers, scene.locked) == ([], False)
    do(game, Farewell())
    assert game.journey.campaign.conversation is None


def test_an_ambush_finds_the_band_unaware_and_beating_it_brings_the_reward_once():
    game = meet("bridge_measurers")
    game.submit(Choose(offers(game).index("Follow them to their camp.")))
    run = game.journey
    enemies = game.world.enemies_of(run.hero)
    assert {game.world.get(enemy, Awareness).alertness for enemy in enemies} == {"unaware"}
    assert not run.campaign.war.scouted
    for enemy in enemies:
        game.world.get(enemy, Actor).state = "dead"
    run.process_events([])
    run.process_events([])
    assert run.campaign.war.scouted
    assert run.campaign.story.standing == {"bleen": 1}


def test_someone_spared_comes_back_by_name_at_the_head_of_the_band():
    game = meet("spared_debt")
    assert "Lim Wei" in View(game).story.scene().text
    game.submit(Choose(2))
    run = game.journey
    assert "Lim Wei" in [run.name_of(enemy) for enemy in game.world.enemies_of(run.hero)]
    assert run.campaign.roadside.spared == []


def test_an_open_event_is_still_open_after_a_save():
    game = meet("spared_stall")
    again = savefile.decode(CONTENT, savefile.encode(game))
    assert again.journey.campaign.conversation.node == START
    assert View(again).story.scene().text == View(game).story.scene().text
    say(again, "Have two")


def test_a_wound_on_the_road_never_leaves_the_party_stuck(monkeypatch):
    game = meet("mined_verge")
    run = game.journey
    game.world.get(run.hero, Body).set_hp([1] * 6)
    monkeypatch.setattr(checks, "roll", lambda *_, **__: "failure")
    game.submit(Choose(0))
    for _ in range(200):
        if not game.waiting and not game.outcome:
            game.advance()
    assert game.outcome or game.waiting


@pytest.mark.parametrize("id", some_now_and_the_rest_in_the_soak(EVENTS, every=20))
def test_the_bot_sees_every_event_through(id):
    game = meet(id)
    playbook = batch.playbook_for(CONTENT, CONTENT[Background]["talker"], 1)
    seat = Seat(game, playbook, spare=True)
    for _ in range(3):
        if roadside.is_asked(seat):
            roadside.answer(seat)
    assert not roadside.is_asked(seat)


def test_mistakes_in_an_event_are_named():
    mod = """
[road_event.bad]
name = "Bad"
text = "It is {name}."
choices = [{ say = "Pay.", take = { tin = 1 }, provoke = "them" }]
"""
    with pytest.raises(InputError) as error:
        modded(mod)
    for words in ("nothing fills in {name}", "needs a map with people", "needs one choice", "Say what comes of"):
        assert words in str(error.value)


def test_a_narrow_pass_on_the_road_costs_time_and_no_standing(monkeypatch):
    game = meet("seed_rice")
    campaign = game.journey.campaign
    began = campaign.seconds
    monkeypatch.setattr(checks, "roll", lambda *_, **__: "partial")
    say(game, "red jars")
    assert campaign.story.standing == {"bleen": 2}
    assert campaign.seconds - began == HOUR // 2
