"""Cached figures follow every kind of change, with no help from whoever makes it."""

import pytest

from tests.support import RIFLE, fight
from wildlands.combat.character.components import Sheet
from wildlands.sim import caching
from wildlands.sim.caching import StaleCache, cached_per_entity
from wildlands.sim.components import Actor, Dying, Item, Kit


@pytest.fixture
def world():
    return fight("A.B", A=RIFLE)


@pytest.fixture
def work_done(monkeypatch):
    """Gives a function that says how many times a cached figure has been worked out."""
    monkeypatch.setattr(caching, "checking", False)
    calls = []

    @cached_per_entity
    def count(world, entity):
        calls.append(entity)
        return len(calls)

    return count


CHANGES = {
    "a field": lambda world: setattr(world.get(1, Actor), "stance", "prone"),
    "a dict": lambda world: world.get(1, Sheet).levels.update(rifles=9),
    "a list": lambda world: world.get(1, Kit).items.pop(),
    "an item": lambda world: setattr(world.get(1, Kit).items[0], "jammed", True),
    "a list in an item": lambda world: world.get(1, Kit).items[0].rounds.pop(),
    "a new component": lambda world: world.attach(1, Dying(3)),
    "a lost component": lambda world: world.detach(1, Sheet),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_empties_that_entitys_cache_and_no_other(world, work_done, change):
    assert [work_done(world, 1), work_done(world, 2), work_done(world, 1)] == [1, 2, 1]
    CHANGES[change](world)
    assert [work_done(world, 1), work_done(world, 2)] == [3, 2]


def test_an_item_that_changes_hands_is_watched_for_its_new_owner(world, work_done):
    rifle = world.get(1, Kit).items.pop(0)
    world.get(2, Kit).items.append(rifle)
    before = work_done(world, 2)
    rifle.rounds.clear()
    assert work_done(world, 2) == before + 1


def test_a_list_that_replaces_another_is_watched(world, work_done):
    world.get(1, Kit).items = [Item("supply", "bandage")]
    before = work_done(world, 1)
    world.get(1, Kit).items[0].count += 1
    assert work_done(world, 1) == before + 1


def test_turning_round_or_writing_the_same_value_keeps_the_cache(world, work_done):
    before = work_done(world, 1)
    world.get(1, Actor).facing += 1
    world.get(1, Actor).stance = "standing"
    assert work_done(world, 1) == before


def test_the_checking_mode_catches_a_figure_that_reads_what_is_not_watched(world):
    where = cached_per_entity(lambda world, entity: world.where(entity))
    where(world, 1)
    world.move(1, (1, 0))
    with pytest.raises(StaleCache):
        where(world, 1)


def test_figures_come_back_with_the_stance_unless_something_else_has_changed(world, work_done):
    actor = world.get(1, Actor)
    standing = work_done(world, 1)
    actor.stance = "prone"
    prone = work_done(world, 1)
    actor.stance = "standing"
    assert work_done(world, 1) == standing != prone
    world.get(1, Kit).items.pop()
    actor.stance = "prone"
    assert work_done(world, 1) == prone + 1
