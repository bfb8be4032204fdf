"""Abilities: their shapes, their limits, and winding them up."""

import pytest

from tests.support import RIFLE, fight, of_type
from wildlands.combat.character.components import Body
from wildlands.core.body import TORSO
from wildlands.sim import acts
from wildlands.sim.commands import Aid, EndTurn, Step, UseAbility
from wildlands.sim.components import WindUp
from wildlands.sim.events import Attacked, Interrupted, StatusEnded, UsedAbility
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import rounds

TOUGH = {"hp": {"torso": 100}}


def with_ability(drawing, **fields):
    """Everyone has the ability `trick`, and a `shove`."""
    trick = {"name": "Trick", "ap": 2, "on_use": [{"harm": 5}]} | fields
    shove = {"name": "Shove", "ap": 2, "shape": "target", "range": 9, "on_use": [{"push": 1}]}
    people = dict.fromkeys("ABCD", TOUGH | {"abilities": ["trick", "test_shove"]})
    return fight(drawing, {"ability": {"trick": trick, "test_shove": shove}}, **people)


def hurt(world):
    return [person for person, body in world.each(Body) if body.hp[TORSO] < 100]


FIELD = """
......
A.B.#D
..C...
"""


@pytest.mark.parametrize(
    ("fields", "victims"),
    [
        ({"shape": "self"}, [1]),
        ({"shape": "target", "range": 3}, [2]),
        ({"shape": "line", "range": 6}, [2]),
        ({"shape": "cone", "range": 3}, [2, 3]),
        ({"shape": "burst", "range": 3, "radius": 2}, [1, 2, 3]),
    ],
)
def test_a_shape_covers_whom_it_previews(fields, victims):
    world = with_ability(FIELD, **fields)
    command = UseAbility("trick", (2, 1))
    assert len(acts.prepare(world, 1, command).outlook().rows) == len(victims)
    acts.perform(world, command)
    assert hurt(world) == victims


def test_a_cooldown_lasts_so_many_turns_and_charges_run_out():
    world = with_ability("A.B", cooldown=2, charges=2)
    used_in = []
    for turn in range(6):
        if acts.tried(world, 1, UseAbility("trick")):
            acts.perform(world, UseAbility("trick"))
            used_in.append(turn)
        acts.perform(world, EndTurn())
        acts.perform(world, EndTurn())
    assert used_in == [0, 2]
    with pytest.raises(Refused, match="spent"):
        acts.prepare(world, 1, UseAbility("trick"))


@pytest.fixture
def wound_up():
    world = with_ability("......\n.A..B.\n......", shape="line", range=4, wind_up=True)
    acts.perform(world, UseAbility("trick", (4, 1)))
    return world


def test_a_wind_up_lands_next_turn(wound_up):
    assert (4, 1) in wound_up.get(1, WindUp).tiles
    assert hurt(wound_up) == []
    acts.perform(wound_up, EndTurn())
    assert hurt(wound_up) == [2]


def test_a_wind_up_can_be_dodged(wound_up):
    acts.perform(wound_up, Step((0, 1)))
    acts.perform(wound_up, EndTurn())
    assert hurt(wound_up) == []


def test_a_wind_up_can_be_interrupted(wound_up):
    events = acts.perform(wound_up, UseAbility("test_shove", (1, 1)))
    assert of_type(events, Interrupted) == [Interrupted(1, "trick")]
    acts.perform(wound_up, EndTurn())
    assert hurt(wound_up) == []


def test_first_aid_ends_what_it_cures():
    sting = {"status": {"sting": {"name": "Sting", "cured_by": "aid"}}}
    world = fight("A.B", sting, A={"statuses": [{"status": "sting"}], "stats": {"combat_medic": 10}})
    assert StatusEnded(1, "sting") in acts.perform(world, Aid(1))


def test_ap_for_each_step_runs_out():
    world = fight("A" + "." * 60 + "\n" + "." * 60 + "B", A={"on_step": [{"ap": 1}]})
    allowance = world.rules.allowance(world, 1).points
    while rounds.current(world) == 1:
        acts.perform(world, Step((1, 0)))
    assert world.where(1) == (2 * allowance, 0)


def test_what_a_reaction_sets_off_lands_before_the_act_that_drew_it():
    watcher = RIFLE | {"stats": {"rifles": 10}, "starts": "watching", "facing": "west", "on_hit": [{"ap": -1}]}
    trick = {"name": "Trick", "ap": 2, "on_use": [{"noise": 1}]}
    hits = 0
    for seed in range(5):
        tough = {"hp": {"torso": 900, "head": 900}, "abilities": ["trick"]}
        world = fight("A......B", {"ability": {"trick": trick}}, seed=seed, A=tough, B=watcher)
        events = acts.perform(world, UseAbility("trick"))
        if any(attack.result == "hit" for attack in of_type(events, Attacked)):
            hits += 1
            assert not of_type(events, UsedAbility)
    assert hits
