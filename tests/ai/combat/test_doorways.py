"""What a squad with rifle grenades does about someone who waits beside a door."""

import pytest

from tests.support import RIFLE, fight, of_type
from wildlands import ai
from wildlands.sim import acts
from wildlands.sim.events import UsedAbility

STURDY = {"hp": dict.fromkeys(("head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"), 9000)}
WAITER = RIFLE | STURDY | {"ai": "dummy"}
RAIDER = {"template": "raider_trooper"}
DOOR = (6, 3)
BESIDE_THE_DOOR = """
    ##########################
    #.....#..................#
    #....A#...............B..#
    #.....+..................#
    #.....#...............C..#
    ##########################
"""
IN_THE_FAR_CORNER = BESIDE_THE_DOOR.replace("#....A#", "#A....#")


def blasts_in_four_rounds(drawing, seed):
    world = fight(drawing, None, seed, A=WAITER, B=RAIDER, C=RAIDER)
    events = []
    while world.clock.round <= 4:
        events += acts.perform(world, *ai.next_act(world))
    return world, of_type(events, UsedAbility)


@pytest.mark.parametrize("seed", range(3))
def test_they_shoot_the_door_away_and_send_a_grenade_into_the_gap(seed):
    world, blasts = blasts_in_four_rounds(BESIDE_THE_DOOR, seed)
    assert world.terrain.tile(DOOR).id == "broken_door"
    assert any({DOOR, world.where(1)} <= set(blast.tiles) for blast in blasts)


def test_they_waste_no_grenade_on_a_door_that_he_is_not_beside():
    _, blasts = blasts_in_four_rounds(IN_THE_FAR_CORNER, 0)
    assert not any(DOOR in blast.tiles for blast in blasts)
