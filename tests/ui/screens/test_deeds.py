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


def test_walking_into_a_terminal_shows_its_odds(show):
    game = scenario(stage("At#B", {"aware": False, "fixtures": {"t": "security_terminal"}}, B={"starts": "asleep"}))
    screen = show(game, ["right"])
    assert "Hack the terminal" in screen
    assert "the alarm is raised" in screen


def test_a_stone_is_always_to_hand_and_its_preview_names_who_would_hear(show):
    guard = {"name": "sentry", "facing": "east", "stats": {"awareness": 1}}
    game = scenario(stage("A.......B.", {"aware": False}, A={"stance": "crouched"}, B=guard))
    assert "goes to look" in show(game, ["t", "enter"])
    assert "You throw a stone" in show(game, ["t", "enter", "right", "enter"])


def test_the_game_asks_before_a_step_into_a_cameras_cone(show):
    hall = "...A....\n........\nc.......\n........\n........\n########\nB......."
    game = scenario(stage(hall, {"aware": False, "fixtures": {"c": "camera"}}, B={"starts": "asleep"}))
    assert "Θ▪▪▪▪▪▪▪" in show(game, [])
    assert "A camera would see you there" in show(game, ["down"])
    assert game.world.where(1) == (3, 0)
