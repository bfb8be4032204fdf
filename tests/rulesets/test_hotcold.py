"""The `hotcold` rules, against the examples of their source."""

from itertools import product

import pytest

from tests.support import Loaded, ai_turn, allowed, end_round, fight, of_type, state, turn_of
from wildlands.rulesets.hotcold import dice, harm
from wildlands.rulesets.hotcold.harm import HotSheet
from wildlands.sim import acts
from wildlands.sim.commands import Aid, Feat, Shoot, Special, Step
from wildlands.sim.components import Dying
from wildlands.sim.events import Attacked, Urged
from wildlands.sim.systems import attacks

RULES = {"rules": "hotcold"}
GUNMAN = {"skills": {"firearms": 7}, "weapon": "assault_rifle"}  # 28
TARGET = {"skills": {"dodge": 6}, "armor": "leather"}  # 20


def shot(world, *faces, command=None):
    world.streams["combat"] = Loaded(*faces)
    return acts.perform(world, command or Shoot(2))


def test_the_bonus_and_the_luck():
    assert dice.bonuses() == pytest.approx({b: (10 - abs(b)) / 100 for b in range(-9, 10)})
    assert dice.bonuses(stymied=True) == pytest.approx(dict.fromkeys(range(-9, 1), 0.1))
    throws = [dice.Throw(*pair) for pair in product(range(1, 11), repeat=2)]
    assert sum(throw.fluke for throw in throws) == sum(throw.mishap for throw in throws) == 9
    assert sorted(dice.Throw(hot, None).bonus for hot in range(1, 11)) == list(range(10))


def test_28_against_20(cli):
    found = cli("odds", "hotcold", "--attack=28", "--defense=20", "--json")[1]
    assert found["miss"] == pytest.approx(0.01)
    assert found["wounds"] == pytest.approx({"0": 0.09, "1": 0.18, "2": 0.27, "3": 0.24, "4": 0.15, "5": 0.06})
    world = fight("A....B", RULES, A=GUNMAN, B=TARGET)
    seen = attacks.plan(world, 1, Shoot(2)).preview()
    shot(world, 4, 4)
    assert (seen.pool, seen.need) == (28, 20)
    victim = harm.condition(world, 2)
    assert (victim.wounds, victim.shock) == (2, 1)


@pytest.mark.parametrize(("faces", "wounds"), [((4, 4), 0), ((9, 10, 1), 3)])
def test_skill_1_with_the_rifle_against_dodge_17(faces, wounds):
    novice = {"dexterity": 3, "weapon": "assault_rifle"}
    world = fight("A....B", RULES, A=novice, B={"skills": {"dodge": 14}, "endurance": 1})
    shot(world, *faces)
    victim = harm.condition(world, 2)
    assert (victim.wounds, victim.shock) == (wounds, 1)


def test_penalties_stack_until_only_an_area_can_be_fired_at_and_friends_are_in_it():
    world = fight(
        'A........."B\n...........C',
        RULES,
        A={"skills": {"firearms": 2}, "weapon": "assault_rifle"},
        C={"side": "blue"},
    )
    assert not allowed(world, 1, Shoot(2))
    seen = attacks.plan(world, 1, Feat(2, "area fire")).preview()
    assert seen.pool == 18
    assert seen.notes[0].label == "hit C"
    assert seen.notes[0].alarm
    assert [event.target for event in of_type(shot(world, 9, 9, command=Feat(2, "area fire")), Attacked)] == [2, 3]


def test_the_dying_can_only_move_or_be_treated_and_last_their_endurance():
    def wounded():
        world = fight("A....B", RULES, A=GUNMAN, B=TARGET | {"endurance": 2, "weapon": "pistol"})
        harm.suffer(world, 2, 3)
        turn_of(world, 2)
        return world

    world = wounded()
    assert allowed(world, 2, Step((-1, 0)))
    assert not allowed(world, 2, Shoot(1))
    assert not allowed(world, 2, Special("up"))
    for expected in ("up", "up", "dead"):
        end_round(world)
        assert state(world, 2) == expected

    world = wounded()
    shot(world, 8, 9, command=Aid(2))
    assert not world.find(2, Dying)
    assert world.get(2, HotSheet).wounds == 2


def test_impaired_twice_is_unconscious_and_a_load_doubles_shock():
    world = fight("A....B", RULES, B={"armor": "riot_suit"})
    harm.suffer(world, 2, 2)
    assert state(world, 2) == "up"
    assert harm.skill_terms(world, 2, "taunt")["impaired"] == -3
    harm.suffer(world, 2, 0)
    assert state(world, 2) == "down"
    assert world.get(2, HotSheet).shock == 4


def test_a_taunt_lowers_attack_and_defence_until_the_taunters_next_turn():
    def totals():
        return attacks.plan(world, 2, Shoot(1)).preview().pool, attacks.plan(world, 1, Shoot(2)).preview().need

    world = fight("A....B", RULES, A=GUNMAN, B=GUNMAN)
    before = totals()
    shot(world, 3, 5, command=Feat(2, "taunt"))
    assert totals() == (before[0] - 4, before[1] - 4)
    turn_of(world, 1)
    assert totals() == before


def test_being_up_adds_a_hot_die_and_a_fluke_can_cost_a_move():
    world = fight("A....B", RULES, A=GUNMAN, B=TARGET | GUNMAN | {"skills": {"dodge": 6, "firearms": 7}})
    turn_of(world, 2)
    acts.perform(world, Special("up"))
    turn_of(world, 1)
    [attacked] = of_type(shot(world, 10, 1, 7, 1), Attacked)
    assert dict(attacked.reckoning)["margin"] == 0
    turn_of(world, 2)
    assert attacks.plan(world, 2, Shoot(1)).price == (6, 1)


def test_the_ai_taunts_what_it_cannot_hurt():
    world = fight(
        "A....B", RULES, A={"template": "loudmouth"}, B={"armor": "riot_suit", "endurance": 25, "ai": "dummy"}
    )
    assert of_type(ai_turn(world), Urged)
