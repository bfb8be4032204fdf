"""A fight that was played, as a scenario; and the luck of it."""

import pytest

from tests import support
from tests.story import begin_run
from wildlands.arena import export, origins
from wildlands.arena.fight import fight
from wildlands.arena.stage import Stage
from wildlands.combat.character.components import Body
from wildlands.content.problems import DataError, InputError
from wildlands.core.grid.points import points_of
from wildlands.game import runs
from wildlands.game.luck import Luck
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.rulesets import installed
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.snapshot import take_snapshot
from wildlands.sim.systems import dying


@pytest.mark.parametrize(
    ("background", "place"),
    [("sniper", None), ("grappler", None), ("machine_gunner", "bloodsand_ruins"), ("talker", "bloodsand_arsenal")],
)
def test_a_campaigns_fight_keeps_its_map_its_people_and_their_odds(content, tmp_path, background, place):
    game = runs.new_run(content, 1, background, "Siti", place)
    game.last_fight = game.last_fight or take_snapshot(game.world)
    game.seen_since = set(game.world.entities())
    stage = Stage.open(str(export.write(game, (), tmp_path)))
    before = View(game)
    after = View(stage.game(0))
    assert {*points_of(stage.terrain.kinds != game.world.terrain.kinds)} <= stage.cast.keys()  # letters hide tiles
    assert after.status(1).parts == before.status(before.me).parts
    assert after.sheet(1) == before.sheet(before.me)
    assert fight(stage, 0).rounds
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
    assert fight(Stage.open(str(path)), 5).digest == fight(stage, 5).digest
    assert path.with_suffix(".recording").exists()


def test_with_no_fight_there_is_nothing_to_export(tmp_path):
    with pytest.raises(InputError, match="no fight"):
        export.write(begin_run(), (), tmp_path)


def test_luck_is_hits_against_their_chances():
    luck = Luck()
    for number in range(16):
        luck.ours.add(0.5, number < 10)
    assert (luck.hits_gained, luck.rank) == (2, pytest.approx(0.8413, abs=1e-4))


def test_unseen_enemies_are_exported_only_once_the_run_is_over(content, tmp_path):
    game = runs.new_run(content, 1, "sniper", "Siti", "bloodsand_ruins")
    world, hero = game.world, game.journey.hero
    game.last_fight = take_snapshot(world)
    enemies = world.enemies_of(hero)
    hidden = [enemy for enemy in enemies if enemy not in game.known]
    game.seen_since = {hidden.pop()}

    def exported():
        return Stage.open(str(export.write(game, (), tmp_path))).cast.keys()

    assert hidden
    assert exported() & set(map(world.where, enemies)) == {world.where(e) for e in enemies if e not in hidden}
    dying.die(world, hero)
    assert exported() >= set(map(world.where, enemies))


def test_everyone_seen_during_a_fight_is_noted_for_its_export(content):
    game = runs.new_run(content, 2, "sniper", "Siti")
    seen = set()
    while game.world.clock.fighting and not game.outcome:
        game.submit(game.advice()) if game.waiting else game.advance()
        seen |= game.known
    assert len(seen) > 1
    assert seen <= game.seen_since


def test_wounds_and_the_wear_on_armour_are_exported(content, tmp_path):
    game = runs.new_run(content, 1, "machine_gunner", "Siti")
    world, hero = game.world, game.journey.hero
    body = world.get(hero, Body)
    armor = kits.worn(world.get(hero, Kit))
    body.set_hp([body.most[0], body.most[1] // 3, 0, *body.most[3:]])
    armor[0].condition = 3
    game.last_fight = take_snapshot(world)
    game.seen_since = set(world.entities())
    again = Stage.open(str(export.write(game, (), tmp_path))).set(0)
    copy = again.get(1, Body)
    assert (copy.hp, copy.most, copy.wounds) == (body.hp, body.most, body.wounds)
    assert any(copy.wounds)
    assert kits.worn(again.get(1, Kit)) == armor


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hp_lost": {"torso": 3}}, "no fixed HP"),
        ({"hp": {"left_leg": 5}, "hp_lost": {"left_leg": 6}}, "more than the 5 HP"),
        ({"hp": {"head": 5}, "hp_lost": {"head": 5}}, "nobody can stand"),
        ({"armor_condition": {"plate": 2}}, "do not wear 'plate'"),
    ],
)
def test_wounds_and_wear_that_cannot_be_are_refused(fields, message):
    with pytest.raises(DataError, match=message):
        support.stage("A.B", A=fields)
