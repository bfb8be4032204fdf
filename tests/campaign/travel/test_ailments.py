"""What becomes of statuses on the road, at rest and in stories."""

import pytest

from wildlands.campaign.orders import Enter, Leave, Rest
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import effects
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.script import StoryEffects
from wildlands.core.body import TORSO
from wildlands.game import runs


@pytest.fixture
def bitten(content):
    game = runs.new_run(content, 1, None, "Siti", "bleen")
    statuses.give(game.world, game.journey.hero, content[Status]["envenomed"], 4)
    return game


def ailments(game):
    return statuses.names(game.world, game.journey.hero)


def body_of(game):
    return game.world.get(game.journey.hero, Body)


def test_stepping_off_a_map_and_back_is_no_cure(bitten):
    bitten.submit(Leave())
    bitten.submit(Enter())
    assert ailments(bitten) == ["Envenomed"]


def test_venom_does_all_its_harm_on_the_road(bitten, content):
    [tick] = content[Status]["envenomed"].on_turn
    before = body_of(bitten).hp[TORSO]
    bitten.submit(Leave())
    bitten.journey.pass_time(HOUR)
    assert body_of(bitten).hp[TORSO] == before - 4 * tick.harm
    assert ailments(bitten) == []


def test_the_road_leaves_the_envenomed_alive(bitten):
    body_of(bitten).hp[TORSO] = 3
    bitten.submit(Leave())
    bitten.journey.pass_time(HOUR)
    assert body_of(bitten).hp[TORSO] == 1
    assert bitten.world.is_up(bitten.journey.hero)


def test_a_status_with_no_end_outlasts_the_road_and_is_cured_by_rest(bitten, content):
    statuses.give(bitten.world, bitten.journey.hero, content[Status]["envenomed"], None)
    bitten.journey.pass_time(HOUR)
    assert ailments(bitten) == ["Envenomed"]
    bitten.submit(Rest())
    assert ailments(bitten) == []
    assert any("got over: Envenomed" in line.text for line in bitten.log)


def test_a_story_cures_a_status_and_gives_one(bitten):
    effects.apply(bitten.journey, StoryEffects.model_construct(cure=("envenomed",)), cause="a healer")
    assert ailments(bitten) == []
    effects.apply(bitten.journey, StoryEffects.model_construct(status=("envenomed",)), cause="a thorn")
    assert ailments(bitten) == ["Envenomed"]
