"""What a squad does about someone who holds a place, and what the player is told of it."""

import pytest

from tests.support import BUCKSHOT, RIFLE, fight, of_type, scenario, slot, stage
from wildlands import ai
from wildlands.ai.squad import ground
from wildlands.content.kinds.people import Doctrine
from wildlands.content.kinds.sides import Faction
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn, Shoot, Step
from wildlands.sim.components import AiMemory, Awareness, Kit, Morale
from wildlands.sim.events import Attacked, Called, Handled, Threw
from wildlands.sim.systems import dying, morale, rounds

STURDY = {"hp": dict.fromkeys(("head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"), 9000)}
HOLDER = RIFLE | STURDY | {"ai": "dummy", "stats": {"rifles": 4, "willpower": 10}}
SOLDIER = RIFLE | STURDY | {"ai": "assault", "stats": {"rifles": 5, "willpower": 10, "grenades": 8}}
LEADER = SOLDIER | {"stats": {"rifles": 5, "willpower": 10, "motivation": 6}}
CUTTER = STURDY | {"weapon": "parang"}

ONE_WAY_IN = """
    ######################
    #A....#..............#
    #.....#........B.....#
    #.....#..........C...#
    #..............D.....#
    ######################
"""
TWO_WAYS_IN = """
    ......................
    #.#####...............
    #.#...#........B......
    #...A.#..........C....
    #.#...#........D......
    #####.#...............
    ......................
"""


def squad(drawing, seed=0, extra=None, **more):
    members = {"B": SOLDIER, "C": LEADER, "D": SOLDIER}
    return fight(drawing, extra, seed, A=HOLDER, **{key: members[key] | more for key in members})


def play_round(world):
    """A holds still. Returns the events of one round."""
    events, number = [], world.clock.round
    while world.clock.round == number:
        events += acts.perform(world, *ai.next_act(world))
    return events


def plan_of(world, member=3):
    return world.get(member, AiMemory).orders.plan


def in_the_room(world):
    return [member for member in (2, 3, 4) if world.where(member)[0] < 6]


@pytest.mark.parametrize("seed", range(3))
def test_they_wait_for_him_to_come_and_then_gather_and_rush_in_one_round(seed):
    world = squad(ONE_WAY_IN, seed)
    plans = []
    while not in_the_room(world) and len(plans) < 12:
        play_round(world)
        plans.append(plan_of(world))
    assert plans[0] == "ambush"
    assert plans[-2] == "gather"
    assert plans[-1] == "rush"
    assert len(in_the_room(world)) >= 2


@pytest.mark.parametrize("seed", range(3))
def test_a_bomb_goes_in_from_out_of_sight_before_anyone_does(seed):
    world = squad(ONE_WAY_IN, seed, pack={"tin_bomb": 1})
    events = []
    for _ in range(6):
        events += play_round(world)
        if of_type(events, Threw):
            break
    thrower = of_type(events, Threw)[0].actor
    assert not of_type(events, Attacked)
    assert not world.terrain.sight.sees(world.where(thrower), world.where(1))


def test_the_way_round_keeps_out_of_the_arc_that_is_watched():
    world = squad(TWO_WAYS_IN)
    south_door, west_door = (5, 5), (2, 3)
    by_the_south = ground.way_round(world.terrain, world.where(1), front=west_door).path_to((7, 3))
    by_the_west = ground.way_round(world.terrain, world.where(1), front=south_door).path_to((7, 0))
    assert south_door in by_the_south
    assert west_door in by_the_west


@pytest.mark.parametrize(("drawing", "is_called"), [(ONE_WAY_IN, False), (TWO_WAYS_IN, True)])
def test_they_call_to_go_round_only_if_there_is_another_way(drawing, is_called):
    world = squad(drawing)
    plans = [play_round(world) and plan_of(world) for _ in range(3)]
    assert ("go round" in plans) == is_called


def test_they_take_him_to_be_watching_where_a_friend_was_shot():
    world = squad(TWO_WAYS_IN)
    world.move(4, (5, 5))
    dying.die(world, 4)
    morale.respond_to(world, world.drain())
    play_round(world)
    assert world.get(3, AiMemory).orders.front == (5, 5)


def test_they_lie_in_ambush_for_as_long_as_he_keeps_coming():
    world = fight("A" + "." * 30 + "\n" + "." * 29 + "BC", A=HOLDER, B=CUTTER, C=CUTTER)
    for _ in range(3):
        for _ in range(5):
            if rounds.current(world) == 1:
                acts.perform(world, Step((1, 0)))
        play_round(world)
        assert plan_of(world) == "ambush"


def test_an_ambush_is_over_once_they_are_shot_at():
    world = fight("A" + "." * 20 + "\n" + "." * 19 + "BC", A=HOLDER, B=SOLDIER, C=LEADER)
    acts.perform(world, Shoot(2))
    play_round(world)
    assert plan_of(world) == "pin"


def test_a_gun_that_cannot_reach_is_not_left_to_give_covering_fire():
    short = BUCKSHOT | STURDY | {"ai": "support", "stats": {"shotguns": 2}}
    world = fight("A" + "." * 22 + "\n" + "." * 21 + "BC", A=HOLDER, B=short, C=LEADER)
    acts.perform(world, Shoot(3))
    play_round(world)
    assert world.get(2, AiMemory).orders.role == "flank"


def test_nobody_calls_for_covering_fire_without_a_gun():
    world = fight("A" + "." * 22 + "\n" + "." * 21 + "BC", A=HOLDER, B=CUTTER, C=CUTTER)
    acts.perform(world, Shoot(2))
    calls = of_type(play_round(world), Called)
    assert plan_of(world) == "pin"
    assert calls == []


def test_a_plan_is_called_by_the_leader_a_round_before_the_rush():
    world = squad(ONE_WAY_IN)
    calls = [of_type(play_round(world), Called) for _ in range(7)]
    plans = [[call.plan for call in each] for each in calls]
    rush = plans.index(["rush"])
    assert {call.actor for each in calls for call in each} == {3}
    assert {"gather", "go round"} & {plan for each in plans[:rush] for plan in each}


def heard_by_the_player(side):
    game = scenario(
        stage(ONE_WAY_IN.replace("#A....#", "#....A#"), A=HOLDER, **dict.fromkeys("BCD", SOLDIER | {"side": side}))
    )
    game.submit(EndTurn())
    game.settle()
    return [line.text for line in game.log if "voice to the" in line.text]


def test_the_player_hears_a_call_through_a_wall_but_not_the_signs_of_the_order(content):
    [line] = heard_by_the_player("raiders")
    assert line in [f'A voice to the east: "{call}"' for call in content[Doctrine]["drill"].calls["ambush"]]
    assert heard_by_the_player("awakened_order") == []


@pytest.mark.parametrize(("side", "rounds_lost"), [("bandits", 2), ("raiders", 1), ("awakened_order", 0)])
def test_a_squad_whose_leader_falls_is_without_a_plan_for_as_long_as_its_doctrine_says(side, rounds_lost):
    world = squad(ONE_WAY_IN, side=side)
    play_round(world)
    dying.die(world, 3)
    plans = [play_round(world) and plan_of(world, 2) for _ in range(3)]
    assert plans.count("confusion") == rounds_lost


def test_bandits_take_the_loss_of_a_leader_harder_than_the_combine():
    def stress(side):
        world = fight(
            ONE_WAY_IN, A=HOLDER, B=RIFLE | {"side": side}, C=LEADER | {"side": side}, D=RIFLE | {"side": side}
        )
        dying.die(world, 3)
        morale.respond_to(world, world.drain())
        return world.get(2, Morale).stress

    assert stress("bandits") - stress("raiders") == 5


def test_a_bandit_leaves_the_fight_to_rob_the_fallen():
    drawing = "A#.........\n.#..E..B.C.\n..........."
    victim = {"side": "blue", "pack": {"tin": 30}}
    world = fight(drawing, A=HOLDER, B=SOLDIER | {"side": "bandits"}, C=LEADER | {"side": "bandits"}, E=victim)
    dying.die(world, 4)
    events = play_round(world)
    assert [event.actor for event in of_type(events, Handled) if event.act == "take"] == [2]
    assert world.get(2, Kit).items[slot(world, 2, "tin")].count == 30


def test_the_call_for_the_reserve_brings_a_friend_who_is_beyond_a_shout():
    drawing = "A......B.C" + "." * 10 + "#\n" + "." * 20 + "#\n" + "." * 19 + "##" + "\n" + "." * 21
    drawing = "\n".join(row.ljust(34, "#" if number < 3 else ".") for number, row in enumerate(drawing.split("\n")))
    drawing = drawing[:-1] + "D"
    world = fight(drawing, A=HOLDER, B=SOLDIER, C=LEADER, D=SOLDIER | {"starts": "unaware"})
    events = []
    while not of_type(events, Called):
        events += acts.perform(world, *ai.next_act(world))
    assert of_type(events, Called)[0].plan == "reserve"
    assert world.get(4, Awareness).lead == world.where(3)


def test_guards_leave_their_posts_to_chase_whoever_has_the_prize():
    extra = {
        "objective": [{"kind": "steal", "at": ">", "item": "ledger"}],
        "things": {"$": "ledger"},
        "legend": {">": "ground"},
    }
    drawing = ">A..$................BC"
    guard = SOLDIER | {"ai": "guard"}
    world = fight(drawing, extra, A=HOLDER | {"pack": {"ledger": 1}}, B=guard, C=guard)
    play_round(world)
    assert plan_of(world) == "chase"


def test_every_faction_that_fights_has_calls_for_the_plans_of_its_doctrine(content):
    for faction in content[Faction].values():
        doctrine = content[Doctrine][faction.doctrine or "militia"]
        assert doctrine.wary or set(doctrine.plans) <= set(doctrine.calls), faction.id
