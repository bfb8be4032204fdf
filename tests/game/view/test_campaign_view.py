"""The screens and the bot can read the run, and cannot change it."""

import pytest

from tests.story import begin_run, do
from wildlands.campaign.orders import Leave
from wildlands.game.saves import savefile
from wildlands.game.view.field import View


def test_the_view_follows_the_run():
    game = begin_run(at="bleen")
    campaign = View(game).campaign
    assert not campaign.travelling
    do(game, Leave())
    assert campaign.travelling
    assert campaign.place_id == "bleen"


def test_assigning_through_the_view_changes_nothing():
    game = begin_run(at="bleen")
    before = savefile.digest(game)
    campaign = View(game).campaign
    with pytest.raises(AttributeError):
        campaign.xp = 1000
    campaign.record.kills = 1000
    campaign.quests["made_up"] = None
    assert savefile.digest(game) == before
