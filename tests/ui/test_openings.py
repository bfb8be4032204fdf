"""What the screens show as a run begins."""

from wildlands.campaign.orders import Farewell
from wildlands.campaign.story import rumours
from wildlands.game import runs


def test_a_first_conversation_does_not_hide_the_prologue(content, show):
    assert "the wrong jar" in show(runs.new_run(content, 1, "gunslinger", "Siti", opening="pen"), "")


def test_a_character_who_is_still_to_be_built_is_not_spoken_to(content):
    game = runs.new_run(content, 1, "custom", "Siti", opening="pen")
    assert game.journey.campaign.conversation is None
    assert "the wrong jar" in game.log[0].text


def test_the_panel_and_the_journal_say_nothing_of_the_war_until_it_is_heard_of(content, show):
    game = runs.new_run(content, 1, "gunslinger", "Siti", opening="pen")
    game.submit(Farewell())
    assert "Army marches" not in show(game, "")
    assert "The war" not in show(game, "J")
    rumours.tell(game.journey)
    assert "Army marches" in show(game, "")
    assert "To win: ask around" in show(game, "J")
