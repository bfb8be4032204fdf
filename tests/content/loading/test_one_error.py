"""One mistake gives one error, however much depends on it."""

import pytest

from wildlands.content.problems import DataError
from wildlands.game import data

USERS = '[weapon.longer]\nextends = "gun"\n[template.bandit]\npack.gun = 1\n[template.lim]\npack.gun = 1\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[tile.shallow_water]\nharm = 1", "tile.shallow_water.harm: unknown key"),
        ('[tile.shallow_water]\nsymbol = "≈"', "'~' in column"),
        ('[ammo.9mm_jhp]\npl = "x"', "whole number"),
        ('[weapon.gun]\nextends = "slab', "not valid TOML"),
        ('[wepon.gun]\nextends = "slab"', "unknown kind"),
        ('[weapon]\nname = "gun"\nstat = "blunt"', "stands outside any entry"),
        ('[weapon.gun]\nstat = "blunt"', "weapon.gun.name: is missing"),
        ("[weapon.slub]\nprice = 1", "a change to 'slab'"),
        ("[weapon.slab]\nremove = true", "The same goes for"),
    ],
)
def test_one_mistake_gives_one_error(tmp_path, text, words):
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    if "gun" in text:
        (tmp_path / "b.toml").write_text(USERS)
    with pytest.raises(DataError) as caught:
        data.loader([tmp_path]).content()
    [problem] = caught.value.problems
    assert words in problem.message


def test_a_broken_entry_does_not_hide_a_mistake_that_has_nothing_to_do_with_it(tmp_path):
    (tmp_path / "a.toml").write_text("tile.shallow_water.harm = 1\nweapon.slab.range = [9, 5, 1]")
    with pytest.raises(DataError) as caught:
        data.loader([tmp_path]).content()
    assert [problem.key for problem in caught.value.problems] == ["tile.shallow_water.harm", "weapon.slab.range"]
