"""A town is never lost to an ending without a warning before, where one can be given, and a notice after."""

import msgspec

from tests.story import begin_run, do, give, speak
from wildlands.campaign.orders import Abandon, Enter, Leave
from wildlands.campaign.story import effects
from wildlands.campaign.war import endings, march, stakes
from wildlands.content.kinds.story import Choice
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen


def log(game):
    return " ".join(line.text for line in game.log)


def leading_to(stage):
    return Choice.model_construct(say="So be it.", stage=(f"the_ninth_vote.{stage}",))


def with_the_note():
    game = begin_run(quests=["the_ninth_vote"])
    effects.enter(game.journey, "the_ninth_vote", "note")
    return game


def test_a_choice_says_which_town_it_loses_and_asking_changes_nothing():
    game = with_the_note()
    before = msgspec.to_builtins(game.journey.campaign)
    assert View(game).war.lost_by_choosing(leading_to("tribute")) == ["Bleen for the Accord"]
    assert View(game).war.lost_by_choosing(leading_to("won")) == ["Bleen for the Collar"]
    assert msgspec.to_builtins(game.journey.campaign) == before


def test_a_town_is_lost_at_the_branch_from_which_it_cannot_be_won():
    game = with_the_note()
    assert stakes.of_choice(game.journey, leading_to("freed")) == [("Bleen", "The Collar")]
    effects.enter(game.journey, "the_ninth_vote", "freed")
    standing = {way.ending.id: way.towns.get("bleen") for way in endings.ways(game.journey)}
    assert (standing["collar"], standing["accord"]) == ("lost", "open")


def test_giving_up_is_warned_of_and_the_loss_is_told_once():
    game = with_the_note()
    warning = View(game).war.lost_by_abandoning("the_ninth_vote")
    assert sorted(warning) == ["Bleen for the Accord", "Bleen for the Collar"]
    do(game, Abandon("the_ninth_vote"))
    do(game, Leave())
    assert log(game).count("The Accord has lost Bleen. That leaves 9 towns, and it needs 6.") == 1


def test_the_army_is_warned_of_before_it_takes_a_town_whose_work_is_not_begun():
    road = 'tuning.war = { marches = 1, hour = 0, roads = [{ name = "air", stops = { spike = 3, redwater = 9 } }] }'
    game = begin_run(road)
    run = game.journey
    do(game, Leave())
    do(game, Enter())
    assert log(game).count(f"The Accord will lose Spike on day {march.day_of(run, 'spike')}") == 1
    assert "has lost Spike" not in log(game)
    run.pass_time(4 * 24 * 3600)
    do(game, Leave())
    assert "The Accord has lost Spike" in log(game)


def test_the_warning_is_on_the_screen(tmp_path):
    game = with_the_note()
    give(game, vote_note=1)
    speak(game, "bleen_prasert")
    presenter = MemoryPresenter([], (120, 40))
    app = App(game.world.content, SaveFolder(tmp_path), presenter, TitleScreen)
    app.open(PlayScreen(app, game))
    app.run()
    assert "loses Bleen for the Accord]" in as_text(presenter.frame)
