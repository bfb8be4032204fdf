import gc

import esper

from tests.support import RIFLE, fight, stage
from wildlands import ai
from wildlands.sim import acts
from wildlands.sim.components import Actor, Position
from wildlands.sim.snapshot import take_snapshot
from wildlands.sim.systems import rounds

DUEL = "A.=......=.B\n............"


def step(world):
    return acts.perform(world, ai.decide(world, rounds.current(world)))


def test_two_live_worlds_stepped_in_turn_do_not_disturb_each_other():
    duel = stage(DUEL, A=RIFLE, B=RIFLE)
    alone, first, second = duel.world(1), duel.world(1), duel.world(2)
    for _ in range(12):
        step(alone)
    for _ in range(12):
        step(first)
        step(second)
    assert take_snapshot(first) == take_snapshot(alone) != take_snapshot(second)


def test_queries_come_in_id_order_and_survive_removal():
    world = fight(DUEL)
    for id in (900, 17, 300):
        world.spawn([Position((0, 0))], id)
    seen = [entity for entity, _ in world.each(Position) if world.remove(entity)]
    assert seen == [1, 2, 17, 300, 900]
    assert not world.each(Actor)


def test_a_dropped_world_is_cleared_out_of_esper():
    for _ in range(30):
        fight(DUEL)
    gc.collect()
    fight(DUEL)
    assert len(esper.list_worlds()) < 20
