"""Breaking things in a town."""

from tests.story import YARD, begin_run, do, person, who
from wildlands.sim.commands import StrikeAt
from wildlands.sim.components import Actor


def town_with(tile, witness_at):
    game = begin_run(YARD + person("ann", witness_at), at="yard")
    world = game.world
    world.terrain = world.terrain.changed({(2, 1): tile})
    world.get(who(game, "ann"), Actor).facing = 4  # west, towards the hero
    return game


def standing(game):
    return game.journey.campaign.story.standing.get("yard", 0)


def test_breaking_a_lamp_costs_standing_only_if_it_is_seen():
    seen = town_with("lamp_post", (4, 1))
    do(seen, StrikeAt((2, 1)))
    assert standing(seen) == -seen.journey.society.vandalism
    assert any("the broken lamp post" in line.text for line in seen.log)

    unseen = town_with("lamp_post", (9, 1))
    do(unseen, StrikeAt((2, 1)))
    assert unseen.world.terrain.tile((2, 1)).id == "broken_lamp"
    assert standing(unseen) == 0


def test_someone_who_is_caught_by_a_drum_has_been_wronged():
    game = town_with("fuel_drum", (4, 1))
    ann = who(game, "ann")
    wronged = game.journey.campaign.location.wronged
    do(game, StrikeAt((2, 1)))
    assert ann in wronged
