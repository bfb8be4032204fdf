"""The manual's examples work, and it names every field."""

import re
from pathlib import Path

from wildlands.content.scenario import Objective, Scenario
from wildlands.game.data import schema

PAGE = (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
MOD, SCENARIO = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


def test_the_example_mod_and_scenario_work(cli, tmp_path):
    (tmp_path / "guns.toml").write_text(MOD)
    (tmp_path / "wire.toml").write_text(SCENARIO)
    assert cli("check", tmp_path, "--json")[:2] == (0, {"errors": [], "warnings": []})
    assert cli("show", "weapon", "long_slab", "--data", tmp_path, "--json")[1]["long_slab"]["caliber"] == ".45"
    assert cli("sim", "wire", "--data", tmp_path, "--runs=40")[0] == 0


def test_every_field_is_in_the_manual():
    models = (*schema().kinds, Scenario, Objective)
    fields = {name for model in models for name in model.model_fields} - {"id"}
    assert sorted(name for name in fields if not re.search(rf"\b{name}\b", PAGE)) == []
