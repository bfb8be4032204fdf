"""The journal's page of clues."""

from tests.story import begin_run
from wildlands.campaign.story import effects
from wildlands.content.kinds.script import StoryEffects


def test_clues_are_numbered_and_the_chosen_quest_comes_first(show):
    game = begin_run(quests=["the_leak", "the_landing"])
    run = game.journey
    effects.enter(run, "the_landing", "shed")
    effects.enter(run, "the_leak", "camp")
    for quest, clue in [("the_leak", "A wet boot."), ("the_leak", "A dry boot."), ("the_landing", "No boot.")]:
        effects.apply(run, StoryEffects.model_construct(clue={quest: clue}), cause="")
    assert "2 clues" in show(game, "J")
    leak_first = show(game, "JC")
    assert leak_first.index("1. A wet boot.") < leak_first.index("2. A dry boot.") < leak_first.index("1. No boot.")
    landing_first = show(game, ["J", "down", "C"])
    assert landing_first.index("1. No boot.") < landing_first.index("1. A wet boot.")
