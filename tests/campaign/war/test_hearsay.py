"""The army and the ways to win are shown only once someone has spoken of them."""

from wildlands.campaign.state import DAY
from wildlands.campaign.story import effects, rumours
from wildlands.campaign.travel import arrival
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.lab.bot import batch
from wildlands.sim.systems import rounds


def fresh(content):
    return runs.new_run(content, 1, "sniper", "Siti", opening="ambush")


def ways_shown(game):
    return {way.ending.id for way in View(game).war.ways()}


def every_way(content):
    return {ending.id for ending in content.tables["ending"].values() if ending.won}


def test_a_new_run_shows_neither_the_war_nor_any_way_to_win(content):
    game = fresh(content)
    assert not View(game).war.is_known
    assert not View(game).war.falls()
    assert not ways_shown(game)


def test_a_run_that_had_no_opening_knows_it_all(content):
    game = runs.new_run(content, 1, "sniper", "Siti", at="bleen")
    assert View(game).war.is_known
    assert ways_shown(game) == every_way(content)


def test_asking_for_news_tells_of_the_army_and_then_of_every_way(content):
    game = fresh(content)
    rumours.tell(game.journey)
    assert View(game).war.is_known
    assert not ways_shown(game)
    for _ in range(25):
        rumours.tell(game.journey)
    assert ways_shown(game) == every_way(content)


def test_a_hero_who_talks_to_nobody_hears_of_the_army_by_the_third_day(content):
    game = fresh(content)
    game.journey.pass_time(2 * DAY)
    game.journey.process_events([])
    assert View(game).war.is_known


def test_beginning_a_quest_of_a_chain_shows_its_ending(content):
    game = fresh(content)
    effects.enter(game.journey, "collar_accounts", "sell")
    game.journey.process_events([])
    assert ways_shown(game) == {"collar"}


def test_a_save_keeps_what_is_unheard(content):
    game = savefile.decode(content, savefile.encode(fresh(content)))
    assert not View(game).war.is_known
    assert not ways_shown(game)


def test_the_bot_asks_around_until_it_hears_of_its_ending(content):
    player = batch.begin(content, batch.Orders(background="sniper", ending="haunting", opening="ambush"), 1)
    game = player.seat.game
    arrival.go(game.journey, "redwater", None)
    rounds.start(game.world)
    game.witness([], moved=True)
    player.seat.wait()
    player.chores.errand = lambda planner: None
    for _ in range(40):
        if "haunting" not in ways_shown(game):
            player.step()
    assert "haunting" in ways_shown(game)
