"""The wary do not lie in wait while a friend fights alone."""

from tests.ai.squad.test_plans import STURDY
from tests.support import RIFLE, ai_turn, fight, turn_of
from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor

WARY = RIFLE | STURDY | {"ai": "tactician", "side": "blue"}


def walk_of_the_rear_man(drawing):
    world = fight(drawing, A=WARY, B=WARY, C=STURDY | {"ai": "dummy", "side": "red"})
    world.get(2, Actor).controlled = True  # so that he is no part of the other's plans, as a hero is not
    before = distance(world.where(1), world.where(2))
    turn_of(world, 1)
    ai_turn(world)
    return before - distance(world.where(1), world.where(2))


def test_he_goes_to_a_friend_who_has_an_enemy_on_top_of_him():
    closed = walk_of_the_rear_man("""
    A.............B.
    ###############.
    ###############C
    """)
    assert closed >= 5


def test_he_stays_in_ambush_while_his_friend_is_in_no_trouble():
    closed = walk_of_the_rear_man("""
    A.............B.
    #############.##
    #############.##
    C.............##
    """)
    assert closed <= 1
