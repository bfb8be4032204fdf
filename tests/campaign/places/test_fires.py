"""Fire in the campaign: it is a crime in a town, people get away from it, and it burns out behind the party."""

from tests.story import YARD, begin_run, do, give, person, who
from tests.support import slot
from wildlands.campaign.orders import Enter, Leave
from wildlands.campaign.travel import weather
from wildlands.combat.character.components import Body
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.grid.masks import mask_of
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn, Throw
from wildlands.sim.components import Fire
from wildlands.sim.elements import fire
from wildlands.ui import confirmations

SLICK = [(x, y) for x in (4, 5, 6) for y in range(5)]


def oil_fire(mod=""):
    game = begin_run(YARD + mod, "yard")
    world = game.world
    world.setting.wind = None
    world.terrain = world.terrain.changed(dict.fromkeys(SLICK, "oil"))
    fire.light(world, mask_of([(6, 0)], world.terrain.kinds.shape), bare_rounds=0, by=None)
    return game


def test_a_fire_that_is_left_has_burnt_out_when_the_party_returns():
    game = oil_fire()
    do(game, Leave())
    do(game, Enter())
    assert not game.world.each(Fire)
    assert {game.world.terrain.tile(point).id for point in SLICK} == {"ash"}


def test_townspeople_get_out_of_its_way():
    game = oil_fire(person("ali", (5, 3)))
    body = game.world.get(who(game, "ali"), Body)
    while game.world.each(Fire):
        do(game, EndTurn())
    assert game.world.terrain.tile((5, 3)).id == "ash"
    assert list(body.hp) == list(body.most)


def test_a_campaign_saved_in_a_fire_goes_on_the_same():
    game = oil_fire()
    copy = savefile.decode(game.world.content, savefile.encode(game))
    for each in (game, copy):
        for _ in range(3):
            do(each, EndTurn())
    assert game.world.each(Fire)
    assert savefile.digest(copy) == savefile.digest(game)


def test_starting_a_fire_in_a_town_is_asked_about_and_is_a_crime():
    game = begin_run(YARD + person("ali", (1, 2)), "yard")
    give(game, fire_bottle=1)
    throw = Throw(slot(game.world, game.journey.hero, "fire_bottle"), (5, 1))
    assert "crime" in confirmations.warning_for(View(game), throw)
    do(game, throw)
    assert game.journey.campaign.story.standing["yard"] == -game.world.content.tuning(FireTuning).arson


def test_the_wind_holds_for_hours_and_comes_from_every_side(content):
    tuning = content.tuning(FireTuning)
    spell = tuning.wind_hours * 3600
    winds = [weather.wind(1, number * spell, tuning) for number in range(200)]
    assert winds == [weather.wind(1, (number + 1) * spell - 1, tuning) for number in range(200)]
    assert None in winds
    assert {wind.to for wind in winds if wind} == set(range(8))
