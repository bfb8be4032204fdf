import pytest

from tests.support import Loaded, begin, end_round, fight, of_type, slot, stage, turn_of, within_sampling_error
from wildlands.combat.explosives import go_off
from wildlands.content.kinds.gear import Supply
from wildlands.sim import acts
from wildlands.sim.commands import Plant, Step, Throw
from wildlands.sim.components import ActionPoints, Mine
from wildlands.sim.events import Hurt, Threw, WentOff
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import detection


def carrying(id):
    return {"pack": {id: 1}, "stats": {"big_guns": 5, "grenades": 10, "explosives": 10}}


def detonate(world, id, point):
    go_off(world, 1, world.content[Supply][id], point)
    return world.drain()


def test_the_chances_shown_for_a_throw_are_those_rolled():
    staged = stage("A......B.", A={"pack": {"frag_grenade": 1}}, B={"armor": "plate"})
    trials = 1500
    act = acts.prepare(begin(staged), 1, Throw(0, (7, 0)))
    [outcome] = [row.value for row in act.outlook().rows if "down" in row.value]
    shown = int(outcome.split("down ")[1].rstrip("%")) / 100
    on_target = felled = 0
    for seed in range(trials):
        world = begin(staged, seed)
        [threw] = of_type(acts.perform(world, Throw(0, (7, 0))), Threw)
        if threw.true:
            on_target += 1
            if not world.is_up(2):
                felled += 1
    assert within_sampling_error(on_target, trials, act.chance)
    assert within_sampling_error(felled, on_target, shown)


@pytest.mark.parametrize(
    ("row", "stance", "hits"),
    [
        ("..B", "standing", 2),
        (".B.", "standing", 3),
        (".B.", "prone", 1),
        (".=B", "standing", 1),
        (".#B", "standing", 0),
    ],
)
def test_distance_lying_flat_cover_and_walls_all_spare_fragments(row, stance, hits):
    world = fight("A......" + row, B={"stance": stance, "hp": {"torso": 900, "head": 900}})
    assert len(of_type(detonate(world, "frag_grenade", (7, 0)), Hurt)) == hits


def test_a_fuse_gives_everyone_one_turn_to_run():
    world = fight("A......B..", A=carrying("tin_bomb"))
    assert not of_type(acts.perform(world, Throw(0, (7, 0))), WentOff)
    assert of_type(end_round(world), WentOff)
    assert world.clock.order[world.clock.turn] == 1


def test_a_shock_grenade_takes_held_ap_and_does_no_harm():
    world = fight("A......B", B={"starts": "watching"})
    assert not of_type(detonate(world, "shock_grenade", (7, 0)), Hurt)
    assert world.get(2, ActionPoints).points == 0


def test_smoke_blocks_sight_both_ways_survives_a_save_and_clears():
    world = fight("A.........B")
    detonate(world, "smoke_pot", (5, 0))
    world = restore(world.content, world.rules, take_snapshot(world))
    assert not detection.sees(world, 1, 2)
    assert not world.terrain.sight.sees((10, 0), (0, 0))
    for _ in range(4):
        end_round(world)
    assert detection.sees(world, 1, 2)


def test_a_grenade_breaks_doors_and_low_cover_but_only_a_charge_breaks_walls():
    drawing = "A.....+..\n......=.B\n......#.."
    for id, standing in (("frag_grenade", [False, False, True]), ("breaching_charge", [False, False, False])):
        world = fight(drawing)
        detonate(world, id, (5, 1))
        assert [world.terrain.tile((6, y)).solid for y in range(3)] == standing
        assert world.terrain.walk_from((0, 0)).cost((8, 1))


def test_a_mine_spares_its_own_side_and_those_who_spot_it():
    for awareness, blasts in (((1,), 1), ((10, 9), 0)):
        world = fight(".A..B", A=carrying("mine"))
        for command in (Plant(slot(world, 1, "mine")), Step((-1, 0)), Step((1, 0)), Step((-1, 0))):
            assert not of_type(acts.perform(world, command), WentOff)
        turn_of(world, 2)
        world.streams["senses"] = Loaded(*awareness)
        events = [event for _ in range(3) for event in acts.perform(world, Step((-1, 0)))]
        assert (len(of_type(events, WentOff)), len(world.each(Mine))) == (blasts, 1 - blasts)
