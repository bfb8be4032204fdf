"""What the screen says is true, and can be read to its end."""

from tests.story import begin_run, sheet


def words_of(screen):
    return " ".join(screen.replace("│", " ").split())


def test_a_refusal_on_the_sheet_is_shown_whole(show):
    game = begin_run(background="sniper")
    sheet(game).points = 0
    screen = words_of(show(game, ["c", "enter"]))
    assert "That takes 7 points, and you have" in screen and "armour. 0. " in screen
