"""The AI uses traits and attachments from their data."""

import pytest

from tests.support import ai_turn, fight, of_type
from wildlands.core.body import PARTS
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.events import Attacked, UsedAbility, Watched

TOUGH = {"hp": dict.fromkeys(PARTS, 60), "weapon": "road_pistol"}


def turns(gap, count=3, **own):
    row = "." * (gap + 2)
    world = fight(f"{row}\nA{'.' * gap}B\n{row}", A={"stats": {"small_arms": 3}} | own, B=TOUGH)
    return world, [event for _ in range(count) for event in ai_turn(world)]


@pytest.mark.parametrize(
    ("fitting", "ability"),
    [("door_knocker", "knock"), ("grenade_cup", "cup_shot"), ("dazzle_lamp", "dazzle"), ("riot_crook", "hook_ankle")],
)
def test_it_uses_what_an_attachment_lets_it_do(fitting, ability):
    def uses_it_from(gap):
        _, events = turns(gap, weapon="ridge_rifle", fittings=fitting, pack={"tin_bomb": 1})
        return ability in [use.ability for use in of_type(events, UsedAbility)]

    assert any(map(uses_it_from, (0, 2, 16)))


def test_it_uses_the_bayonet_of_a_rifle_that_is_empty():
    world = fight("AB", A={"weapon": "ridge_rifle", "fittings": "bayonet", "magazines": 0, "ai": "brawler"}, B=TOUGH)
    kits.wielded(world.get(1, Kit)).rounds.clear()
    assert any(("weapon", "fixed_bayonet") in attack.struck_with for attack in of_type(ai_turn(world), Attacked))


def test_it_gets_more_shots_out_of_a_hair_trigger():
    plain, quick = (turns(5, count=1, weapon="grating_pistol", traits=traits)[1] for traits in ([], ["hair_trigger"]))
    assert len(of_type(quick, Attacked)) > len(of_type(plain, Attacked))


def test_it_keeps_no_watch_with_a_gun_that_hangs_fire():
    def watches(traits):
        world = fight("A...#...B\n....#....\n.........", A={"weapon": "slab", "traits": traits, "ai": "guard"}, B=TOUGH)
        return bool(of_type(ai_turn(world), Watched))

    assert (watches([]), watches(["hangs_fire"])) == (True, False)


def test_it_picks_up_a_gun_that_has_slipped_from_its_hand():
    slippery = {"trait": {"greasy_grip": {"on_attack": [{"disarm": True}]}}}
    world = fight("A.....B", slippery, A={"weapon": "slab", "traits": "greasy_grip"}, B=TOUGH)
    attacks = of_type(ai_turn(world) + ai_turn(world), Attacked)
    assert len([attack for attack in attacks if ("weapon", "slab") in attack.struck_with]) >= 2
