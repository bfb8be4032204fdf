"""Bleeding, pinning and dazing are statuses, with all that a status has: a name, cures and immunity."""

from tests.support import fight, turn_of
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import bleeding, pinning
from wildlands.content.effects.statuses import Status
from wildlands.core.body import LEGS, TORSO
from wildlands.sim import acts
from wildlands.sim.commands import Aid
from wildlands.sim.components import ActionPoints

LEG = LEGS[0]


def labels(world, person):
    return [label.name for label in world.rules.status(world, person).statuses]


def test_each_cut_bleeds_from_its_own_part():
    world = fight("A.B")
    before = list(world.get(2, Body).hp)
    for part in (LEG, LEG, TORSO):
        bleeding.cut(world, 2, part)
    bleeding.bleed(world)
    after = world.get(2, Body).hp
    assert (before[LEG] - after[LEG], before[TORSO] - after[TORSO]) == (2, 1)
    assert labels(world, 2) == ["Bleeding x3"]


def test_only_the_worst_pin_counts_and_it_lasts_one_turn():
    world = fight("A.B")
    full = world.rules.allowance(world, 2).points
    pinning.pin(world, 2, 4)
    pinning.pin(world, 2, 2)
    pinning.daze(world, 2, 3)
    assert labels(world, 2) == ["Pinned -4 AP", "Dazed -3 AP"]
    turn_of(world, 2)
    assert (world.get(2, ActionPoints).points, labels(world, 2)) == (full - 4, [])
    turn_of(world, 2)
    assert world.get(2, ActionPoints).points == full


def test_someone_immune_to_pinning_keeps_their_held_ap():
    world = fight("A.B", B={"modifiers": [{"immune": "pinned"}]})
    world.get(2, ActionPoints).points = 5
    assert not pinning.pin(world, 2, 4)
    assert (world.get(2, ActionPoints).points, labels(world, 2)) == (5, [])


def test_first_aid_cures_what_is_cured_by_aid_and_nothing_else():
    extra = {"status": {"barb": {"name": "Barb", "cured_by": "aid"}, "curse": {"name": "Curse"}}}
    world = fight("A.B", extra, A={"stats": {"combat_medic": 10}, "mastery": {"medicine": 3}})
    for id in ("barb", "curse"):
        statuses.give(world, 1, world.content[Status][id], None)
    assert world.rules.needs_aid(world, 1)
    acts.perform(world, Aid(1))
    assert labels(world, 1) == ["Curse"]


def test_someone_who_starts_out_bleeding_bleeds_from_the_torso():
    world = fight("A.B", B={"statuses": [{"status": "bleeding", "stacks": 2}]})
    assert bleeding.rates(world, 2) == [0, 2, 0, 0, 0, 0]
