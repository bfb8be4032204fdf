"""Which companions a run has, how they get on, their quests, and what they say."""

from collections import Counter

import pytest

from tests import stored
from tests.story import begin_run, give, jump, offers, say, speak, stage_of, who
from wildlands.campaign.company import lodgings, remarks
from wildlands.campaign.events import Told
from wildlands.campaign.party import companions
from wildlands.campaign.places import building
from wildlands.campaign.state import DAY, HOUR
from wildlands.campaign.story import effects, quests
from wildlands.campaign.travel import arrival
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Opening
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.war import Epilogue
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.saves import savefile
from wildlands.game.saves.recording import RunOrigin
from wildlands.game.view.field import View
from wildlands.sim.events import Attacked, Fell, Hurt, Said, Wavered
from wildlands.sim.systems import detection, dying

CONTENT = data.content()
COMPANIONS = CONTENT[Companion]
FIRST_TOWNS = {
    "ambush": "bleen",
    "deserter": "spike",
    "dogs": "wrench",
    "ferry": "barnacle",
    "pen": "forchan",
    "powder": "blacksoot",
    "ricks": "redwater",
}
THE_FIRST_SIX = {"suda", "harun", "meena", "cicak", "dao", "teck"}


def opened(opening, seed):
    background = next(iter(CONTENT[Opening][opening].backgrounds), "gunslinger")
    return runs.begin(CONTENT, RunOrigin(seed, "Siti", background, opening=opening))


def with_company(*ids, at="oasis"):
    game = runs.new_run(CONTENT, 1, "talker", "Siti", at)
    game.settle()
    run = game.journey
    for id in ids:
        [point] = building.room_at(run.world, run.world.where(run.hero), 1)
        companions.join(run, who(game, id) or building.place_person(run.world, id, point, Dice(1), {}))
    run.process_events(run.drain())
    return game


def spoken(events):
    return [event.text for event in events if isinstance(event, Told) and event.speaker]


def walk(game, hours):
    """Lets hours go by on the overworld, and returns what is said in them."""
    said = []
    for _ in range(hours):
        game.journey.move_clock(HOUR)
        said += spoken(game.journey.process_events([]))
    return said


@pytest.mark.parametrize("opening", FIRST_TOWNS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 20))])
def test_a_run_has_five_companions_and_two_fighters_are_in_its_first_town_one_of_them_free(opening, seed):
    game = opened(opening, seed)
    run = game.journey
    dealt = lodgings.for_hire(run)
    assert len(dealt) == 5
    fighters = [companion for companion, town in dealt if companion.eager and town == FIRST_TOWNS[opening]]
    assert len(fighters) >= 2
    [free] = [companion for companion in fighters if companion.eager in run.campaign.story.flags]

    run.campaign.conversation = None
    jump(game, run.cell_of(FIRST_TOWNS[opening]))
    here = {id for id in COMPANIONS if who(game, id)}
    assert here == {companion.id for companion, town in dealt if town == FIRST_TOWNS[opening]}
    assert any(free.word in line.text for line in game.log)
    purse = run.carried("tin")
    there = run.world.where(who(game, free.id))
    assert run.world.terrain.walk_from(run.world.where(run.hero)).cost(there) is not None
    run.world.move(run.hero, building.room_at(run.world, there, 1)[0])
    speak(game, free.id)
    say(game, CONTENT.tables["talk"][f"{free.id}_eager"].choices[0].say)
    assert who(game, free.id) in run.party
    assert run.carried("tin") == purse


def test_seeds_deal_everyone_and_nobody_always():
    run = begin_run(at="oasis").journey
    times = Counter()
    for seed in range(60):
        run.campaign.seed = seed
        run.campaign.party.lodgings.clear()
        lodgings.deal(run)
        times.update(companion.id for companion, _ in lodgings.for_hire(run))
    assert set(times) == set(COMPANIONS)
    assert max(times.values()) < 50


def test_an_older_save_keeps_all_six_in_bleen_and_has_nobody_twice():
    game = stored.opened(next(name for name in stored.UNMODDED if not stored.FACTS[name]["fighting"]))
    run = game.journey
    assert {lodgings.town_of(run, COMPANIONS[id]) for id in THE_FIRST_SIX} == {"bleen"}
    met = Counter()
    for town in ("bleen", "redwater", "wrench"):
        arrival.go(run, town, None)
        met.update(id for id in COMPANIONS if who(game, id) and who(game, id) not in run.party)
    met.update(map(run.id_of, run.followers))
    assert {met[id] for id in THE_FIRST_SIX} == {1}


def test_every_companion_has_a_view_of_each_other_an_epilogue_and_lines_that_are_theirs_alone():
    lines = []
    for companion in COMPANIONS.values():
        assert set(companion.about) == set(COMPANIONS) - {companion.id}
        assert companion.id in CONTENT[Epilogue]
        assert CONTENT[Quest][companion.quest].shape != "raid"
        for occasion, choices in companion.lines:
            assert choices, (companion.id, occasion)
            lines += choices
    assert len(lines) == len(set(lines))


def test_nothing_is_said_twice_on_a_long_walk_even_across_a_save():
    game = with_company("harun", "bee", "dao")
    before = walk(game, 5 * 24)
    game = savefile.decode(CONTENT, savefile.encode(game))
    said = before + walk(game, 15 * 24)
    assert len(said) > 60
    assert len(said) == len(set(said))
    assert len(before) <= 2 * (5 * 24 // game.journey.society.road_remark_hours) + 3  # with answers, and the quests


def test_talk_uses_none_of_the_games_dice():
    game = with_company("harun", "suda")
    draws = game.journey.campaign.draws
    assert walk(game, 24)
    assert game.journey.campaign.draws == draws


def test_a_companion_gives_each_greeting_once():
    game = with_company("harun")
    greeting = Said(who(game, "harun"), "Mind the pot.")
    assert greeting in game.journey.process_events([greeting])
    assert greeting not in game.journey.process_events([greeting])


def remarks_in_a_fight(game, happened, rounds):
    run = game.journey
    run.world.clock.fighting = True
    for _ in range(rounds):
        run.move_clock(run.world.tuning.round_seconds)
        remarks.answer(run, happened)
    return spoken(run.drain())


def test_a_long_fight_draws_one_remark_and_it_is_about_what_happened():
    game = with_company("harun", at="spike")
    [line] = remarks_in_a_fight(game, [Hurt(who(game, "harun"), "torso", 3)], rounds=40)
    assert line in COMPANIONS["harun"].lines.wounded


@pytest.mark.parametrize("is_seen", [True, False])
def test_an_enemy_is_remarked_on_only_if_seen(monkeypatch, is_seen):
    game = with_company("harun", at="spike")
    stranger = who(game, "spike_hunter")
    monkeypatch.setattr(detection, "in_view", lambda *_: is_seen)
    shot = Attacked(who(game, "harun"), stranger, "gun", None, 0.5, "hit")
    happened = [shot, Fell(stranger, dying=False), Wavered(stranger, "yielded")]
    assert bool(remarks_in_a_fight(game, happened, rounds=40)) == is_seen


def test_a_choice_is_spoken_of_only_by_someone_who_was_there():
    verdict = COMPANIONS["suda"].verdicts["bleen_pays"]
    game = with_company("suda")
    game.journey.campaign.story.flags["bleen_pays"] = game.journey.campaign.day
    assert verdict in walk(game, 8)

    game = with_company("suda")
    game.journey.campaign.story.flags["bleen_pays"] = game.journey.campaign.day - 1
    assert verdict not in walk(game, 48)


def test_bickering_wears_loyalty_down_but_drives_nobody_out_and_a_friend_makes_up_for_it():
    game = with_company("harun", "cicak", "dao")
    for _ in range(30):
        game.journey.move_clock(DAY)
        game.journey.process_events([])
    assert game.journey.campaign.party.loyalty == {"cicak": -2, "dao": 3}
    harun, _, _ = View(game).story.members()
    assert (harun.friends, harun.irritants) == (("Dao",), ("Cicak",))


def test_a_quest_is_confided_after_two_days_and_fails_with_its_companion():
    game = with_company("teck")
    run = game.journey
    assert COMPANIONS["teck"].confides not in walk(game, 24)
    assert COMPANIONS["teck"].confides in walk(game, 24)
    assert quests.is_under_way(run, "teck_in_writing")
    dying.die(run.world, who(game, "teck"))
    run.process_events(run.drain())
    assert "Without Old Teck" in stage_of(game, "teck_in_writing")


ENDS = [(companion.id, number) for companion in COMPANIONS.values() for number in range(len(companion.learns))]


@pytest.mark.parametrize(
    ("id", "number"), [pytest.param(*end, marks=[] if end[0] == "dao" else [pytest.mark.soak]) for end in ENDS]
)
def test_each_end_of_a_companions_quest_teaches_its_own_perk_and_ends_their_bickering(id, number):
    companion = COMPANIONS[id]
    game = with_company(id, companion.bickers[0], at=CONTENT[Quest][companion.quest].town)
    run = game.journey
    give(game, tin=100)
    effects.enter(run, companion.quest, "choose")
    speak(game, id)
    line = CONTENT.tables["talk"][f"{companion.quest}_choice"].choices[number].say
    assert line in offers(game)
    say(game, line)
    perks = list(companion.learns.values())
    assert set(run.world.get(who(game, id), Sheet).perks) & set(perks) == {perks[number]}
    assert not any(member.irritants for member in View(game).story.members() if member.id == who(game, id))
