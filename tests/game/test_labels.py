"""Each enemy has one label, which tells nothing of the enemies who are unseen."""

import pytest

from tests.support import scenario, stage
from wildlands.core.grammar import definite
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.components import Actor, Label
from wildlands.sim.events import FightEnded

BANDIT = {"name": "bandit", "glyph": "b", "starts": "unaware"}


def labels(game):
    return {enemy.id: (enemy.glyph, enemy.name) for enemy in View(game).enemies}


def test_labels_do_not_count_the_enemies_behind_a_wall():
    sneaking = {"starts": "unaware"}
    alone = scenario(stage("..#A.B", A=sneaking, B=BANDIT))
    with_others = scenario(stage("BB#A.B", A=sneaking, B=BANDIT))
    assert list(labels(alone).values()) == [("B", "bandit B")]
    assert list(labels(with_others).values()) == [("B", "bandit B")]


def test_more_enemies_than_letters_all_have_names_of_their_own():
    game = scenario(stage("A" + "B" * 14 + "\n." + "B" * 14, B=BANDIT))
    assert len({name for _, name in labels(game).values()}) == 28


def test_someone_with_a_name_keeps_it_and_shows_a_letter_that_is_not_their_initial():
    game = scenario(stage("A.BC", B={"name": "Varga", "glyph": "V"}, C={"name": "Velu", "glyph": "V"}))
    assert list(labels(game).values()) == [("V", "Varga"), ("W", "Velu (W)")]


def test_labels_last_through_a_fight_and_a_save(content):
    game = runs.new_run(content, 1, "sniper", "Siti")
    first = labels(game)
    assert len(set(first.values())) == len(first) > 1
    for _ in range(6):
        game.submit(game.advice())
        game.settle()
        game = savefile.decode(content, savefile.encode(game))
        assert all(game.world.name_of(enemy) == name for enemy, (_, name) in first.items())


def test_the_letters_of_the_fallen_are_free_again_after_the_fight(content):
    game = runs.new_run(content, 1, "sniper", "Siti")
    fallen = next(iter(labels(game)))
    game.world.get(fallen, Actor).state = "dead"
    game.world.clock.fighting = False
    game.witness([FightEnded()])
    assert game.world.find(fallen, Label) is None


@pytest.mark.parametrize(
    ("name", "proper", "words"),
    [
        ("raider", False, "the raider"),
        ("driver's widow", False, "the driver's widow"),
        ("Megat's singer", False, "Megat's singer"),
        ("The Clerk", True, "the Clerk"),
        ("Your double", True, "your double"),
    ],
)
def test_a_name_reads_well_inside_a_sentence(name, proper, words):
    assert definite(name, proper=proper) == words
