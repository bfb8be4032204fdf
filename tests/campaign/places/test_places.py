"""A town's day, closed ground, lower levels, hidden towns and the Basin."""

import pytest

from tests.story import YARD, begin_run, do, give, jump, person, say, sheet, speak, step_toward, who
from tests.support import of_type
from wildlands.campaign.events import Sickened, Trespassed, Witnessed
from wildlands.campaign.orders import Leave, Rest, Travel
from wildlands.campaign.places import townlife
from wildlands.campaign.state import HOUR
from wildlands.content.kinds.places import Land, Site, Town
from wildlands.core.grid.points import neighbours, offset
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn, Equip
from wildlands.sim.components import Actor, Awareness

CELLAR = (
    YARD
    + person("ann", (2, 0), 'facing = "south"')
    + """
[fixture.hatch]
name = "hatch"
glyph = ">"
[fixture.ladder]
name = "ladder"
glyph = "<"
[cast.hatch]
who = "hatch"
place = "yard"
at = [0, 4]
[talk.hatch]
who = "hatch"
choices = [{ say = "down", go = "cellar" }]
[talk.ladder]
who = "ladder"
choices = [{ say = "up", go = "yard" }]
[site.cellar]
name = "Cellar"
description = "A test."
near = "yard"
within = "yard"
map = "cellar"
[map.cellar]
rows = "@..x"
fixtures = { x = "ladder" }
[zone.patch]
name = "Ann's patch"
place = "yard"
area = [2, 1, 4, 2]
"""
)


def test_the_game_starts_at_peace_in_every_town_and_land(content):
    for place in (*content[Town].values(), *(land for land in content[Land].values() if land.minutes)):
        game = begin_run(at=place.id)
        assert place.name.casefold() in game.world.setting.name.casefold(), place.id
        assert not game.world.clock.fighting, place.id


def test_a_town_sleeps_at_night_and_is_back_at_work_in_the_morning():
    game = begin_run(at="bleen")
    run = game.journey
    desk = game.world.where(who(game, "lim"))

    def asleep():
        return sum(game.world.get(entity, Awareness).alertness == "asleep" for entity, _ in game.world.each(Actor))

    assert asleep() == 0
    run.pass_time(15 * HOUR)
    townlife.keep_hours(run, arriving=True)
    assert asleep() >= 10
    do(game, Rest())
    assert asleep() == 0
    assert game.world.where(who(game, "lim")) == desk


def test_wrench_moves_its_walls_overnight_but_not_by_day():
    game = begin_run(at="wrench")
    first = game.world.terrain.kinds.copy()
    cell = game.journey.campaign.location.cell
    jump(game, cell)
    assert (game.world.terrain.kinds == first).all()
    do(game, Rest())
    assert (game.world.terrain.kinds != first).sum() > 100


def test_a_lower_level_leads_back_to_where_you_went_down():
    game = begin_run(CELLAR, "yard")
    speak(game, "hatch")
    above = View(game).here
    say(game, "down")
    assert game.world.setting.name == "Cellar"
    speak(game, "ladder", "up")
    assert (game.world.setting.name, View(game).here) == ("Yard", above)


def test_a_trespasser_is_warned_before_anyone_minds():
    game = begin_run(CELLAR, "yard")
    assert of_type(step_toward(game, (2, 1)), Trespassed)
    assert not game.journey.campaign.story.standing
    events = []
    while not game.journey.campaign.conversation and game.world.clock.round < 20:
        events += do(game, EndTurn())
    assert of_type(events, Witnessed)
    assert game.journey.campaign.story.standing["yard"] < 0
    assert not game.world.clock.fighting


def test_loreshone_is_not_on_the_map_until_you_are_led_there(content):
    assert {town.id for town in View(begin_run(at="oasis")).story.towns.values()} == set(content[Town]) - {"loreshone"}
    assert "loreshone" in {town.id for town in View(begin_run(at="loreshone")).story.towns.values()}


def test_the_bloodsand_ruins_go_down_several_levels(content):
    assert sum(site.id.startswith("bloodsand") and bool(site.within) for site in content[Site].values()) >= 3


@pytest.mark.parametrize("wraps", [0, 1])
def test_the_basin_kills_the_unprotected_in_three_cells(wraps):
    game = begin_run("[land.basin]\ndanger = 0", "basin")
    run = game.journey
    sick = []
    give(game, **{"basin_wrap": 1} if wraps else {})
    do(game, Leave())
    for _ in range(3):
        here = run.campaign.location.cell
        there = next(cell for cell in neighbours(here) if run.region.land(cell).plague and cell not in run.towns)
        assert View(game).story.is_deadly(there) != wraps
        sick += of_type(do(game, Travel(offset(here, there))), Sickened)
    assert (len(sick), bool(game.outcome)) == ((0, False) if wraps else (3, True))


def test_you_can_wait_for_night_but_it_brings_no_edge_back():
    game = begin_run(at="bleen")
    sheet(game).edge = 0
    do(game, Rest(until_dark=True))
    assert (game.world.setting.time, game.journey.campaign.seconds // HOUR, sheet(game).edge) == ("night", 19, 0)
    assert "already" in View(game).quote(Rest(until_dark=True)).refusal


def test_a_robe_lets_you_walk_in_moonstone_only_while_you_wear_it():
    game = begin_run(at="moonstone")
    give(game, order_robe=1)
    assert View(game).story.zones()
    do(game, Equip(next(thing.slot for thing in View(game).things(View(game).me) if thing.item.id == "order_robe")))
    assert not View(game).story.zones()
