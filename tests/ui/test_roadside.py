"""Road events and prisoners on the screen, under the mouse and in text mode."""

import pytest

from tests.campaign.roadside.test_prisoners import field_of
from tests.campaign.roadside.test_road_events import ALWAYS, EVENTS, meet, on_the_road
from tests.story import give, hang_up
from tests.ui.screens.test_planner import Table
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.field.spoils import Spoils
from wildlands.ui.text.commands import obey


def click_on(table, words):
    row, line = next((row, line) for row, line in enumerate(table.text.splitlines()) if words in line)
    for act in ("move", "press"):
        table.app.frame()
        table.app.screens[-1].point(Pointer(act, line.index(words), row))


def test_an_event_shows_its_odds_and_terms_and_is_answered_with_the_mouse(tmp_path):
    table = Table(meet("bridge_measurers"), tmp_path)
    assert "Two men and a knotted string" in table.text
    assert "[Impersonation " in table.text
    assert "[1 h, ambush] Follow them" in table.text
    click_on(table, "Sell them")
    assert "+35 tin." in table.text
    click_on(table, "(Go on.)")
    assert not table.session.in_conversation


@pytest.mark.soak
@pytest.mark.parametrize("id", EVENTS)
def test_every_event_fits_the_smallest_screen(id, tmp_path):
    table = Table(meet(id), tmp_path)
    assert EVENTS[id].name in table.text
    assert "more ↓" not in table.text


def test_a_journey_stops_at_an_event_and_two_keys_take_it_up_again(tmp_path):
    table = Table(on_the_road(ALWAYS), tmp_path)
    table.press("t", "down", "down", "enter")
    goal = table.session.destination
    assert table.session.view.story.conversation.event
    assert table.session.notice == ""
    hang_up(table.game)
    table.session._view = None
    table.press("t", "enter")
    assert table.session.destination == goal


def test_prisoners_come_up_by_themselves_after_a_fight_and_then_their_gear(tmp_path):
    game = field_of("bandit", "bandit_deserter")
    hang_up(game)
    give(game, bandage=1)
    game.witness([])
    table = Table(game, tmp_path)
    table.session.has_fought = True
    table.app.screens[-1].tick()
    assert "[3 h, +30 tin, Bleen -1] Ransom them" in table.text
    assert "more ↓" not in table.text
    table.press("1")
    table.app.screens[-1].tick()
    assert isinstance(table.app.screens[-1], Spoils)


def test_prisoners_who_are_put_off_wait_for_the_talk_key(tmp_path):
    game = field_of("bandit")
    table = Table(game, tmp_path)
    table.press("esc")
    assert "T prisoners" in table.text
    table.press("T")
    assert "You have taken" in table.text


def test_an_event_is_answered_by_number_in_text_mode(tmp_path):
    table = Table(meet("bridge_measurers"), tmp_path)
    table.app.frame()
    obey(table.app, "3")
    assert table.game.journey.campaign.story.standing["combine"] == 1
