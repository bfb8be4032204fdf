"""Mods, in their order; and what the commands say of them."""

import json

import jsonschema
import pytest
import toml_rs

from tests.story import speak, stage_of, who
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.trade import Shop
from wildlands.content.locations import DATA, MODS
from wildlands.content.problems import DataError
from wildlands.game import data, runs
from wildlands.game.saves import savefile
from wildlands.game.saves.recording import RunOrigin
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.systems import dying


@pytest.fixture
def mods(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"mod {n}.toml" for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return paths

    return write


def test_the_later_mod_wins_and_show_says_so(cli, mods):
    first, second = mods("[weapon.slab]\nmagazine = 3\nprice = 1", "\n[weapon.slab]\nmagazine = 4")
    assert data.loader([second, first]).content()[Weapon]["slab"].magazine == 3
    sources = cli("show", "weapon", "slab", "--data", first, "--data", second, "--sources", "--json")[1]["slab"]
    assert (sources["magazine"], sources["price"]) == (
        {"file": str(second), "line": 3},
        {"file": str(first), "line": 3},
    )
    assert sources["caliber"]["file"].endswith("sidearms.toml")


def test_a_mod_removes_an_entry_a_key_and_a_scenario(mods):
    removal = '[weapon.gun]\nremove = true\n[scenario.ford]\nremove = true\n[shop.bleen_guns]\nremove = ["stock.gun"]'
    added = '[weapon.gun]\nextends = "slab"\n[shop.bleen_guns]\nstock.gun = 1'
    content = data.loader(mods(added, removal)).content()
    assert "gun" not in {*content[Weapon], *content[Shop]["bleen_guns"].stock}
    assert "ford" not in content.scenarios


def test_a_mod_removes_a_key_by_the_name_that_it_had_in_the_first_release(mods):
    before = data.loader([]).content()[Weapon]["carrying_pole"]
    after = data.loader(mods('[weapon.carrying_pole]\nremove = ["boons"]')).content()[Weapon]["carrying_pole"]
    assert [modifier.defence for modifier in before.modifiers] == [2]
    assert not any(modifier.defence for modifier in after.modifiers)


def test_what_still_needs_a_removed_entry_blames_the_mod(mods):
    with pytest.raises(DataError, match=r"'slab' is removed by .*mod 0"):
        data.loader(mods("[weapon.slab]\nremove = true")).content()


def test_a_save_names_the_mod_that_it_lacks(content, mods):
    packed = savefile.encode(runs.new_run(data.loader(mods("weapon.slab.price = 1")).content(), 1, None, "Siti"))
    with pytest.raises(savefile.MissingMod, match=r"the mod 'mod 0\.toml'\. Start with --data"):
        savefile.decode(content, packed)
    assert savefile.decode(content, packed, any_mods=True).journey.campaign.name == "Siti"


def test_the_example_mods_quest_can_be_begun_at_a_stage_level_and_kit(cli):
    assert cli("check", "example", "--json")[:2] == (0, {"errors": [], "warnings": []})
    content = data.loader([MODS / "example"]).content()
    game = runs.begin(
        content, RunOrigin(1, "Siti", stages=("swivel_toll.ferry",), level=3, gear=("swivel_gun", "flare=4"))
    )
    story = View(game).story
    assert (story.growth().level, story.carried("swivel_gun"), story.inside.id) == (3, 1, "sunken_ferry")
    dying.die(game.world, who(game, "toll_keeper"))
    game.settle()
    game.submit(EndTurn())
    assert stage_of(game, "swivel_toll") == "tell"
    game = runs.begin(content, RunOrigin(1, "Siti", stages=("swivel_toll.tell",)))
    speak(game, "bleen_innkeeper", "The toll")
    assert stage_of(game, "swivel_toll") == "paid"


def test_the_schema_passes_the_shipped_files_and_fails_a_typo(cli):
    validator = jsonschema.Draft202012Validator(json.loads(cli("schema")[1]))
    for path in [*sorted(DATA.rglob("*.toml"))[::7], MODS / "example/toll.toml"]:
        assert [error.message for error in validator.iter_errors(toml_rs.loads(path.read_text("utf-8")))] == [], path
    assert not validator.is_valid({"weapon": {"gun": {"magzine": 3}}})
