"""The AI uses perks from their data, and in a sensible order."""

import pytest

from tests.support import PISTOL, RIFLE, ai_turn, fight, of_type
from wildlands.combat.effects import statuses
from wildlands.sim import events
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.systems import dying

STURDY = RIFLE | {"hp": {"torso": 200, "head": 200}}


def uses(happened):
    return [use.ability for use in of_type(happened, events.UsedAbility)]


def test_a_chain_is_followed_through():
    hero = PISTOL | {"stats": {"sidearms": 7}, "perks": ["make_them_dance"], "ai": "tactician"}
    world = fight("A......=B", A=hero, B=STURDY | {"stance": "crouched"})
    assert uses(ai_turn(world) + ai_turn(world))[:2] == ["make_them_dance", "call_the_tune"]


def test_someone_who_has_given_up_is_turned():
    world = fight("A...B\n.....\n....C", A={"perks": ["turncoat"]}, B=RIFLE, C=STURDY)
    dying.knock_out(world, 2, "yielded")
    assert "turncoat" in uses(ai_turn(world))
    assert world.hostile(2, 3)


def test_hiding_comes_after_the_shot_that_would_spoil_it():
    hero = RIFLE | {"stats": {"rifles": 7}, "perks": ["go_to_ground"], "statuses": [{"status": "listening"}]}
    world = fight("A.........B", A=hero, B=RIFLE | {"edge": 5})  # Listening keeps the hero on the spot.
    happened = ai_turn(world)
    assert of_type(happened, events.Attacked)
    assert uses(happened) == ["go_to_ground"]
    assert statuses.find(world, 1, "vanished")


@pytest.mark.parametrize(("rifles", "is_drawn"), [(1, False), (6, True)])
def test_a_wrestler_draws_a_gun_only_if_they_can_shoot(rifles, is_drawn):
    world = fight("A.........B", A={"stats": {"grappling": 7, "rifles": rifles}, "pack": {"rifle": 1}}, B=STURDY)
    ai_turn(world)
    assert (kits.wielded(world.get(1, Kit)) is not None) == is_drawn
