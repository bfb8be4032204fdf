"""The shipped bosses, each against the typical party of their level."""

from itertools import product

import pytest

from tests.bosses import MEETINGS, play, staged
from tests.treasures import effects_in_a_fight, record_effects
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.phases import Phase
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.people import Template
from wildlands.game import data

QUICK = ("leak_som", "rival_megat_1")
EACH_BOSS = [boss if boss in QUICK else pytest.param(boss, marks=pytest.mark.soak) for boss in MEETINGS]


def moves_of(content, boss):
    template = content[Template][boss]
    return {*template.abilities, *content[Phase][template.second_phase].abilities}


def test_every_boss_is_tried_here():
    bosses = {id for id, template in data.content()[Template].items() if template.second_phase}
    assert bosses == set(MEETINGS)


def test_every_move_is_marked_a_turn_ahead_and_has_an_answer():
    content = data.content()
    for boss in MEETINGS:
        for id in moves_of(content, boss):
            move = content[Ability][id]
            assert move.wind_up, id
            assert move.trick, id


@pytest.mark.parametrize("boss", EACH_BOSS)
def test_a_boss_uses_every_move_reaches_the_second_phase_and_does_not_break_early(boss):
    unused = moves_of(staged(boss).content, boss)
    reached_phase = False
    # Some moves are for those who keep their distance, and some for those who come close.
    for seed, policy in product(range(10), ("turret", "ai", "rush")):
        report = play(boss, seed, policy)
        assert not report.broke_early
        unused -= report.moves
        reached_phase |= report.reached_phase
        if reached_phase and not unused:
            break
    assert reached_phase
    assert not unused


@pytest.mark.parametrize("boss", EACH_BOSS)
def test_a_boss_uses_each_of_their_uniques_on_the_party(boss, monkeypatch):
    applied = record_effects(monkeypatch)
    content = staged(boss).content

    def is_used(gear):
        effects = effects_in_a_fight(content, gear)
        if not effects and gear.kind == "armor":
            return True  # It works by being worn.
        for seed, policy in product(range(4), ("turret", "ai", "rush")):
            struck_with = play(boss, seed, policy, gear.id).struck_with
            if gear.id in struck_with or any(effect is own for _, effect in applied for own in effects):
                return True
        return False

    assert [id for id in content[Template][boss].treasures if not is_used(find_gear(content, id))] == []


@pytest.mark.soak
def test_those_who_move_off_the_marks_win_far_more_often_than_those_who_stay():
    fights = list(product(MEETINGS, range(3)))
    wins = {policy: [play(boss, seed, policy).party_won for boss, seed in fights] for policy in ("ai", "turret")}
    assert wins["ai"].count(True) >= 0.7 * len(fights)
    assert wins["turret"].count(True) < 0.5 * len(fights)
