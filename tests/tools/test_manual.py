"""The manual's examples work."""

import re
from pathlib import Path

import pytest

from tests.story import begin_run, speak, stage_of
from tests.terminal import WILDLANDS
from tests.walkthrough import walk_through

DOCS = Path(__file__).parents[2] / "docs"


def example(words):
    """The first TOML example of the manual that has these words, on whichever page it stands."""
    for page in sorted(DOCS.rglob("*.md")):
        for block in re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
            if words in block:
                return block
    pytest.fail(f"the manual has no example with {words}")


def test_the_example_mod_and_scenario_work(cli, tmp_path):
    (tmp_path / "guns.toml").write_text(example("[weapon.long_slab]"))
    (tmp_path / "wire.toml").write_text(example('name = "The wire"'))
    assert cli("check", tmp_path, "--json")[:2] == (0, {"errors": [], "warnings": []})
    assert cli("show", "weapon", "long_slab", "--data", tmp_path, "--json")[1]["long_slab"]["caliber"] == ".45"
    assert cli("sim", "wire", "--data", tmp_path, "--runs=40")[0] == 0


@pytest.mark.parametrize(
    "words",
    [
        "[band.marsh_poachers]",
        "[site.toll_hut]",
        "[tuning.sten.ap]",
        "[quest.lost_ox]",
        "[generator.hill_shrine]",
        "[piece.still_in_the_bushes]",
        "[garrison.poachers]",
        "[picture.shore]",
        "[trait.sulky]",
        "[supply.bamboo_rest]",
        "[template.old_poacher]",
    ],
)
def test_an_example_has_no_error_or_warning(cli, tmp_path, words):
    (tmp_path / "mod.toml").write_text(example(words))
    assert cli("check", tmp_path, "--json")[:2] == (0, {"errors": [], "warnings": []})


def test_the_ai_uses_the_example_technique(cli, tmp_path):
    (tmp_path / "low.toml").write_text(example("[technique.low_road]"))
    assert "scythes the" in cli("sim", "balance_schools", "--data", tmp_path, "--log", "--runs=40")[1]


def test_the_example_quest_can_be_played():
    game = begin_run(example("[quest.lost_ox]"), "bleen")
    speak(game, "lim", "Any work?")
    speak(game, "bleen_ox_girl", "five tin")
    assert stage_of(game, "lost_ox") == "found"


@pytest.mark.soak
def test_the_walk_through_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    walk_through(WILDLANDS)
