"""What exploring passes by, and what the planner and text mode say of the map."""

from tests.story import YARD, begin_run, do, give, person, who
from tests.support import RIFLE, scenario, slot, stage
from wildlands.campaign.places import fixtures
from wildlands.content.kinds.maps import Fixture
from wildlands.game.view.field import View
from wildlands.sim.commands import Drop, Step
from wildlands.sim.components import Awareness, Contact, Kit, Spotted
from wildlands.sim.systems import gear
from wildlands.ui.text import surroundings


def test_exploring_passes_by_what_was_dropped_until_something_else_falls_there(show):
    game = begin_run(YARD + person("ann", (5, 4), 'weapon = "parang"'), "yard")
    give(game, tin_bomb=1)
    hero = game.journey.hero
    pile = View(game).here
    do(game, Drop(slot(game.world, hero, "tin_bomb")))
    for _ in range(3):
        do(game, Step((1, 0)))
    assert "Within reach" not in show(game, "X")
    ann = who(game, "ann")
    gear.let_fall(game.world, ann, game.world.get(ann, Kit).items[0], pile)
    assert "Within reach" in show(game, "X")


def test_text_mode_lists_a_fixture_once_in_sight_or_out_of_it():
    game = begin_run(YARD, "yard")
    fixture = next(iter(game.world.content[Fixture].values()))
    for point in ((3, 1), (9, 1)):
        game.world.attach(fixtures.place(game.world, fixture.id, point), Spotted())
    listed = [point for words, point in surroundings.contacts(View(game)) if words.startswith(fixture.name)]
    assert listed == [(3, 1), (9, 1)]


def test_the_planner_shows_a_remembered_enemy_as_an_estimate(show):
    game = scenario(stage("A...#....\n....#...B\n.........", {"aware": False}, B=RIFLE))
    game.world.get(1, Awareness).contacts = {2: Contact((8, 1), 1)}
    text = show(game, ["v", "right"])
    assert all(words in text for words in ("? B", "~ marks an estimate", "~1%"))
    assert " 0%" not in text
