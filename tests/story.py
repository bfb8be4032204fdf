"""Small stories laid over the shipped data, and a player who walks up to people and says things."""

import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import toml_rs

from wildlands import ai
from wildlands.campaign.orders import Address, Choose, Enter, Farewell, Leave, Travel
from wildlands.campaign.story import dealing
from wildlands.campaign.travel import arrival
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.story import Quest
from wildlands.content.locations import DATA
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import distance, offset
from wildlands.game import data, runs
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.components import Identity, Kit
from wildlands.sim.systems import rounds

# A town with nothing in it but what a test casts there. The room on the right is out of the yard's sight.
_YARD = """
[town.yard]
name = "Yard"
allegiance = "saberions"
size = "small"
description = "A test."
map = "yard"
land = "road"
doctor = 5
[region.oasis]
rows = '''{rows}'''
towns = {{ Y = "yard" }}
[map.yard]
rows = '''
.......#####
.@.....#...#
.......#...#
.......+...#
.......#####
'''
"""

_ROWS = toml_rs.loads((DATA / "maps/oasis.toml").read_text(encoding="utf-8"))["region"]["oasis"]["rows"]
YARD = _YARD.format(rows=_ROWS.replace("B======", "B====Y="))


def person(id, at, extra=""):
    """A named townsperson in the yard."""
    extra += "" if "ai =" in extra else '\nai = "keeper"'
    return f"""
[template.{id}]
name = "{id.title()}"
proper = true
side = "saberions"
{extra}
[cast.{id}]
who = "{id}"
place = "yard"
at = {list(at)}
"""


@cache
def modded(text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "mod.toml").write_text(text, encoding="utf-8")
        return data.loader([Path(folder)]).content()


def begin_run(mod="", at="bleen", background="talker", seed=1, quests=(), **options):
    """The run has each of `quests`, whatever its seed would have dealt."""
    deal_by_seed = dealing.deal

    def deal(run):
        deal_by_seed(run)
        for id in quests:
            dealing.insist_on(run, run.content[Quest][id])

    with patch.object(dealing, "deal", deal):
        game = runs.new_run(modded(mod), seed, background, "Siti", at, **options)
    game.settle()
    return game


def do(game, command):
    events = game.submit(command)
    while not game.waiting and not game.outcome:
        events += game.advance()
    return events


def sheet(game):
    return game.world.get(game.journey.hero, Sheet)


def give(game, **goods):
    kits.stock(game.world.content, game.world.get(game.journey.hero, Kit), goods)


def who(game, id):
    return next((entity for entity, identity in game.world.each(Identity) if identity.template == id), None)


def stage_of(game, quest):
    progress = game.journey.campaign.story.quests[quest]
    return progress.lost or progress.stages[-1]


def offers(game):
    return [offer.choice.say for offer in View(game).story.scene().offers]


def say(game, words):
    [number] = [n for n, line in enumerate(offers(game)) if words in line] or [offers(game)]
    return do(game, Choose(number))


def hang_up(game):
    """A road event has to be answered. It gets the last of the choices that are surest to change nothing."""
    while conversation := game.journey.campaign.conversation:
        scene = View(game).story.scene()
        if conversation.event and scene.locked:
            risks = [(bool(o.refusal), bool(o.choice.fight), bool(o.attempt), o.choice.hours) for o in scene.offers]
            do(game, Choose(min(reversed(range(len(risks))), key=risks.__getitem__)))
        else:
            do(game, Farewell())


def step_toward(game, goal):
    """One step, or the end of the turn if there are not the AP for it."""
    view = View(game)
    others = [enemy.point for enemy in view.enemies if enemy.point != goal]
    costs = game.world.terrain.costs(1).copy()
    costs[goal[::-1]] = 1
    step = Step(offset(view.here, Reach(costs, view.here, blocked=others).path_to(goal)[0]))
    return do(game, EndTurn() if view.quote(step).refusal else step)


def approach(game, entity):
    for _ in range(400):
        if distance(View(game).here, game.world.where(entity)) <= 1 or game.journey.campaign.conversation:
            return
        step_toward(game, game.world.where(entity))
    raise AssertionError("never got there")


def speak(game, id, *lines):
    """Walks up to a person or a fixture, and says each of these in turn. Returns what happened."""
    hang_up(game)
    approach(game, who(game, id))
    events = do(game, Address(who(game, id)))
    for words in lines:
        events += say(game, words)
    return events


def fight_on(game):
    """Lets the AI give the player's commands until the fight is over, or someone wants to talk."""
    for _ in range(3000):
        if game.outcome or not game.world.clock.fighting or game.journey.campaign.conversation:
            return
        do(game, ai.decide(game.world, View(game).me))
    raise AssertionError("the fight never ended")


def go_to(game, place):
    """By the road, slipping away from whatever is met there."""
    run = game.journey
    while run.campaign.location.cell != run.cell_of(place) or run.campaign.location.travelling:
        hang_up(game)
        fight_on(game)
        hang_up(game)
        assert not game.outcome
        if game.world.clock.fighting:
            continue
        if not run.campaign.location.travelling:
            do(game, Leave())
        elif run.campaign.location.cell == run.cell_of(place):
            do(game, Enter())
        else:
            do(game, Travel(offset(run.campaign.location.cell, View(game).story.way_to(run.cell_of(place)).path[0])))


def jump(game, cell):
    """Into the place at this cell, with no time spent and nothing met on the way."""
    arrival.leave_for_the_road(game.journey)
    game.journey.campaign.location.cell = cell
    rounds.start(game.world)
    return do(game, Enter())


def load_dice(monkeypatch, game, face):
    """From now on, every die of the campaign's checks shows this."""
    dice = Dice(0)
    dice.d = lambda sides: min(face, sides)
    monkeypatch.setattr(type(game.journey.campaign), "dice", lambda self: dice)
