"""`generate`, and `map` of a generator."""

import pytest
from PIL import Image

from wildlands.arena.generated import typical_party
from wildlands.arena.stage import Stage
from wildlands.content.kinds.generated.generator import Generator
from wildlands.game import data
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor, AiMemory, Awareness
from wildlands.worldgen.generate import Place, generate


@pytest.mark.parametrize("kind", list(data.content()[Generator]))
def test_a_generated_scenario_loads_without_a_warning_and_holds_the_floors_guards(cli, content, tmp_path, kind):
    status, report, _ = cli("generate", kind, "--seed", 3, "--level", 6, "--out", tmp_path / "a.toml", "--json")
    stage = Stage.open(str(tmp_path / "a.toml"))
    world = stage.set(0)
    floor = generate(content, Place(kind, 3, level=6))
    routes = {world.where(entity): tuple(memory.patrol) for entity, memory in world.each(AiMemory)}
    assert status == 0
    assert stage.warnings == []
    assert stage.staging.sides[0] == "party"
    assert len(stage.staging.sides) == 2
    assert report["guards"] == [guard.template for guard in floor.guards]
    assert [routes[guard.at] for guard in floor.guards] == [guard.route for guard in floor.guards]


def test_sentries_keep_their_posts_and_nobody_notices_a_party_that_waits(cli, tmp_path):
    cli("generate", "stockade", "--level", 8, "--out", tmp_path / "a.toml")
    game = Stage.open(str(tmp_path / "a.toml")).game(0)
    world = game.world
    sentries = [entity for entity, memory in world.each(AiMemory) if len(memory.patrol) == 1]
    walkers = [entity for entity, memory in world.each(AiMemory) if len(memory.patrol) > 1]
    before = {entity: (world.where(entity), world.get(entity, Actor).facing) for entity in (*sentries, *walkers)}
    while world.clock.round < 10:
        game.settle()
        game.submit(EndTurn())
    moved = {entity for entity, was in before.items() if (world.where(entity), world.get(entity, Actor).facing) != was}
    assert sentries
    assert walkers
    assert moved == set(walkers)
    assert not any(mind.contacts for _, mind in world.each(Awareness))


def test_the_typical_party_grows_with_its_level(content):
    novices, veterans = typical_party(content, 1), typical_party(content, 10)
    assert len(veterans) > len(novices)
    assert veterans[0]["stats"]["sidearms"] > novices[0]["stats"]["sidearms"]
    assert veterans[0]["weapon"] != novices[0]["weapon"]


def test_map_draws_a_seed_and_a_floor(cli):
    first, again, other = (cli("map", "tin_mine", "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again
    assert first != other
    assert first != cli("map", "tin_mine", "--seed", 1, "--floor", 2)[1]


def test_map_draws_a_contact_sheet_of_a_generator_or_a_piece(cli, tmp_path):
    cli("map", "stockade", "--png", tmp_path / "one.png")
    cli("map", "stockade", "--sheet", 2, "--png", tmp_path / "two.png")
    with Image.open(tmp_path / "one.png") as one, Image.open(tmp_path / "two.png") as two:
        assert two.width > 1.8 * one.width
    assert "seed 8" in cli("map", "card_game", "--seed", 5, "--sheet", 4)[1]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("generate", "stokade", "--out", "-"), "stockade"),
        (("generate", "stockade", "--floor", 2, "--out", "-"), "has 1 floor"),
        (("generate", "stockade", "--level", 900, "--out", "-"), "highest level"),
        (("map", "stockade", "--floor", 2, "--sheet", 4), "has 1 floor"),
        (("map", "bleen", "--sheet", 4), "only for a generator"),
    ],
)
def test_bad_input_is_explained(cli, words, complaint):
    status, _, errors = cli(*words)
    assert status == 2
    assert complaint in errors
