"""What the log says of a fight."""

import re

import pytest

from tests.support import begin, stage
from wildlands.combat.character.components import Body, Sheet
from wildlands.game import runs
from wildlands.game.log.narration import Narrator
from wildlands.sim.commands import EndTurn
from wildlands.sim.events import Attacked, Noticed


def told(events, known=(1, 2)):
    world = begin(stage("AB", B={"name": "bandit", "proper": False}), played=True)
    return [line.text for line in Narrator(world, set(known)).tell(events)]


@pytest.mark.parametrize(
    ("attacker", "target", "result", "words"),
    [
        (2, 1, "resisted", "The bandit's escape (1%) fails: you resist."),
        (1, 2, "blocked", "Your escape (1%) fails: the bandit blocks."),
        (1, 2, "dodged", "Your escape (1%) fails: the bandit dodges."),
        (1, 2, "miss", "Your escape (1%) misses the bandit."),
    ],
)
def test_a_chance_stands_beside_the_attempt_that_it_belongs_to(attacker, target, result, words):
    assert told([Attacked(attacker, target, "escape", "slip {}", 0.01, result)]) == [words]


def test_an_enemy_who_was_spotted_has_a_name_though_out_of_sight_again():
    assert told([Noticed(1, 2)], known=[1]) == ["You spot the bandit."]


def test_an_enemy_who_was_never_spotted_has_none():
    assert told([Attacked(2, 1, "rifle", None, 0.5, "miss")], known=[1]) == ["Someone fires at you (50%): a miss."]


def test_the_blow_that_fells_a_wanderer_is_told_before_they_are_carted_home(content):
    game = runs.new_run(content, 0, "talker", "Siti", mode="wanderer")
    world, hero = game.world, game.journey.hero
    world.get(hero, Sheet).edge = 0
    body = world.get(hero, Body)
    body.most = [1] * len(body.most)
    body.set_hp(body.most)
    while game.world is world and world.clock.round < 20:
        game.submit(EndTurn()) if game.waiting else game.advance()
    log = " ".join(line.text for line in game.log)
    assert re.search(r"to the \w+.* You (.* and )?die\..* You should be dead", log)
