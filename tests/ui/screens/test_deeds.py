"""One key lists what can be done from where the player stands."""

from tests.support import scenario, stage

ROOMS = ".A/...\n######\nB....."


def test_the_line_of_keys_names_a_deed_and_the_menu_does_it(show):
    game = scenario(stage(ROOMS, {"aware": False, "legend": {"/": "open_door"}}, B={"starts": "asleep"}))
    assert "d do: close" in show(game, [])
    assert "Close the door" in show(game, ["d"])
    show(game, ["d", "enter"])
    assert game.world.terrain.tile((2, 0)).id == "door"


def test_with_nothing_to_do_the_key_says_so(show):
    game = scenario(stage("A....B"))
    assert "d do" not in show(game, [])
    assert "There is nothing beside you" in show(game, ["d"])
