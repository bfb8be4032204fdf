"""A rest says what it will cost and give, and takes no longer than it must."""

import re

import pytest

from tests.story import begin_run, sheet
from wildlands.campaign.state import HOUR
from wildlands.combat.character.components import Body


def wounded(lost, hour):
    game = begin_run()
    game.journey.pass_time((hour * HOUR - game.journey.campaign.seconds) % (24 * HOUR))
    body = game.world.get(game.journey.hero, Body)
    body.set_hp([body.hp[0], max(1, body.hp[1] - lost), *body.hp[2:]])
    return game, body


@pytest.mark.parametrize(("lost", "hour"), [(2, 7), (9, 22), (25, 20)])
@pytest.mark.parametrize(("key", "label"), [("H", "Rest until healed"), ("R", "Rest until dawn")])
def test_a_rest_takes_and_gives_what_it_said(show, lost, hour, key, label):
    game, body = wounded(lost, hour)
    hours, gain = map(int, re.search(rf"{label} +(\d+) hours?: \+(\d+) HP", show(game, key)).groups())
    seconds = game.journey.campaign.seconds
    hp = sum(body.hp)
    show(game, key + key)
    assert game.journey.campaign.seconds - seconds == hours * HOUR
    assert sum(body.hp) - hp == gain


@pytest.mark.parametrize("key", "RH")
def test_a_scratch_does_not_cost_a_day(show, key):
    game, body = wounded(2, 7)
    seconds = game.journey.campaign.seconds
    show(game, [key, "enter"])
    assert body.hp == body.most
    assert game.journey.campaign.seconds - seconds <= 3 * HOUR


def test_with_nothing_to_regain_the_party_stays_up_unless_told(show):
    game, _ = wounded(0, 7)
    seconds = game.journey.campaign.seconds
    assert "24 hours: nothing to regain" in show(game, "R")
    show(game, ["R", "enter"])
    assert game.journey.campaign.seconds == seconds


def test_spent_edge_is_worth_the_night(show):
    game, _ = wounded(2, 7)
    sheet(game).edge -= 1
    assert "24 hours: +2 HP, +1 Edge" in show(game, "R")
    show(game, ["R", "enter"])
    assert sheet(game).edge == sheet(game).most_edge


def test_a_bed_at_an_inn_says_how_long_the_night_is(show):
    game, _ = wounded(2, 9)
    key, hours = re.search(r"(\d) +\[.*, (\d+) hours\] A bed", show(game, [*"Ginn", "enter"])).groups()
    seconds = game.journey.campaign.seconds
    show(game, key)
    assert (game.journey.campaign.seconds - seconds) // HOUR == int(hours)
