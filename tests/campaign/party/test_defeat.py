"""Being beaten, and what a finished run leaves."""

import pytest

from tests.story import YARD, begin_run, do, give, person, speak, who
from wildlands.campaign.orders import Enter, Leave
from wildlands.campaign.party import defeat
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor, Identity, Kit
from wildlands.sim.systems import detection, dying, rounds


def beaten_by(side):
    game = begin_run(YARD + person("ann", (5, 1)).replace("saberions", side), "yard", "gunslinger")
    give(game, leak_slips=1)
    fall(game)
    return game


def fall(game):
    world = game.world
    hero = game.journey.hero
    detection.notice(world, who(game, "ann"), hero)
    rounds.resume(world)
    dying.fall(world, hero)
    game.settle()


def test_bandits_rob_you_once_and_keep_what_they_took():
    game = beaten_by("bandits")
    run = game.journey
    assert run.campaign.location.travelling
    assert [run.carried(id) for id in ("tin", "quilted_vest", "leak_slips")] == [
        0,
        0,
        1,
    ]
    do(game, Enter())
    assert kits.count(game.world.get(who(game, "ann"), Kit), "tin") == 60
    fall(game)
    assert game.outcome


@pytest.mark.parametrize(("fixture", "way_out"), [("gate", ("turnkey", "haul stone")), ("drain", ("spoon",))])
def test_slavers_take_you_to_a_cell_that_even_the_penniless_can_leave(fixture, way_out):
    game = beaten_by("slavers")
    assert game.world.setting.name == "Forchan"
    assert not game.journey.carried("card_room_revolver")
    [store] = [entity for entity, identity in game.world.each(Identity) if identity.name == "your gear"]
    assert kits.count(game.world.get(store, Kit), "card_room_revolver") == 1
    do(game, EndTurn())
    assert View(game).quote(Leave()).refusal == "You are locked in."
    speak(game, f"forchan_cell_{fixture}", *way_out)
    assert not game.outcome
    assert not View(game).quote(Leave()).refusal


def test_a_death_leaves_one_record_in_place_of_the_save(tmp_path):
    folder = SaveFolder(tmp_path)
    game = beaten_by("beasts")
    folder.write(game)
    game.journey.campaign.record.blow = "a boar"
    folder.bury(game)
    folder.bury(game)
    [record] = folder.records()
    assert record.startswith("Siti, level 1 gunslinger. Killed by a boar, day 1.\nYard.")
    assert "Word to Bleen (open)" in record
    assert not folder.names()


def test_a_fallen_party_does_not_wait_for_ever_on_a_fight_that_cannot_end():
    game = begin_run(at=None)
    run = game.journey
    world = game.world
    dying.fall(world, run.hero)
    defeat.resolve_defeat(run)
    assert world.clock.fighting
    assert world.get(run.hero, Actor).state == "down"
    world.clock.round += 50
    defeat.resolve_defeat(run)
    assert run.world.get(run.hero, Actor).state != "down"
