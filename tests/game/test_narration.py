"""What the log says of a fight."""

import pytest

from tests.support import begin, stage
from wildlands.game.narration import Narrator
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
