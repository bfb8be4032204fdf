"""An attack's preview tells the truth about what a hit brings with it, and the older words still mean the same."""

from math import sqrt

import pytest

from tests.support import PLAIN_GEAR, RIFLE, begin, fight, stage
from wildlands.combat.effects import statuses
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.growth import Ploy
from wildlands.sim import acts
from wildlands.sim.commands import Poise, Shoot, Strike
from wildlands.sim.systems import attacks

VENOM = {"status": "envenomed", "resist": "endurance", "need": 2}
SKILLED = {"stats": {"rifles": 6, "striking": 6}}
AUTOMATIC = {"weapon": {"rifle": PLAIN_GEAR["weapon"]["rifle"] | {"modes": ["single", "auto"]}}}
TRIALS = 600


def plan_of(world, command):
    return attacks.plan(world, 1, command)


def is_near(count, trials, chance):
    return abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize(
    ("drawing", "command"), [("A...B", Shoot(2)), ("A...B", Shoot(2, mode="auto")), ("AB", Strike(2))]
)
def test_the_chance_to_put_down_counts_the_harm_that_a_hit_brings(drawing, command):
    target = {"hp": {"head": 300, "torso": 300}}
    plain = plan_of(fight(drawing, AUTOMATIC, A=RIFLE | SKILLED, B=target), command).preview().put_down
    shocking = {"on_hit": [{"harm": 200, "chance": 0.7}, {"harm": 90, "resist": "endurance", "need": 1}]}
    staged = stage(drawing, AUTOMATIC, A=RIFLE | SKILLED | shocking, B=target)
    promised = plan_of(begin(staged), command).preview().put_down
    felled = 0
    for seed in range(TRIALS):
        world = begin(staged, seed)
        plan_of(world, command).resolve()
        if not world.is_up(2):
            felled += 1
    assert promised > plain + 0.15
    assert is_near(felled, TRIALS, promised)


def test_the_preview_gives_the_chance_of_venom_and_the_wound_does_not_shift_it():
    staged = stage("A..B", A=RIFLE | SKILLED | {"on_hit": [VENOM]}, B={"stats": {"endurance": 4}, "hp": {"torso": 60}})
    [row] = [row for row in plan_of(begin(staged), Shoot(2)).preview().notes if row.label == "on a hit"]
    promised = int(row.value.removeprefix("Envenomed for 4 rounds ").rstrip("%")) / 100
    hits = 0
    envenomed = 0
    for seed in range(TRIALS):
        world = begin(staged, seed)
        plan_of(world, Shoot(2)).resolve()
        if world.events[0].result == "hit":
            hits += 1
        if statuses.find(world, 2, "envenomed"):
            envenomed += 1
    assert is_near(envenomed, hits, promised)


@pytest.mark.parametrize("command", [Shoot(2), Strike(2)])
def test_the_ai_thinks_more_of_a_poisoned_attack(command):
    target = {"hp": {"torso": 200}}
    plain = plan_of(fight("AB", A=RIFLE | SKILLED, B=target), command).worth()
    assert plan_of(fight("AB", A=RIFLE | SKILLED | {"on_hit": [VENOM]}, B=target), command).worth() > plain


def test_a_stance_has_its_triggers_only_while_it_lasts():
    stance = {"name": "fangs", "stance": "posture", "ap": 1, "on_hit": [VENOM]}
    world = fight("AB", {"technique": {"fangs": stance}})
    assert "on a hit" not in [row.label for row in plan_of(world, Strike(2)).preview().notes]
    acts.perform(world, Poise("fangs"))
    assert "on a hit" in [row.label for row in plan_of(world, Strike(2)).preview().notes]


def test_the_older_words_of_a_technique_replace_its_shipped_effects():
    content = fight("A.B", {"technique": {"old": {"extends": "wheel_throw", "effects": ["wind", "push"]}}}).content
    assert [effect.verb for effect in content[Technique]["old"].hit_effects] == ["winded", "drive_back"]


@pytest.mark.parametrize(
    ("older_keys", "verb", "value"),
    [
        ({"extends": "taunt", "amount": 9}, "shake", 9),
        ({"extends": "taunt", "effect": "pin"}, "pin", 4),
        ({"extends": "taunt", "effect": "yield"}, "surrender", True),
        ({"extends": "order_attack", "ai": "drone_holding"}, "order", "drone_holding"),
    ],
)
def test_the_older_keys_of_a_ploy_change_its_shipped_effect(older_keys, verb, value):
    [effect] = fight("A.B", {"ploy": {"old": older_keys}}).content[Ploy]["old"].effects
    assert (effect.verb, getattr(effect, verb)) == (verb, value)
