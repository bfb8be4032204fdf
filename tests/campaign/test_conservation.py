"""Items are conserved under the bot, under random commands and under random keys. `Ledger` does the asserting."""

from contextlib import suppress

import pytest

from tests.ledger import Ledger
from tests.story import begin_run, do, give, who
from tests.ui.test_monkey import Monkey
from tools.tour import STOPS, visit
from wildlands.campaign import orders
from wildlands.campaign.party import companions, goods
from wildlands.campaign.places import possessions
from wildlands.content.kinds.people import Companion
from wildlands.core.dice import Dice
from wildlands.core.grid.points import DIRECTIONS, add
from wildlands.game.view.field import View
from wildlands.lab.bot import batch
from wildlands.lab.bot.seat import Over, Stuck
from wildlands.sim import commands
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Kit
from wildlands.sim.ruleset import Refused


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.fixture
def ledger(monkeypatch):
    return Ledger(monkeypatch)


def random_command(game, dice):
    """Mostly ones that move things about, or move the party away from them."""
    run = game.journey
    world = game.world
    me = View(game).me
    slot = dice.between(0, len(world.get(me, Kit).items))
    if run.campaign.conversation:
        choice = orders.Choose(dice.between(0, len(View(game).story.scene().offers)))
        return dice.pick([choice, choice, choice, orders.Farewell(), orders.Sell(slot, 1)])
    if world.clock.fighting and dice.chance(0.8):
        return game.advice()
    direction = dice.pick(DIRECTIONS)
    nearby = world.near(world.where(me), 3) or [me]
    return dice.pick(
        [
            orders.Hand(run.hero, slot, dice.pick(run.party)),
            orders.Hand(dice.pick(run.party), slot, run.hero),
            orders.Address(dice.pick(nearby)),
            orders.Travel(direction, heedless=True),
            orders.Travel(direction, heedless=True),
            orders.Enter(),
            orders.Leave(),
            orders.Salvage(slot),
            commands.Step(direction),
            commands.Drop(slot),
            commands.Take(dice.pick([holder for holder, _ in world.each(Kit)]), 0),
            commands.Equip(slot),
            commands.Unload(slot),
            commands.Reload(),
            commands.Use(slot),
            commands.Plant(slot),
            commands.Throw(slot, add(world.where(me), direction)),
        ]
    )


@pytest.mark.parametrize(("seed", "count"), [(0, 400), (1, 400), *(soak(seed, 1500) for seed in range(2, 42))])
def test_under_random_commands(ledger, content, seed, count):
    game = begin_run(seed=seed, background="sniper", mode="wanderer")
    dice = Dice(seed, "commands")
    run = game.journey
    for companion in [id for id in content[Companion] if who(game, id)][:2]:
        companions.join(run, who(game, companion))
    give(
        game, door_cord=1, vote_note=1, hunting_scope=2, frag_grenade=2, wrench_hubcap=6, mine=2, road_pistol=2, tin=400
    )
    for _ in range(count):
        if game.outcome:
            break
        with suppress(Refused):
            do(game, random_command(game, dice))
    assert ledger.audits > 20


@pytest.mark.parametrize(("seed", "most_commands"), [(0, 300), *(soak(seed, 60_000) for seed in range(1, 7))])
def test_under_the_bot(ledger, content, seed, most_commands):
    player = batch.begin(content, batch.Orders(mode="wanderer"), seed)
    player.seat.most_commands = most_commands
    with suppress(Over, Stuck):
        player.play()
    assert ledger.audits > 200


@pytest.mark.parametrize("count", [150, soak(3000)])
@pytest.mark.parametrize("start", ["inventory", "shop", "road"])
def test_under_random_keys(ledger, content, tmp_path, start, count):
    monkey = Monkey(Dice(count, "conservation", start), count)
    while monkey.left:  # it may find the way to quit
        visit(content, STOPS[start], tmp_path, monkey)
    assert ledger.audits > 0


def rebuild(run, items):
    goods.exchange(run, {}, {item.id: item.count for item in items})


@pytest.mark.parametrize("fault", [rebuild, lambda run, items: None])
def test_the_ledger_catches_a_thing_that_is_rebuilt_or_lost(ledger, monkeypatch, fault):
    game = begin_run()
    run = game.journey
    harun = who(game, "harun")
    companions.join(run, harun)
    kits.stock(run.content, game.world.get(harun, Kit), {"door_cord": 1})
    do(game, orders.Leave())
    game.world.get(run.party[1], Actor).state = "dead"
    monkeypatch.setattr(possessions, "receive", fault)
    with pytest.raises(AssertionError, match="vanished"):
        do(game, orders.Enter())
