"""Second phases, the nerve of bosses, and moves that mark several enemies."""

import pytest

from tests.support import RIFLE, allowed, fight, of_type, turn_of
from wildlands.combat.character.components import Body
from wildlands.combat.effects import holdings, phases, reports
from wildlands.combat.wounds import damage
from wildlands.content.problems import InputError
from wildlands.game.log.narration import Narrator
from wildlands.sim import acts, snapshot
from wildlands.sim.commands import Urge, UseAbility
from wildlands.sim.components import Awareness, Morale
from wildlands.sim.events import PhaseBegan, WoundUp
from wildlands.sim.systems import morale

HERO, BOSS, GUARD = 1, 2, 3
ROW = "A.....B.C"
MOVES = {
    "jab": {"name": "Jab", "ap": 1, "shape": "target", "range": 9, "cooldown": 1, "on_use": [{"harm": 1}]},
    "roar": {"name": "Roar", "ap": 1, "cooldown": 1, "on_use": [{"noise": 3}]},
}
FURY = {
    "name": "Fury",
    "announcement": '"Enough."',
    "on_begin": [{"status": "steady"}],
    "abilities": "roar",
    "drops": "jab",
}


def duel(begins, drawing=ROW, boss=None, **phase):
    extra = {"ability": MOVES, "phase": {"fury": FURY | {"begins": begins} | phase}}
    sheet = {"second_phase": "fury", "abilities": "jab", "edge": 1} | (boss or {})
    return fight(drawing, extra, A=RIFLE, B=sheet)


def settle(world):
    world.rules.after_act(world)
    return world.drain()


def wound(world, amount):
    damage.harm(world, BOSS, amount)
    return settle(world)


def hurt_badly(world):
    body = world.get(BOSS, Body)
    body.set_hp([most // 3 for most in body.most])


def jab(world):
    turn_of(world, BOSS)
    acts.perform(world, UseAbility("jab", world.where(HERO)))


def begin_bosses_turn(world):
    world.rules.begin_turn(world, BOSS)
    return world.drain()


def breaks(world):
    morale.shock(world, BOSS, 99, resisted=False)
    return world.get(BOSS, Morale).broken


def test_a_phase_begins_once_and_changes_the_moves():
    world = duel({"health_below": 0.8})
    assert not of_type(wound(world, 1), PhaseBegan)
    assert holdings.abilities(world, BOSS) == ("jab",)
    assert of_type(wound(world, 9), PhaseBegan) == [PhaseBegan(BOSS, "fury")]
    assert holdings.abilities(world, BOSS) == ("roar",)
    assert [label.name for label in reports.status_labels(world, BOSS)] == ["Fury", "Steady"]
    assert not of_type(wound(world, 1), PhaseBegan)


def test_spent_edge_begins_a_phase():
    assert of_type(wound(duel({"edge_spent": 1}), 99), PhaseBegan)


def test_a_lost_friend_begins_a_phase():
    world = duel({"friends_lost": 1})
    begin_bosses_turn(world)
    damage.harm(world, GUARD, 99)
    morale.respond_to(world, list(world.events))
    assert of_type(settle(world), PhaseBegan)


def test_a_phase_begins_on_its_turn():
    world = duel({"turn": 3})
    began = [bool(of_type(begin_bosses_turn(world), PhaseBegan)) for _ in range(4)]
    assert began == [False, False, True, False]


def test_the_line_is_told_even_if_the_boss_is_hidden():
    world = duel({"edge_spent": 1})
    lines = Narrator(world, known={HERO}, party=[HERO]).tell(wound(world, 99))
    assert [line.text for line in lines] == ['"Enough."']


def test_a_boss_holds_until_they_have_attacked_and_fought_a_turn_of_the_phase():
    world = duel({"edge_spent": 1})
    assert not breaks(world)
    jab(world)
    assert not breaks(world)
    assert world.get(BOSS, Morale).stress == 0
    wound(world, 99)
    hurt_badly(world)
    begin_bosses_turn(world)
    assert not breaks(world)
    begin_bosses_turn(world)
    assert breaks(world)


def test_a_boss_who_is_hardly_hurt_holds_for_five_turns_of_the_phase():
    world = duel({"edge_spent": 1})
    jab(world)
    wound(world, 99)
    held = []
    for _ in range(6):
        begin_bosses_turn(world)
        held.append(not breaks(world))
    assert held == [True] * 5 + [False]


def test_even_a_boss_who_runs_attacks_first():
    world = duel({"edge_spent": 1}, runs=True, drops=[])
    wound(world, 99)
    assert not breaks(world)
    jab(world)
    assert breaks(world)


def test_a_boss_cannot_be_talked_out_of_the_fight_early():
    world = duel({"edge_spent": 1}, runs=True)
    assert not allowed(world, HERO, Urge(BOSS, "demand_surrender"))
    assert allowed(world, HERO, Urge(BOSS, "taunt"))
    jab(world)
    wound(world, 99)
    turn_of(world, HERO)
    assert allowed(world, HERO, Urge(BOSS, "demand_surrender"))


@pytest.mark.parametrize(
    ("drawing", "starts", "survives"), [("AB", "unaware", False), ("AB", "alert", True), ("A..B", "unaware", True)]
)
def test_edge_does_not_save_an_unaware_boss_at_arms_length(drawing, starts, survives):
    world = duel({"edge_spent": 1}, drawing, boss={"starts": starts, "facing": "east"})
    wound(world, 99)
    assert world.is_up(BOSS) == survives


def test_a_phase_survives_a_save():
    world = duel({"edge_spent": 1})
    jab(world)
    wound(world, 99)
    hurt_badly(world)
    begin_bosses_turn(world)
    loaded = snapshot.restore(world.content, world.rules, snapshot.take_snapshot(world))
    loaded.staging = world.staging
    assert holdings.abilities(loaded, BOSS) == ("roar",)
    assert phases.stands_firm(loaded, BOSS)
    assert not of_type(begin_bosses_turn(loaded), PhaseBegan)
    assert not phases.stands_firm(loaded, BOSS)


def test_looking_tells_the_phase_and_its_moves_beforehand():
    sections = {section.title: section.rows for section in reports.sections(duel({"edge_spent": 1, "turn": 4}), BOSS)}
    assert list(sections) == ["Jab", "Second phase: Fury", "Roar (second phase)"]
    assert sections["Second phase: Fury"][0].value == "at 1 Edge spent, or on their turn 4"


@pytest.mark.parametrize(
    ("begins", "phase", "message"), [({}, {}, "would never begin"), ({"turn": 2}, {"drops": "roar"}, "`abilities` too")]
)
def test_a_phase_that_cannot_work_is_an_error(begins, phase, message):
    with pytest.raises(InputError, match=message):
        duel(begins, **phase)


def volley(drawing, **keys):
    move = {"name": "Volley", "ap": 1, "shape": "burst", "range": 6, "wind_up": True, "on_use": [{"harm": 3}]}
    return fight(drawing, {"ability": {"volley": move | keys}}, A={"abilities": "volley"})


@pytest.mark.parametrize(("marks", "columns"), [(1, [2]), (2, [2, 4]), (6, [2, 4, 6])])
def test_further_marks_go_on_the_nearest_enemies_in_range(marks, columns):
    world = volley("A.B.C.D.E", marks=marks)
    [wound_up] = of_type(acts.perform(world, UseAbility("volley", (2, 0))), WoundUp)
    assert [x for x, _ in wound_up.tiles] == columns


def test_no_mark_goes_on_an_enemy_who_has_not_been_seen():
    world = volley("A.B.C", marks=2)
    del world.get(HERO, Awareness).contacts[GUARD]
    [wound_up] = of_type(acts.perform(world, UseAbility("volley", (2, 0))), WoundUp)
    assert wound_up.tiles == ((2, 0),)


def test_a_leap_cannot_have_several_marks():
    with pytest.raises(InputError, match="needs one centre"):
        volley("A.B", marks=2, on_use=[{"leap": True}])
