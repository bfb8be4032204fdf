"""Attacking things from the keyboard."""

from tests.support import RIFLE, scenario, stage
from wildlands.combat.ground import breaking

LEGEND = {"legend": {"o": "fuel_drum", "k": "crate", "b": "barred_door"}}
SURE_SHOT = RIFLE | {"stats": {"rifles": 10}}


def test_targeting_offers_the_drum_beside_an_enemy_first_and_says_whom_it_would_catch(show):
    game = scenario(stage("A...o.......oB", LEGEND, A=SURE_SHOT, B={"name": "raider"}))
    assert "B things" in show(game, ["f"])
    screen = show(game, ["f", "B"])
    assert "Explodes" in screen
    assert "raider" in screen
    assert "fuel drum explodes" in show(game, ["B", "f", " "]) + " ".join(line.text for line in game.log)
    assert game.world.terrain.tile((4, 0)).id == "fuel_drum"


def test_a_drum_that_would_catch_the_player_is_asked_about(show):
    game = scenario(stage("A.o.......B", LEGEND, A=SURE_SHOT))
    assert "It would catch" in show(game, ["B", "f"])
    assert game.world.terrain.tile((2, 0)).id == "fuel_drum"


def test_wear_shows_as_a_glyph(show):
    game = scenario(stage("A...k....B", LEGEND))
    assert "⌜" not in show(game, [])
    breaking.wear_down(game.world, (4, 0), 1, 1)
    assert "⌜" in show(game, [])


def test_walking_into_a_barred_door_offers_the_kick(show):
    game = scenario(stage("Ab.B", LEGEND | {"aware": False}))
    assert "Kick the door in" in show(game, ["right"])
