"""The smith's tab, the list of jobs, and reading about a thing's parts."""

import pytest

from tests.story import begin_run, give, speak
from tests.ui.screens.test_planner import Table
from wildlands.content.kinds.gear import Build
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.text.commands import obey

LADEN = Build("weapon", "slab", "wrench", ("hair_trigger", "runs_hot", "ill_famed"), ("wire_stock", "ghost_ring"))


@pytest.fixture
def game():
    """A hero with a plain pistol in hand, and a gun with as many parts as any has."""
    game = begin_run()
    pistol, laden = (kits.built(game.world.content, build) for build in (Build("weapon", "road_pistol"), LADEN))
    pistol.equipped = True
    game.world.get(game.journey.hero, Kit).items[:] = [pistol, laden]
    give(game, tin=500)
    return game


def in_hand(game):
    return kits.wielded(game.world.get(game.journey.hero, Kit))


def click_on(table, words):
    x, y = min((line.index(words), y) for y, line in enumerate(table.text.splitlines()) if words in line)
    for act in ("move", "press"):
        table.app.frame()
        table.app.screens[-1].point(Pointer(act, x, y))


def test_every_part_is_named_on_a_small_screen_and_examining_says_what_each_does(game, tmp_path):
    table = Table(game, tmp_path)
    table.press("i", "down")
    for words in ("good Slab .45", "Wrench make", "Hair trigger: each shot -1 AP", "Runs hot", "Ghost ring"):
        assert words in table.text
    table.press("enter", "x", "end")
    assert "Each aim -1 AP; shots -2 dice (beyond 10 tiles)" in table.text


def test_a_trait_is_moved_with_the_mouse_only_after_a_warning(game, tmp_path):
    speak(game, "bleen_gun_dealer", "the rack")
    table = Table(game, tmp_path)
    table.session.skip()
    table.press("tab", "tab")
    for words in ("road pistol", "Move in: Hair trigger"):
        click_on(table, words)
    assert "This destroys the good Slab .45" in table.text
    assert in_hand(game).traits == ()
    click_on(table, "Yes, break it up")
    assert in_hand(game).traits == ("hair_trigger",)
    assert "good road pistol. You have" in table.text


def test_text_mode_has_words_for_a_smiths_work(game, tmp_path):
    speak(game, "bleen_gun_dealer", "the rack")
    table = Table(game, tmp_path)
    table.session.skip()
    for words in ("sell", "smith", "road pistol", "rechamber for 10mm"):
        table.app.frame()
        obey(table.app, words)
    assert in_hand(game).caliber == "10mm"
