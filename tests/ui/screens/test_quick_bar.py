"""The row of abilities and usable items."""

import pytest

from tests.support import RIFLE, scenario, stage
from tests.ui.screens.test_planner import Table
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.ui import settings
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.text.commands import obey


@pytest.fixture
def table(tmp_path):
    game = scenario(stage("A.......B", A=RIFLE))
    kits.stock(game.world.content, game.world.get(1, Kit), {"smoke_pot": 1, "horse_pill": 2})
    return Table(game, tmp_path)


def carried(table, id):
    return kits.count(table.game.world.get(1, Kit), id)


def test_a_key_shows_what_a_slot_would_do_and_enter_does_it(table):
    assert "F1 smoke pot 1 F2 horse pill 2" in table.text
    table.press("f2")
    assert carried(table, "horse_pill") == 2
    table.press("enter")
    assert carried(table, "horse_pill") == 1


def test_what_is_used_up_keeps_its_key_so_that_the_others_do_not_move(table):
    table.press("f1", "enter")
    assert "F1 smoke pot 0 F2 horse pill 2" in table.text
    table.press("f1")
    assert "no more" in table.text


def test_a_click_works_a_slot(table):
    [(y, row)] = [(y, row) for y, row in enumerate(table.text.split("\n")) if "F1 smoke" in row]
    table.app.screens[-1].point(Pointer("press", row.index("smoke"), y))
    assert "Throw smoke pot" in table.text


def test_text_mode_and_keyboards_with_no_function_keys_have_the_list(table):
    for words in ("quick", "2", ""):
        table.app.frame()
        obey(table.app, words)
    assert carried(table, "horse_pill") == 1
    table.press("0", "1", "enter")
    assert carried(table, "smoke_pot") == 0


def test_a_slot_can_be_put_first(table):
    table.press("0", "down", "f", "esc")
    assert "F1 horse pill 2 F2 smoke pot 1" in table.text


def test_a_full_bar_is_one_row_and_every_key_still_works(table):
    goods = dict.fromkeys(("frag_grenade", "tin_bomb", "flare", "bandage", "lantern", "mine"), 1)
    kits.stock(table.game.world.content, table.game.world.get(1, Kit), goods)
    table.session.skip()
    [row] = [row for row in table.text.split("\n") if "F1 " in row]
    assert "F3 " in row
    assert "0 +" in row
    table.press("f8")
    assert "Set " in table.text


def test_a_key_that_was_chosen_before_an_action_had_it_is_kept(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nattack = "V"')
    assert settings.read(tmp_path / "settings.toml").keys == {"attack": "V"}
