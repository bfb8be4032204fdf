"""Abilities that are kinds of attack, and the words that let one action set up the next."""

import pytest

from tests.support import PISTOL, RIFLE, fight, of_type, state
from wildlands.combat.effects import abilities, statuses
from wildlands.content.effects.statuses import Status
from wildlands.sim import acts, events
from wildlands.sim import kit as kits
from wildlands.sim.commands import Shoot, UseAbility
from wildlands.sim.components import Actor, Kit
from wildlands.sim.rows import percent
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, dying

FIELD = """
.........C....
.A.....=B.....
.........D....
"""
B = (8, 1)
USE = UseAbility("trick", B)
TOUGH = {"hp": {"torso": 500, "head": 500}}
CRACK_SHOT = {"stats": {"sidearms": 10, "rifles": 10}}
TAGGED = {"tagged": {"name": "Tagged", "rounds": 2}}


def trial(trick, *, gun=PISTOL, status=TAGGED, target=TOUGH):
    ability = {"name": "Trick", "ap": 1, "shape": "target", "range": 12, "on_use": [{"attack": True}]} | trick
    tables = {"ability": {"trick": ability}, "status": status}
    return fight(FIELD, tables, A=gun | CRACK_SHOT | {"abilities": ["trick"]}, B=target, C=TOUGH, D=TOUGH)


def plain_chance(world):
    return world.rules.plan(world, 1, Shoot(2)).chance()


@pytest.mark.parametrize(("gun", "points"), [(PISTOL, 5), (RIFLE, 6)])
def test_an_ability_can_cost_what_the_gun_does(gun, points):
    assert acts.prepare(trial({"plus_attack": True}, gun=gun), 1, USE).price.points == points


@pytest.mark.parametrize(("modifier", "is_better"), [({"shots": -6}, False), ({"ignores_cover": True}, True)])
def test_an_abilitys_modifiers_count_for_its_own_attack_alone(modifier, is_better):
    world = trial({"modifiers": [modifier]})
    plain = plain_chance(world)
    shown = abilities.plan(world, 1, USE).predictions()[0].outcome
    assert plain_chance(world) == plain
    [attack] = of_type(acts.perform(world, USE), events.Attacked)
    assert attack.chance != plain
    assert (attack.chance > plain) == is_better
    assert percent(attack.chance) in shown


def test_repeated_attacks_spend_real_rounds_and_an_empty_gun_is_refused():
    world = trial({"on_use": [{"attack": True, "count": 4}]})
    assert len(of_type(acts.perform(world, USE), events.Attacked)) == 4
    assert len(of_type(acts.perform(world, USE), events.Attacked)) == 2
    assert kits.wielded(world.get(1, Kit)).rounds == []
    with pytest.raises(Refused, match="empty"):
        acts.prepare(world, 1, USE)


def test_a_hit_sets_up_what_only_works_afterwards():
    world = trial({"modifiers": [{"ignores_cover": True, "shots": 5}], "on_hit": [{"status": "tagged"}]})
    assert "on a hit Tagged for 2 rounds" in [row.value for row in acts.prepare(world, 1, USE).outlook().rows]
    acts.perform(world, USE)
    assert statuses.find(world, 2, "tagged")

    world = trial({"only_on": {"has": "tagged"}})
    with pytest.raises(Refused, match="only while with Tagged"):
        acts.prepare(world, 1, USE)
    statuses.give(world, 2, world.content[Status]["tagged"], 2)
    assert acts.tried(world, 1, USE)


def test_a_kill_by_an_ability_passes_to_the_next_enemy():
    trick = {"modifiers": [{"ignores_cover": True, "shots": 5}], "on_kill": [{"status": "tagged", "to": "next"}]}
    world = trial(trick, target={"hp": {"torso": 1}})
    acts.perform(world, USE)
    assert not world.is_up(2)
    assert [bool(statuses.find(world, person, "tagged")) for person in (1, 3, 4)] == [False, True, False]


def test_most_keeps_the_nearest_and_provided_asks_of_the_source():
    tag = {"status": "tagged", "radius": 3, "most": 2}
    world = trial({"on_use": [tag, {"floor": True, "provided": {"gun": False}}]})
    acts.perform(world, USE)
    assert [bool(statuses.find(world, person, "tagged")) for person in (2, 3, 4)] == [True, True, False]
    assert world.get(2, Actor).stance == "standing"


def test_swapping_and_a_change_of_stance():
    world = trial({"on_use": [{"swap": True}, {"stance": "crouched", "to": "self"}]})
    acts.perform(world, USE)
    assert (world.where(1), world.where(2)) == (B, (1, 1))
    assert world.get(1, Actor).stance == "crouched"


def test_someone_hidden_is_lost_from_afar_and_found_again_afterwards():
    hiding = {"tagged": {"name": "Hidden", "modifiers": [{"hidden_beyond": 7}]}}
    world = trial({"on_use": [{"status": "tagged", "to": "self"}]}, status=hiding)
    acts.perform(world, USE)
    assert [detection.sees(world, enemy, 1) for enemy in (2, 3)] == [True, False]
    statuses.end(world, 1, "tagged")
    assert detection.sees(world, 3, 1)


def test_an_ability_for_the_beaten_is_refused_until_they_give_up():
    world = trial({"at": "beaten", "on_use": [{"recruit": True}]})
    with pytest.raises(Refused, match="broken or given up"):
        acts.prepare(world, 1, USE)
    dying.knock_out(world, 2, "yielded")
    assert acts.prepare(world, 1, USE).worth() > 0
    acts.perform(world, USE)
    assert state(world, 2) == "up"
    assert not world.hostile(1, 2)
