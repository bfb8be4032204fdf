"""Statuses and doses over a run: on the road, at rest, in an export, and in the bot's hands."""

from tests.story import begin_run, do
from wildlands.arena import export
from wildlands.arena.stage import Stage
from wildlands.campaign.orders import Leave, Rest
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.content.effects.statuses import Status
from wildlands.core.body import TORSO
from wildlands.lab.bot import batch, shopping
from wildlands.lab.bot.chores import Chores
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.commands import Use
from wildlands.sim.components import ActiveStatus, Item, Kit
from wildlands.sim.snapshot import take_snapshot

MOD = """
[status.knit]
name = "Knit"
rounds = 3
helpful = true
on_turn = [{ heal = 2 }]

[status.ache]
name = "Ache"
cured_by = "rest"

[supply.test_balm]
name = "balm"
use = "dose"
price = 5
on_use = [{ status = "knit" }, { cure = "ache" }]

"""


def afflict(game, id, rounds):
    statuses.give(game.world, game.journey.hero, game.world.content[Status][id], rounds)


def give_balm(game):
    kit = game.world.get(game.journey.hero, Kit)
    kits.add(kit, Item("supply", "test_balm"))
    return [item.id for item in kit.items].index("test_balm")


def test_a_dose_taken_on_the_road_does_all_its_healing_as_time_passes():
    game = begin_run(MOD)
    do(game, Leave())
    body = game.world.get(game.journey.hero, Body)
    body.hp[TORSO] -= 10
    do(game, Use(give_balm(game)))
    game.journey.pass_time(3600)
    assert body.most[TORSO] - body.hp[TORSO] == 10 - 3 * 2
    assert not statuses.of(game.world, game.journey.hero)


def test_only_a_rest_ends_what_a_rest_cures():
    game = begin_run(MOD)
    afflict(game, "ache", None)
    game.journey.pass_time(3600)
    assert statuses.find(game.world, game.journey.hero, "ache")
    do(game, Rest(hours=1))
    assert not statuses.of(game.world, game.journey.hero)


def test_an_exported_fight_keeps_statuses(tmp_path):
    game = begin_run(at=None, background="sniper")
    afflict(game, "envenomed", 7)
    afflict(game, "envenomed", 7)
    game.last_fight = take_snapshot(game.world)
    game.seen_since = set(game.world.entities())
    again = Stage.open(str(export.write(game, (), tmp_path))).set(0)
    assert list(statuses.of(again, 1)) == [ActiveStatus("envenomed", 7, 2)]


def seat_at(game):
    playbook = batch.playbook_for(game.world.content, game.world.content.tables["background"]["talker"], 1)
    return Seat(game, playbook, spare=False)


def test_the_bot_takes_a_remedy_after_a_fight():
    game = begin_run(MOD)
    give_balm(game)
    afflict(game, "ache", None)
    Chores(seat_at(game), legs=None, memory=None).after_a_fight()
    assert not statuses.find(game.world, game.journey.hero, "ache")


def test_the_bot_would_buy_a_dose():
    game = begin_run(MOD)
    kits.add(game.world.get(game.journey.hero, Kit), Item("supply", "tin", 500))
    assert shopping._need_for(seat_at(game), "test_balm", price=5) == 1
