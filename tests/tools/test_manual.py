"""The manual's examples work, and it names every field."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.story import begin_run, speak, stage_of
from tests.terminal import WILDLANDS
from tests.walkthrough import walk_through
from wildlands.content.kinds.arts import Modifier
from wildlands.content.kinds.maps import Maze
from wildlands.content.kinds.scenario import Objective, Scenario
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.story import Check, Choice, Stage, Transition
from wildlands.content.kinds.trade import Lesson
from wildlands.game.data import schema

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("data", "melee", "story", "rulesets", "reference")
PAGE = "".join((DOCS / f"{name}.md").read_text(encoding="utf-8") for name in PAGES)
MOD, SCENARIO, TECHNIQUE, QUEST = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


def test_the_example_mod_and_scenario_work(cli, tmp_path):
    (tmp_path / "guns.toml").write_text(MOD)
    (tmp_path / "wire.toml").write_text(SCENARIO)
    assert cli("check", tmp_path, "--json")[:2] == (0, {"errors": [], "warnings": []})
    assert cli("show", "weapon", "long_slab", "--data", tmp_path, "--json")[1]["long_slab"]["caliber"] == ".45"
    assert cli("sim", "wire", "--data", tmp_path, "--runs=40")[0] == 0


def test_the_ai_uses_the_example_technique(cli, tmp_path):
    (tmp_path / "low.toml").write_text(TECHNIQUE)
    assert "scythes the" in cli("sim", "balance_schools", "--data", tmp_path, "--log", "--runs=40")[1]


def test_the_example_quest_can_be_played():
    game = begin_run(QUEST, "bleen")
    speak(game, "lim", "Any work?")
    speak(game, "bleen_ox_girl", "five tin")
    assert stage_of(game, "lost_ox") == "found"


def test_every_field_is_in_the_manual():
    models = (*schema().kinds, Scenario, Objective, Modifier, Condition, Choice, Check, Stage, Transition, Lesson, Maze)
    fields = {name for model in models for name in model.model_fields} - {"id"}
    assert sorted(name for name in fields if not re.search(rf"\b{name}\b", PAGE)) == []


@pytest.mark.soak
def test_the_walk_through_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    walk_through(WILDLANDS)


def test_the_reference_is_what_the_code_would_write(tmp_path):
    subprocess.run([sys.executable, "-m", "tools.reference", tmp_path / "page.md"], check=True)
    assert (tmp_path / "page.md").read_bytes() == (DOCS / "reference.md").read_bytes(), "run `make manual`"
