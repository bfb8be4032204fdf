"""A fight that was played, as a scenario; and the luck of it."""

import pytest

from tests.story import begin_run
from wildlands.arena import export, origins
from wildlands.arena.fight import fight
from wildlands.arena.stage import Stage
from wildlands.content.problems import InputError
from wildlands.game import runs
from wildlands.game.luck import Luck
from wildlands.game.recording import FightOrigin
from wildlands.game.view import View
from wildlands.grid.points import points_of
from wildlands.rulesets import installed
from wildlands.sim.snapshot import freeze


@pytest.mark.parametrize(
    ("background", "place"),
    [("sniper", None), ("grappler", None), ("machine_gunner", "bloodsand_ruins"), ("talker", "bloodsand_arsenal")],
)
def test_a_campaigns_fight_keeps_its_map_its_people_and_their_odds(content, tmp_path, background, place):
    game = runs.new_run(content, 1, background, "Siti", place)
    game.last_fight = game.last_fight or freeze(game.world)
    stage = Stage.open(str(export.write(game, (), tmp_path)))
    before, after = View(game), View(stage.game(0))
    assert {*points_of(stage.terrain.kinds != game.world.terrain.kinds)} <= stage.cast.keys()  # letters hide tiles
    assert after.status(1).parts == before.status(before.me).parts
    assert after.sheet(1) == before.sheet(before.me) and fight(stage, 0).rounds
    again = stage.set(0)
    entities = {again.where(entity): entity for entity in again.entities()}
    for enemy in before.enemies:
        [ours, theirs] = (
            world.rules.threat(world, a, b, "crouched").hit
            for world, a, b in ((game.world, before.me, enemy.id), (again, 1, entities[enemy.point]))
        )
        assert (ours == theirs).all()


@pytest.mark.parametrize("rules", installed())
def test_a_scenario_is_exported_with_its_settings_and_its_conversion(tmp_path, rules):
    origin = FightOrigin(1, "m02_ford", rules, ("weapon.slab.damage=3", "rounds=9"))
    stage = origins.stage_of(origin, ())
    path = export.write(origins.begin(origin, stage), (), tmp_path)
    assert fight(Stage.open(str(path)), 5).digest == fight(stage, 5).digest and path.with_suffix(".recording").exists()


def test_with_no_fight_there_is_nothing_to_export(tmp_path):
    with pytest.raises(InputError, match="no fight"):
        export.write(begin_run(), (), tmp_path)


def test_luck_is_hits_against_their_chances():
    luck = Luck()
    for number in range(16):
        luck.ours.add(0.5, number < 10)
    assert (luck.hits_gained, luck.rank) == (2, pytest.approx(0.8413, abs=1e-4))
