"""Abilities, doses, statuses and wind-ups, as a player meets them at 80x24."""

import pytest

from tests.support import scenario, stage
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.content.effects.abilities import Ability
from wildlands.core.body import TORSO
from wildlands.game.view.field import View
from wildlands.sim.components import ActionPoints, WindUp
from wildlands.ui.text import surroundings

DATA = {
    "status": {"sting": {"name": "Sting", "rounds": 3, "on_turn": [{"harm": 2}]}},
    "ability": {
        "zap": {
            "name": "Zap",
            "ap": 2,
            "shape": "line",
            "range": 5,
            "cooldown": 2,
            "charges": 3,
            "on_use": [{"harm": 5}],
        },
        "slam": {"name": "Slam", "ap": 9, "shape": "burst", "range": 9, "wind_up": True, "on_use": [{"harm": 50}]},
    },
    "supply": {"test_cure": {"name": "tonic", "use": "dose", "on_use": [{"cure": "sting"}]}},
    "tile": {"thorns": {"extends": "ground", "name": "thorns", "on_step": [{"harm": 1}]}},
    "legend": {"t": "thorns"},
}
STUNG = {"statuses": [{"status": "sting"}]}


def game_of(drawing="......\nA...B.\n......", **people):
    return scenario(stage(drawing, DATA, **people))


def test_an_ability_is_listed_aimed_and_used(show):
    game = game_of(A={"abilities": ["zap"]}, B={"hp": {"torso": 60}})
    assert "2 AP, 3 left" in show(game, ["A"])
    aiming = show(game, ["A", "enter"])
    assert "@□□□B□" in aiming
    assert "5 harm" in aiming
    show(game, ["A", "enter", "enter"])
    assert game.world.get(2, Body).hp[TORSO] == 55
    assert "Zap is ready again in 2 turns." in show(game, ["A"])


def test_a_dose_is_given_to_a_friend(show):
    game = game_of("AC..B", A={"pack": {"test_cure": 1}}, C=STUNG | {"side": "blue"})
    assert "Use tonic on" in show(game, ["q"])
    show(game, ["q", "enter"])
    assert not statuses.of(game.world, 3)


def test_a_dose_is_taken_from_the_inventory(show):
    game = game_of(A=STUNG | {"pack": {"test_cure": 1}})
    show(game, ["i", "enter", "u"])
    assert not statuses.of(game.world, 1)


def test_statuses_show_with_their_rounds(show):
    game = game_of(A=STUNG, B=STUNG)
    panel = show(game, [])
    assert "-Sting          2 rounds" in panel
    assert "Sting (3)" in panel
    assert "Sting (2)" in show(game, ["c"])
    assert "Each turn: 2 harm" in show(game, ["c", "e"])


def test_looking_says_what_people_and_tiles_do(show):
    game = game_of("At..B", B={"abilities": ["zap"], "on_death": [{"harm": 9, "radius": 1}]})
    looking = show(game, ["x"])
    assert "Can: Zap" in looking
    assert "On death: 9 harm" in looking
    assert "Each step: 1 harm" in show(game, ["v", "right"])


def test_the_manual_lists_abilities(show):
    assert "a line of 5 tiles" in " ".join(show(game_of(), ["?", "s", *"zap", "enter"]).split())


@pytest.fixture
def marked():
    game = game_of(B={"abilities": ["slam"]})
    game.world.attach(2, WindUp("slam", (4, 1), (0, 1), [(0, 1), (1, 1)]))
    return game


def test_marked_tiles_say_who_and_what(show, marked):
    screen = show(marked, [])
    assert "@▚..B" in screen.replace(" ", ".").replace("·", ".").replace(",", ".")
    assert "winds up Slam" in screen
    assert "Slam lands next turn on 2 tiles, and you are on one. Safe: 1" in surroundings.warnings(View(marked))[0]


@pytest.mark.parametrize(("points", "keys"), [(8, [" "]), (1, ["right"]), (1, ["z"])])
def test_it_asks_before_a_turn_ends_on_a_marked_tile(show, marked, points, keys):
    marked.world.get(1, ActionPoints).points = points
    assert "That ends your turn under" in show(marked, keys)
    assert marked.waiting


def test_it_does_not_ask_once_you_are_clear(show, marked):
    assert "ends your turn" not in show(marked, ["up", " "])


def test_a_trick_is_used_from_the_inventory_and_leads_back_to_the_map(show):
    game = game_of("A..B", A={"pack": {"bolas": 2}})
    assert "2 left" in show(game, ["i", "enter"])
    assert "Inventory" not in show(game, ["i", "enter", "enter", "enter"])
    assert statuses.find(game.world, 2, "hobbled")


@pytest.fixture
def ambushed():
    game = game_of(B={"template": "bandit_duellist"})
    game.world.attach(2, WindUp("duellist_dare", (4, 1), (0, 1), [(0, 1), (1, 1)]))
    return game


def test_an_ambush_warns_against_a_step_and_not_against_keeping_still(show, ambushed):
    assert "STILL" in show(ambushed, [])
    assert "safe while you keep still" in " ".join(surroundings.warnings(View(ambushed)))
    assert "That sets off" in show(ambushed, ["right"])
    assert "Think again" not in show(ambushed, [" "])


def test_looking_at_an_enemy_tells_the_trick_its_warning_and_its_answer(show, ambushed):
    panel = " ".join(line[54:].strip() for line in show(ambushed, ["x"]).splitlines())
    trick = ambushed.world.content[Ability]["duellist_dare"].trick
    assert f"Dare: {trick.does} Warning: {trick.warning} Answer: {trick.answer}" in panel
