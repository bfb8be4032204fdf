"""The log says why a hit landed, gathers repeats, and says as much as it is asked to."""

import pytest

from tests.support import RIFLE, begin, fight, of_type, stage
from wildlands.game.log.digest import digest
from wildlands.game.log.lines import Line, rolled
from wildlands.game.log.narration import Narrator
from wildlands.sim import acts
from wildlands.sim.commands import Shoot, Step, Watch
from wildlands.sim.events import Attacked, Fell, Hurt, Noticed, Suffered, UsedAbility

LEGEND = {"legend": {"s": "sandbag_wall", "r": "roof", "<": "ladder"}}


def first_hit(drawing, commands, **actors):
    for seed in range(60):
        world = fight(drawing, LEGEND, seed, A=RIFLE | {"stats": {"rifles": 6}}, **actors)
        happened = [event for command in commands for event in acts.perform(world, command)]
        for attack in of_type(happened, Attacked):
            if attack.result == "hit":
                return attack
    raise AssertionError("nothing hit")


@pytest.mark.parametrize(
    ("drawing", "advantages"),
    [("A....B.", ("in the open",)), ("A....Bs", ("flanked",)), ("A...sB.", ())],
)
def test_a_hit_says_how_the_target_stood_to_its_cover(drawing, advantages):
    assert first_hit(drawing, [Shoot(2)]).advantages == advantages


def test_a_hit_from_a_roof_says_so():
    assert "from above" in first_hit("A<r....B.", [Step((1, 0)), Step((1, 0)), Shoot(2)]).advantages


def test_a_hit_from_a_watched_arc_says_so():
    assert "watching" in first_hit("A....B.", [Watch((5, 0)), Step((1, 0))]).advantages


def test_a_hit_on_the_unaware_says_so():
    assert "unaware" in first_hit("A....B.", [Shoot(2)], B={"starts": "asleep"}).advantages


def told(events, verbosity="normal"):
    world = begin(stage("ABC", B={"name": "bandit"}, C={"name": "dog"}), played=True)
    lines = [line for event in events for line in Narrator(world, {1, 2, 3}).tell([event])]
    return [line.text for line in digest(lines, verbosity)]


def miss(chance, attacker=2, target=1):
    return Attacked(attacker, target, "rifle", None, chance, "miss", dice=(7, 2), need=2)


def test_the_reasons_for_a_hit_stand_beside_its_chance():
    hit = Attacked(2, 1, "rifle", None, 0.7, "hit", advantages=("flanked", "from above"))
    assert told([hit]) == ["The bandit fires at you (70%, flanked, from above): a hit."]


def test_all_that_comes_of_a_hit_names_its_victim_once():
    world = begin(stage("AB", B={"name": "bandit"}), played=True)
    hit = Attacked(1, 2, "rifle", None, 0.7, "hit")
    happened = [hit, Hurt(2, "torso", 9), Suffered(2, "bleeding"), Suffered(2, "staggered"), Fell(2, dying=False)]
    [line] = Narrator(world, {1, 2}).tell(happened)
    assert line.text.endswith("a hit. 9 to the torso. The bandit starts to bleed, staggers and passes out.")


def test_many_wounds_from_one_attack_are_summed():
    world = begin(stage("AB", B={"name": "bandit"}), played=True)
    wounds = [Hurt(2, "torso", 9), Hurt(2, "head", 4), Hurt(2, "torso", 2)]
    [line] = Narrator(world, {1, 2}).tell([Attacked(1, 2, "rifle", None, 0.7, "hit"), *wounds])
    assert line.text.endswith("a hit. 15 damage from 3 hits.")
    assert line.detail == "9 to the torso; 4 to the head; 2 to the torso"


def test_lines_that_are_alike_are_gathered():
    assert told([Noticed(1, 2), Noticed(1, 3)]) == ["You spot the bandit and the dog."]
    assert told([Noticed(2, 1), Noticed(3, 1)]) == ["The bandit and the dog spot you."]
    assert told([miss(0.4), miss(0.3), miss(0.2, attacker=3)]) == [
        "The bandit fires at you (40% and 30%): no hit.",
        "The dog fires at you (20%): a miss.",
    ]


def test_gathering_from_the_newest_line_back_keeps_the_order_of_events():
    world = begin(stage("AB", B={"name": "bandit"}), played=True)
    lines = Narrator(world, {1, 2}).tell([miss(0.4), miss(0.3)])
    assert list(digest(lines[::-1], newest_first=True)) == list(digest(lines))


def test_a_brief_log_leaves_out_the_misses_of_others_and_a_full_one_adds_the_dice():
    assert told([miss(0.4), miss(0.5, attacker=1, target=2)], "brief") == ["You fire at the bandit (50%): a miss."]
    assert told([miss(0.4)], "full") == ["The bandit fires at you (40%): a miss. Rolled 7 2: 1 success, 2 needed."]
    assert list(digest([Line("A door opens.", "faint")], "brief")) == []


def test_a_roll_is_told_in_plain_words():
    assert rolled((9, 8, 6, 2), 3) == "rolled 9 8 6 2: 3 successes, 3 needed"


def test_a_throw_that_finds_its_target_gone_says_so():
    thrown = UsedAbility(2, "half_brick", None, ((0, 0),), 1.0, True)
    assert told([thrown]) == ["The bandit lobs a brick at an empty tile."]
