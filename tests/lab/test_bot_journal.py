"""The bot goes by the journal, and gets out of a fight that it is losing."""

import pytest

from tests.story import YARD, begin_run, person
from wildlands.campaign.story import effects
from wildlands.campaign.travel import arrival, encounters
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.people import Playbook
from wildlands.content.kinds.sides import Band
from wildlands.core.dice import Dice
from wildlands.lab.bot.planning.leads import Memory
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Seat
from wildlands.sim.components import Awareness, Contact
from wildlands.sim.systems import rounds


def seat_at(game):
    return Seat(game, game.world.content[Playbook]["gunslinger"], spare=False)


@pytest.mark.parametrize(
    ("directions", "is_a_secret"),
    [('journal = "Ask about."', True), ('journal = "Ask Ann."', False), ('journal = "Ask.", see = "ann"', False)],
)
def test_it_speaks_in_a_town_only_to_someone_whom_the_journal_names(directions, is_a_secret):
    story = f"""
[quest.job]
name = "Job"
town = "yard"
stages.ask = {{ {directions}, at = "yard" }}
stages.told = {{ journal = "Done.", end = "done" }}

[talk.job]
who = "ann"
choices = [
    {{ say = "work", stage = "job.ask" }},
    {{ say = "tell", when = {{ stage = "job.ask" }}, stage = "job.told" }},
]
"""
    game = begin_run(YARD + person("ann", (2, 1)) + story, "yard")
    effects.enter(game.journey, "job", "ask")
    seat = seat_at(game)
    lead = Planner(seat, Memory(seat)).by_the_journal("job").toward(("stage", "job.told"))
    assert (lead.kind, lead.subject) == ("say", "ann")
    assert lead.is_a_secret == is_a_secret


@pytest.mark.parametrize(("edge", "flees"), [(0, True), (3, False)])
def test_it_retreats_from_an_enemy_who_has_not_found_it_once_its_edge_is_gone(edge, flees):
    game = begin_run('[template.post]\nname = "post"\nside = "bandits"\nai = "dummy"', "oasis", "gunslinger")
    run = game.journey
    arrival.arrive(run)
    band = run.content[Band]["road_thieves"].model_copy(update={"members": {"post": (1, 1)}})
    [enemy] = encounters.meet(run, band, Dice(1), forewarned=True)
    world = run.world
    world.get(enemy, Awareness).alertness = "searching"
    world.get(run.hero, Awareness).contacts[enemy] = Contact(world.where(enemy), world.clock.round, seen=False)
    world.get(run.hero, Sheet).edge = edge
    rounds.start(world, first=run.hero)
    game.witness([], moved=True)
    player = Player(seat_at(game))
    assert player.fighter.is_retreating() == flees
    while player.fighter.is_retreating():
        player.step()
    assert game.journey.campaign.location.travelling == flees
