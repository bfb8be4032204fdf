from tests.support import RIFLE, Loaded, ai_turn, allowed, end_round, fight, of_type, state
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim.commands import Shoot, Surrender, Urge
from wildlands.sim.components import ActionPoints, Actor, Morale
from wildlands.sim.events import Attacked, Died
from wildlands.sim.systems import attacks, dying, gear, morale


def test_stress_costs_dice_and_willpower_resists_it():
    world = fight("A......B", A=RIFLE | {"stats": {"rifles": 6, "willpower": 2}})
    world.streams["nerve"] = Loaded(9, 1)
    morale.shock(world, 1, 5)
    assert attacks.plan(world, 1, Shoot(2)).preview().pool_terms["morale"] == -2


def test_a_friends_death_and_a_shot_from_the_flank_both_shake():
    world = fight("A.....=B\n.......C\n........\n.......D", C={"side": "red"}, D={"side": "blue"})
    world.streams["nerve"] = Loaded(1, 1, 1)
    for event, stress in (
        (Attacked(1, 2, "", None, 0, "miss"), 1),
        (Attacked(4, 2, "", None, 0, "miss"), 4),
        (Died(3), 8),
    ):
        morale.respond_to(world, [event])
        assert world.get(2, Morale).stress == stress


def test_a_taunt_that_stings_breaks_a_watch():
    world = fight("A......B", B={"starts": "watching"})
    world.streams["combat"] = Loaded(1, 9)
    acts.perform(world, Urge(2, "taunt"))
    assert (world.get(2, Morale).stress, world.get(2, ActionPoints).watch) == (4, None)
    assert not allowed(world, 1, Urge(2, "taunt"))


def broken(drawing, **actors):
    world = fight(drawing, **actors)
    morale.shock(world, 2, 10, resisted=False)
    return world


def test_the_broken_give_up_in_the_open_and_can_be_searched():
    world = broken("AB.....", B=RIFLE)
    ai_turn(world, 2)
    assert state(world, 2) == "yielded"
    assert verdict(world, 30).winner == "blue"
    assert gear.within_reach(world, 1) == [2]


def test_the_broken_who_can_get_out_of_sight_leave():
    world = broken("A.........B..\n############.\n.............")
    ai_turn(world, 2)
    assert state(world, 2) == "gone"


def test_the_broken_hide_while_friends_fight_on_and_may_rally():
    world = broken("A........CB..\n############.\n.............", C={"stats": {"willpower": 10}})
    assert not of_type(ai_turn(world, 2), Attacked)
    assert state(world, 2) == "up"
    for _ in range(5):
        end_round(world)
    assert not world.get(2, Morale).broken


def test_the_last_of_a_band_breaks_without_another_shot():
    world = fight("A.....BCC")
    for fallen in (3, 4):
        dying.die(world, fallen)
    for _ in range(6):
        end_round(world)
    assert world.get(2, Morale).broken


def test_the_players_people_never_break_and_the_unbroken_never_surrender():
    world = fight("A...B")
    world.get(1, Actor).controlled = True
    morale.shock(world, 1, 10, resisted=False)
    assert morale.penalty(world, 1) == 5
    assert not allowed(world, 1, Surrender())
