"""The list of spoils, gathering them, and going to a body."""

import pytest

from tests.ledger import Ledger
from tests.story import YARD, begin_run, person, who
from tests.ui.screens.test_planner import Table
from wildlands.game import runs
from wildlands.game.saves.recording import RunOrigin
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit
from wildlands.sim.systems import dying, gear
from wildlands.ui.screens.field.spoils import Spoils
from wildlands.ui.text.commands import obey


@pytest.fixture
def table(tmp_path):
    """A sniper with only a rifle, two bodies in view, and a heap behind a shut door."""
    game = begin_run(YARD + person("ann", (5, 0)) + person("bob", (5, 4)), "yard", "sniper")
    world = game.world
    world.get(game.journey.hero, Kit).items[:] = [Item("weapon", "mongrel", equipped=True)]
    world.get(who(game, "ann"), Kit).items[:] = [
        Item("weapon", "bamboo_carbine"),
        Item("ammo", "12ga_buckshot", 8),
        Item("supply", "tin", 5),
        Item("weapon", "exodus_rifle", condition=9, rounds=["556_fmj"] * 2),
    ]
    world.get(who(game, "bob"), Kit).items[:] = [
        Item("supply", "tin", 7),
        Item("weapon", "mongrel", rounds=["556_fmj"] * 3),
    ]
    for body in ("ann", "bob"):
        dying.die(world, who(game, body))
    gear.leave_heap(world, (9, 2), "a hoard", Kit([Item("supply", "lantern")]))
    game.witness([])
    return Table(game, tmp_path)


def pack(table):
    return table.game.world.get(table.game.journey.hero, Kit)


def test_the_best_comes_first_beside_what_is_carried_and_junk_and_the_unseen_are_left_out(table):
    table.press("K")
    labels = [entry.label for entry in table.app.screens[-1].entries()]
    assert labels == ["[x] Exodus rifle", "[x] 5 x 5.56mm FMJ", "[x] 12 x tin"]
    assert "Better for you than the Mongrel." in table.text
    table.press("J")
    assert len(table.app.screens[-1].entries()) == 6
    assert "lantern" not in table.text


def test_one_key_gathers_the_very_things_and_empties_the_guns_that_are_left(table, monkeypatch):
    rifle = table.game.world.get(who(table.game, "ann"), Kit).items[-1]
    Ledger(monkeypatch).begin(table.game)
    table.press("K", "w", "g")
    assert kits.wielded(pack(table)) is rifle
    assert (rifle.condition, len(rifle.rounds)) == (9, 2)
    assert {item.id: item.count for item in pack(table).items} == {
        "mongrel": 1,
        "exodus_rifle": 1,
        "tin": 12,
        "556_fmj": 3,
    }


def test_ticking_a_gun_ticks_the_rounds_that_nobody_could_fire_before(table):
    table.game.world.get(who(table.game, "ann"), Kit).items.append(Item("weapon", "slam_pipe"))
    table.press("K")
    assert "buckshot" not in table.text
    obey(table.app, "slam")
    assert "[x] 8 x 12ga buckshot" in table.text


def test_what_would_slow_the_party_is_not_ticked(table):
    kits.stock(table.game.world.content, pack(table), {"scrap": int(table.session.view.haul.room / 0.2) - 2})
    table.session._view = None  # The pack was changed behind its back.
    table.press("K")
    assert "[ ] Exodus rifle" in table.text
    table.press("enter")
    assert "That would slow you" in table.text


def test_text_mode_has_words_for_it(table):
    for words in ("spoils", "1", "gather"):
        table.app.frame()
        obey(table.app, words)
    assert [kits.count(pack(table), id) for id in ("exodus_rifle", "tin", "556_fmj")] == [0, 12, 5]


def test_go_to_lists_bodies_and_finds_them_by_what_they_hold(table):
    table.press("G", *"body")
    assert "body of Ann: 4 things" in table.text
    table.press(*" mongrel", "enter")
    assert "Within reach" in table.text


def test_the_list_opens_once_by_itself_when_a_fight_ends(content, tmp_path):
    game = runs.begin(content, RunOrigin(seed=1, name="Siti", background="sniper"))
    table = Table(game, tmp_path)
    play = table.app.screens[0]
    while table.session.view.fighting:
        assert play.delay() is None
        table.session.order(game.advice())
    assert play.delay() is not None
    play.tick()
    assert isinstance(table.app.screens[-1], Spoils)
    table.press("esc")
    assert play.delay() is None
