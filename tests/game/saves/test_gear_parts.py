"""Makes, traits, attachments and calibres in a save."""

from tests.story import begin_run, modded
from wildlands.content.kinds.gear import Build
from wildlands.game.saves import savefile
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit

ROOMY = '[trait.roomy]\nname = "Roomy"\ntone = "good"\nfrequency = 0\nchanges = { magazine = 2 }'
BUILD = Build("weapon", "slab", "wrench", ("roomy", "rusted"), ("wire_stock",), "9mm")


def reopened(game, content):
    game = savefile.decode(content, savefile.encode(game), any_mods=True)
    return game, game.world.get(game.journey.hero, Kit)


def with_the_gun():
    game = begin_run(ROOMY)
    game.world.get(game.journey.hero, Kit).items[:] = [kits.built(game.world.content, BUILD)]
    return game


def test_they_are_kept():
    _, kit = reopened(with_the_gun(), modded(ROOMY))
    assert [(item.build, len(item.rounds)) for item in kit.items] == [(BUILD, 14)]


def test_a_trait_that_is_gone_is_dropped_and_the_rounds_that_it_held_are_not():
    game, kit = reopened(with_the_gun(), modded(""))
    gun, spare = kit.items
    assert (gun.traits, gun.fittings, len(gun.rounds), spare.count) == (("rusted",), ["wire_stock"], 7, 7)
    assert any("no longer has the trait" in line.text for line in game.log)
