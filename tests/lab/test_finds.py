"""The bot learns relics, wakes those that suit, and breaks down rounds."""

from tests.story import give, load_dice
from wildlands.campaign.treasure import relics
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.people import Background
from wildlands.game import runs
from wildlands.lab.bot import batch, finds, gear
from wildlands.lab.bot.seat import Seat
from wildlands.sim.components import Kit


def seated(content):
    game = runs.new_run(content, 1, "talker", "Siti", "bleen")
    game.settle()
    return Seat(game, batch.playbook_for(content, content[Background]["talker"], 1), spare=False)


def awake(seat):
    return [
        thing.item.id for thing in seat.view.things(seat.story.hero) if thing.use == "relic" and thing.item.equipped
    ]


def test_it_studies_a_relic_and_wakes_it(content, monkeypatch):
    seat = seated(content)
    load_dice(monkeypatch, seat.game, 9)
    give(seat.game, **{relics.disguise(seat.game.journey, content[Supply]["relic_moth"]).id: 1})
    finds.sort_out(seat)
    assert awake(seat) == ["relic_moth"]


def test_it_leaves_asleep_a_relic_that_would_spoil_its_shooting(content):
    seat = seated(content)
    give(seat.game, relic_heat_haze=1)
    finds.sort_out(seat)
    assert awake(seat) == []


def test_it_breaks_down_rounds_when_it_is_short(content):
    seat = seated(content)
    hero = seat.story.hero
    kit = seat.game.world.get(hero, Kit)
    kit.items = [item for item in kit.items if item.kind != "ammo"]
    give(seat.game, **{"50_fmj": 20})
    finds.sort_out(seat)
    assert seat.story.carried("50_fmj") == 0
    assert gear.rounds(seat, hero, gear.gun_of(seat, hero).caliber) > 0
