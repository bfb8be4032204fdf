"""Conversations, checks, locks and crimes."""

import pytest

from tests.story import YARD, approach, begin_run, do, give, hang_up, load_dice, offers, person, say, sheet, speak, who
from tests.support import of_type, within_sampling_error
from wildlands.campaign.events import Checked
from wildlands.campaign.orders import Address, Farewell, Rest
from wildlands.campaign.travel import arrival
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.components import Awareness
from wildlands.sim.ruleset import Refused

STORY = (
    YARD
    + person("ann", (2, 1), 'stats = { willpower = 3 }\nfacing = "east"\npack = { ledger = 1 }\nstays = true')
    + """
[talk.ann]
who = "ann"
text = "Hello."
choices = [
    { say = "gift", give = { bandage = 1 } },
    { say = "buy", take = { tin = 1000 }, text = "Sold." },
    { say = "secret", when = { flag = "told" }, goto = "deep" },
    { say = "ask", success.set = "told", failure.set = "snubbed", check = {
        stat = "conversion", need = 2, against = "willpower" } },
    { say = "weekly", again = 7, give = { tin = 1 } },
]
[talk.ann.nodes.deep]
text = "Well?"
locked = true
choices = [{ say = "bye", goto = "end" }]

[fixture.box]
extends = "strongbox"
common = false
holds = { tin = 77 }
key = "ledger"
[cast.box]
who = "box"
place = "yard"
at = [10, 1]
[cast.front_box]
who = "strongbox"
place = "yard"
at = [4, 1]
[zone.store]
name = "the store"
place = "yard"
area = [4, 3, 6, 4]
unless = { flag = "told" }
"""
)


def yard(**options):
    return begin_run(STORY, "yard", **options)


def standing(game):
    return game.journey.campaign.story.standing.get("yard", 0)


@pytest.mark.parametrize("trials", [200, pytest.param(600, marks=pytest.mark.soak)])
def test_a_check_shows_odds_that_match_many_rolls(trials):
    results = []
    for seed in range(trials):
        game = yard(seed=seed)
        speak(game, "ann")
        chances = next(offer.attempt for offer in View(game).story.scene().offers if offer.choice.say == "ask").chances
        results.append(of_type(say(game, "ask"), Checked)[0].result)
    assert all(within_sampling_error(results.count(result), trials, chance) for result, chance in chances.items())


def test_no_check_and_no_gift_can_be_had_twice_even_after_leaving_and_loading():
    game = yard()
    speak(game, "ann", "gift", "ask", "weekly")
    hang_up(game)
    game = savefile.decode(game.world.content, savefile.encode(game))
    speak(game, "ann")
    assert not {"gift", "ask", "weekly"} & set(offers(game))
    hang_up(game)
    for _ in range(7):
        do(game, Rest())
    speak(game, "ann")
    assert {"gift", "ask", "weekly"} & set(offers(game)) == {"weekly"}


def test_a_partial_success_works_and_costs_something(monkeypatch):
    game = yard()
    sheet(game).levels["conversion"] = 9
    load_dice(monkeypatch, game, 6)
    before = game.journey.campaign.seconds
    assert of_type(speak(game, "ann", "ask"), Checked)[0].result == "partial"
    assert "told" in game.journey.campaign.story.flags
    assert standing(game) == -1
    assert game.journey.campaign.seconds > before

    say(game, "secret")
    with pytest.raises(Refused, match="waiting for an answer"):
        game.submit(Farewell())
    with pytest.raises(Refused, match="Finish the conversation"):
        game.submit(EndTurn())
    assert savefile.digest(savefile.decode(game.world.content, savefile.encode(game))) == savefile.digest(game)
    say(game, "bye")
    assert game.journey.campaign.conversation is None


def test_a_price_that_cannot_be_paid_is_refused_and_changes_nothing():
    game = yard()
    speak(game, "ann")
    before = savefile.digest(game)
    with pytest.raises(Refused, match="need 1000 tin, and have 150"):
        say(game, "buy")
    assert savefile.digest(game) == before


def test_a_crime_changes_standing_only_if_it_is_seen(monkeypatch):
    game = yard(background="infiltrator")
    load_dice(monkeypatch, game, 9)
    speak(game, "box", "Pick the lock")
    assert standing(game) == 0
    assert [thing.item.count for thing in View(game).things_in_reach()] == [77]

    speak(game, "strongbox")
    assert View(game).story.scene().offers[0].seen == 1
    say(game, "Pick the lock")
    assert standing(game) == -2
    assert "Pay for the trouble." in offers(game)
    assert any("fall in the eyes of Yard: -2 (strongbox)" in line.text for line in game.log)


def test_a_pocket_gives_up_its_key_and_the_key_needs_no_check(monkeypatch):
    game = yard(background="infiltrator")
    load_dice(monkeypatch, game, 9)
    speak(game, "ann", "Try something else", "pocket")
    assert game.journey.carried("ledger") == 1
    assert standing(game) == 0
    assert not of_type(speak(game, "box", "Use the ledger"), Checked)
    assert who(game, "box") is None


def test_trespass_is_warned_of_and_then_answered_with_words():
    game = yard()
    game.world.move(game.journey.hero, (3, 3))
    do(game, Step((1, 0)))
    assert "Closed to you" in game.log[-1].text
    assert standing(game) == 0
    for _ in range(40):
        if not game.journey.campaign.conversation:
            do(game, EndTurn())
    assert standing(game) == -1
    assert not game.world.clock.fighting
    give(game, tin=30)
    say(game, "Pay for the trouble")
    assert standing(game) == 0


def test_someone_who_is_set_upon_and_lives_tells_the_town():
    game = yard()
    speak(game, "ann", "Try something else", "Attack them")
    assert game.world.clock.fighting
    assert standing(game) == 0
    arrival.leave_for_the_road(game.journey)
    assert standing(game) == -4


def test_nobody_can_be_spoken_to_from_across_the_town():
    game = yard()
    approach(game, who(game, "box"))
    assert "closer" in View(game).quote(Address(who(game, "ann"))).refusal


@pytest.mark.parametrize(("face", "robbed"), [(9, True), (1, False)])
def test_a_sleeping_enemy_can_be_robbed_of_a_key(monkeypatch, face, robbed):
    sleeper = 'starts = "asleep"\npack = { leak_key = 1 }\nstats = { awareness = 1 }'
    game = begin_run(YARD + person("ann", (2, 1), sleeper).replace("saberions", "bandits"), "yard", "gunslinger")
    load_dice(monkeypatch, game, face)
    speak(game, "ann", "pockets")
    assert game.journey.carried("leak_key") == robbed
    assert (game.world.get(who(game, "ann"), Awareness).alertness == "asleep") == robbed
