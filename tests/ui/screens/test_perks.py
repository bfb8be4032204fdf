"""Choosing a perk, the paths to the master perks, and long shots folded away, at 80x24."""

from tests.campaign.party.test_perks import gunslinger, offer
from tests.story import YARD, begin_run, person, sheet, speak
from tests.support import RIFLE, scenario, stage
from wildlands.content.kinds.growth import Perk

HARD_TO_PLEASE = (
    YARD
    + person("ann", (2, 1))
    + """
[talk.ann]
who = "ann"
choices = [
    { say = "Flatter her.", check = { stat = "seduction", need = 6 }, success.set = "won", failure.set = "no" },
    { say = "Threaten her.", check = { stat = "blackmail", need = 6 }, success.set = "won", failure.set = "no" },
    { say = "Ask nicely.", set = "asked" },
]
"""
)


def test_the_offer_is_listed_and_enter_takes_one(show, content):
    game = gunslinger(2)
    drawn = offer(game)
    screen = show(game, ["c", "p"])
    assert all(content[Perk][id].name in screen for id in drawn)
    show(game, ["c", "p", "down", "enter"])
    assert sheet(game).perks[-1] == drawn[1]


def test_the_paths_put_the_nearest_master_perk_first(show):
    game = gunslinger(2)
    sheet(game).perks.append("ricochet")
    screen = show(game, ["c", "m"])
    assert "► Six Graves" in screen
    assert "1/2" in screen
    assert "It needs level 8 and Sidearms 7 and 1 more of its path." in screen
    assert "Sixth Chamber" in show(game, ["c", "m", "enter"])


def test_hopeless_replies_are_folded_away_and_can_still_be_given(show):
    game = begin_run(HARD_TO_PLEASE, "yard", "gunslinger")
    speak(game, "ann")
    screen = show(game, [])
    assert "long shots" in screen
    assert "Flatter" not in screen
    assert "Threaten her." in show(game, [*["down"] * _rows_above(screen, "long shots"), "enter"])
    show(game, ["1"])
    assert "asked" in game.journey.campaign.story.flags


def _rows_above(screen, words):
    rows = screen.splitlines()
    selected = next(number for number, row in enumerate(rows) if "► " in row)
    return next(number for number, row in enumerate(rows) if words in row) - selected


def test_hopeless_ploys_are_folded_away(show):
    game = scenario(stage("A....B", A=RIFLE, B=RIFLE))
    screen = show(game, ["T"])
    assert "long shots" in screen
    assert "Demand surrender" not in screen
    assert "Demand surrender" in show(game, ["T", *["down"] * _rows_above(screen, "long shots"), "enter"])
