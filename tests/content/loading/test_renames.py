"""`formerly`, as mods and commands meet it."""

import pytest

from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.trade import Shop
from wildlands.content.problems import DataError
from wildlands.game import data

LONG_KNIFE = """
[weapon.long_knife]
extends = "parang"
formerly = ["big_knife"]
[shop.bleen_guns]
stock = { long_knife = 1 }
"""
ERRAND = """
[quest.errand]
formerly = "chore"
name = "Errand"
town = "bleen"
stages.out = { journal = "Go.", at = "bleen", formerly = "away" }
stages.home = { journal = "Done.", end = "done" }
"""


@pytest.fixture
def load(tmp_path):
    def loaded(*texts):
        paths = [tmp_path / f"mod{number}.toml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return data.loader(paths).content()

    return loaded


def test_a_mod_that_names_the_old_id_gets_the_new_entry(load):
    old_mod = """
    [weapon.big_knife]
    price = 77
    [weapon.bigger_knife]
    extends = "big_knife"
    [template.cook]
    extends = "bandit"
    weapon = "big_knife"
    [shop.bleen_guns]
    remove = "stock.big_knife"
    """
    content = load(LONG_KNIFE, old_mod)
    assert "big_knife" not in content[Weapon]
    assert (content[Weapon]["long_knife"].price, content[Weapon]["bigger_knife"].price) == (77, 77)
    assert content.tables["template"]["cook"].weapon == "long_knife"
    assert "long_knife" not in content[Shop]["bleen_guns"].stock


def test_a_mod_that_names_an_old_stage_gets_the_new_one(load):
    old_mod = """
    [quest.chore.stages.away]
    journal = "Hurry."
    [talk.ask]
    who = "anyone"
    when = { reached = "chore" }
    choices = [{ say = "Work?", stage = "chore.away" }]
    """
    content = load(ERRAND, old_mod)
    assert content[Quest]["errand"].stages["out"].journal == "Hurry."
    assert content[Talk]["ask"].when.reached == ("errand",)
    assert content[Talk]["ask"].choices[0].stage == ("errand.out",)


def test_an_entry_can_be_renamed_twice(load):
    again = '[weapon.long_knife]\nremove = true\n[weapon.sword]\nextends = "parang"\nformerly = "long_knife"'
    assert load(LONG_KNIFE, again).find(Weapon, "Big_Knife").id == "sword"


def test_commands_take_the_old_id(cli, tmp_path):
    (tmp_path / "mod.toml").write_text(LONG_KNIFE)
    status, shown, _ = cli("show", "weapon", "big_knife", "--data", tmp_path, "--json")
    assert (status, list(shown)) == (0, ["long_knife"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[weapon.kris]\nformerly = "parang"', "there is still a weapon 'parang'"),
        ('[weapon.kris]\nformerly = "big_knife"', "'long_knife' was formerly 'big_knife' too"),
        ("[weapon.kris]\nformerly = 3", "must be old ids"),
        (ERRAND.replace('"away"', '"home"'), "there is still a stage 'home'"),
    ],
)
def test_a_formerly_that_cannot_work_is_an_error(load, text, words):
    with pytest.raises(DataError, match=words):
        load(LONG_KNIFE, text)
