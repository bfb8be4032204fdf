"""Fire on the screen and in words, and walks that keep out of it."""

import re

from tests.support import scenario, stage
from wildlands.game.view.field import View
from wildlands.ui.text import surroundings

GROUND = {"legend": {"|": "cane", "*": "burning_cane"}, "aware": False, "wind": {"to": "east"}}
YARD = "A..*|...\n........\n........\n########\nB......."


def blaze(drawing=YARD):
    return scenario(stage(drawing, GROUND, B={"starts": "asleep"}))


def test_flames_their_next_tiles_and_the_wind_are_all_shown_by_glyphs(show):
    screen = show(blaze(), [])
    assert re.search(r"[▲▴]▵", screen)
    assert "Breeze →" in screen


def test_they_are_told_in_words_too():
    told = " ".join(surroundings.warnings(View(blaze("A*|\n###\nB.."))))
    assert "Fire on 1 tile." in told
    assert "a breeze to the east" in told
    assert "A step east is in the flames." in told


def test_a_route_goes_round_them():
    view = View(blaze())
    legs = view.tactics.route((6, 0)).legs
    assert legs
    assert not any(view.hazard_map.at(leg.point) for leg in legs)


def test_running_stops_short_and_a_step_into_them_asks(show):
    game = blaze()
    show(game, ["-", "right"])
    assert game.world.where(1) == (2, 0)
    assert "That stops in the flames" in show(game, ["right"])
    assert game.world.where(1) == (2, 0)
