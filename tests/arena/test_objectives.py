import pytest

from tests.support import stage
from wildlands.arena.fight import fight as fight_out
from wildlands.content.problems import DataError
from wildlands.game.referee import verdict
from wildlands.sim.systems import dying

WALLED_OFF = "\n############\nB..........."
DUMMY = {"ai": "dummy"}
FRIEND = {"side": "blue"}
CASES = {
    "escape": ("A.C.......>>", {}, {"C": FRIEND}),
    "hold": ("A.........>>", {"rounds": 3}, {}),
    "steal": (">A........$.", {"item": "ledger"}, {}),
    "rescue": (">>A........C", {"who": "C"}, {"C": FRIEND}),
    "escort": ("CA........>>", {"who": "C"}, {"C": FRIEND}),
    "sabotage": ("A..........>", {}, {"A": {"pack": {"breaching_charge": 1}}}),
}


def mission(kind, **changes):
    row, fields, actors = CASES[kind]
    extra = {"aware": False, "objective": [{"kind": kind, "at": ">"} | fields | changes], "things": {"$": "ledger"}}
    extra |= {"legend": {">": "crate"}} if kind == "sabotage" else {}
    return stage(row + "\n............" + WALLED_OFF, extra, B=DUMMY, **actors)


@pytest.mark.parametrize("kind", CASES)
def test_each_objective_can_be_won_without_a_blow_and_the_ai_knows_how(kind):
    assert verdict(mission(kind).world(0), 30) is None
    result = fight_out(mission(kind), 0)
    assert (result.winner, result.attacks) == ("blue", 0)


def test_losing_the_one_escorted_loses_the_fight():
    world = mission("escort").world(0)
    dying.fall(world, 3)
    assert verdict(world, 30).winner == "red"


def test_ground_to_hold_is_lost_when_only_the_enemy_stands_on_it():
    extra = {"objective": [{"kind": "hold", "at": ">", "rounds": 9}]}
    assert fight_out(stage("A#B..>", extra, A=DUMMY), 0).winner == "red"


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("escape", {"at": "<"}, "not on the map"),
        ("escort", {"who": "B"}, "must be on side"),
        ("escape", {"rounds": 2}, "means nothing"),
    ],
)
def test_a_mistake_in_an_objective_is_named(kind, change, words):
    with pytest.raises(DataError, match=words):
        mission(kind, **change)
