"""What the screen says is true, and can be read to its end."""

import re

import pytest

from tests.story import YARD, begin_run, person, sheet, speak
from tests.support import RIFLE, stage
from wildlands.arena.stage import Stage
from wildlands.campaign.state import HOUR
from wildlands.content.kinds.places import Site
from wildlands.game import runs
from wildlands.game.view import knowledge
from wildlands.sim.components import Kit
from wildlands.sim.systems import dying
from wildlands.ui.settings import Settings


def words_of(screen):
    return " ".join(screen.replace("│", " ").split())


def test_a_refusal_on_the_sheet_is_shown_whole(show):
    game = begin_run(background="sniper")
    sheet(game).points = 0
    sheet(game).level = 5  # from which Rifles can rise to 8
    screen = words_of(show(game, ["c", "enter"]))
    assert "That takes 7 points, and you have" in screen
    assert "armour. 0. " in screen


REBOUND = {"attack": "B", "crouch": "V", "wait": "Y", "quit": "D"}


def test_a_briefing_names_the_players_own_keys(show):
    game = Stage.open("m01_toll").game(1)
    for keys in ("", "m"):
        screen = words_of(show(game, keys, (160, 50), settings=Settings(keys=REBOUND, tips=False)))
        assert "[V]" in screen
        assert "[B]" in screen
        assert "[Y]" in screen
        assert "[f]" not in screen


@pytest.mark.parametrize(("keys", "words"), [("", "Press B"), ("?sshooting", "Press [B]"), (["esc"], "[D] quits")])
def test_tips_help_and_notices_name_the_players_own_keys(show, keys, words):
    game = runs.new_run(begin_run().world.content, 1, "sniper", "Siti")
    assert words in words_of(show(game, keys, (160, 50), settings=Settings(keys=REBOUND)))


def test_someone_who_has_surrendered_is_a_person_and_no_body(show):
    game = stage("A..B.....C", B=RIFLE | {"name": "bandit", "glyph": "b"}).game(0)
    dying.knock_out(game.world, 2, "yielded")
    knowledge.remember(game.world)
    screen = show(game, "")
    assert "Ψ  bandit B, yie" in screen
    assert re.search("@..Ψ", screen)
    assert "%  bandit" not in screen


@pytest.mark.parametrize(("condition", "name"), [(10, "plate"), (1, "damaged plate"), (0, "ruined plate")])
def test_armour_is_listed_as_it_is(show, condition, name):
    game = stage("A....B", A={"armor": ["plate"]}).game(0)
    game.world.get(1, Kit).items[0].condition = condition
    game.settle()
    assert f"► {name} " in show(game, "i")


def test_there_is_no_dawn_in_a_place_with_its_own_light(content, show):
    site = next(site for site in content[Site].values() if site.light == "dusk")
    game = runs.new_run(content, 1, "sniper", "Siti", site.id)
    game.journey.pass_time((2 * HOUR - game.journey.campaign.seconds) % (24 * HOUR))
    assert re.search(r"02:00 +dim", show(game, ""))


def test_the_odds_of_a_line_are_shown_to_their_end(show):
    talk = """
[talk.kim]
who = "kim"
text = "Well?"
[[talk.kim.choices]]
say = "Pay up."
again = 3
check = { stat = "negotiation", against = "concentration" }
success = { text = "Fine." }
failure = { text = "No.", standing = { saberions = -1 } }
"""
    game = begin_run(YARD + person("kim", [2, 1]) + talk, at="yard")
    speak(game, "kim")
    assert "One try in 3 days." in words_of(show(game, ""))
