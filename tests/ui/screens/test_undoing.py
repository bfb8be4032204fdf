"""The key that undoes, on the map and on the character sheet."""

import pytest

from tests.story import begin_run
from tests.support import RIFLE, scenario, stage
from wildlands.combat.character.components import Sheet


def test_backspace_takes_a_step_back(show):
    game = scenario(stage("A.......B", A=RIFLE))
    assert "take that move back" in show(game, ["right", "backspace"])
    assert game.world.where(1) == (0, 0)


@pytest.mark.parametrize(("between", "is_given_back"), [([], True), (["esc"], False), (["esc", "c"], False)])
def test_points_are_given_back_until_the_sheet_is_closed(show, between, is_given_back):
    game = begin_run(background="sniper")
    game.world.get(game.journey.hero, Sheet).points = 30
    # The sheet opens at Rifles, which waits for a higher level.
    show(game, ["c", "up", "enter", *between, "backspace"])
    assert (game.world.get(game.journey.hero, Sheet).points == 30) == is_given_back
