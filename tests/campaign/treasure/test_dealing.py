"""Who has a unique in a run, and what a cache holds."""

from tests.story import begin_run, do
from tests.treasures import one_of_a_kind
from wildlands.campaign.orders import Enter, Leave
from wildlands.campaign.places import building, fixtures
from wildlands.campaign.treasure import dealing
from wildlands.content.kinds.gear import Loot, find_gear
from wildlands.content.kinds.generated.delves import common_kinds
from wildlands.content.kinds.people import Template
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit, PlacedFixture, Visitor
from wildlands.sim.systems import dying


def meet(game, template):
    """Stands someone by the hero, as a rival is. Returns them, and the uniques and relics that they have."""
    run = game.journey
    [tile] = building.room_at(run.world, run.world.where(run.hero), 1)
    person = building.place_person(run.world, template, tile, Dice(0), {})
    run.world.attach(person, Visitor())
    dealing.deal(run)
    return person, treasures_in(run, run.world.get(person, Kit).items)


def treasures_in(run, items):
    return [item.id for item in items if dealing.is_one_of_a_kind(kits.definition(run.content, item))]


def go_out_and_back(game, boss):
    dying.knock_out(game.world, boss, "gone")
    do(game, Leave())
    do(game, Enter())


def test_every_boss_has_a_unique_of_their_own_and_every_treasure_can_be_met(content):
    bosses = [template for template in content[Template].values() if template.second_phase]
    assert all(boss.treasures for boss in bosses)
    assert len({boss.treasures[0] for boss in bosses if find_gear(content, boss.treasures[0]).unique}) >= 17
    sources = [*content[Template].values(), *content[Loot].values()]
    met = {id for source in sources for id in source.treasures}
    assert {gear.id for gear in one_of_a_kind(content)} <= met


def test_the_seed_decides_what_a_boss_has_and_it_is_ready_for_use():
    held = set()
    for seed in range(6):
        game = begin_run(seed=seed)
        boss, treasures = meet(game, "wrench_mariam")
        kit = game.world.get(boss, Kit)
        gun = kits.wielded(kit)
        assert treasures == [gun.id]
        assert gun.rounds
        assert kits.fitting_ammo(game.world.content, kit, gun)
        assert not kits.count(kit, "slab")
        held.add(gun.id)
    assert held == {"come_along", "lodestone"}


def test_a_rival_who_gets_away_keeps_their_unique_and_brings_it_back():
    game = begin_run()
    boss, first = meet(game, "rival_thevar_1")
    go_out_and_back(game, boss)
    assert not [item for _, kit in game.world.each(Kit) for item in treasures_in(game.journey, kit.items)]
    assert meet(game, "rival_thevar_2")[1] == first == ["provosts_irons"]


def test_a_rival_who_has_lost_their_unique_comes_back_with_another():
    game = begin_run()
    boss, _ = meet(game, "rival_thevar_1")
    kit = game.world.get(boss, Kit)
    irons = next(item for item in kit.items if item.id == "provosts_irons")
    kits.add(game.world.get(game.journey.hero, Kit), kits.remove(kit, irons))
    go_out_and_back(game, boss)
    [second] = meet(game, "rival_thevar_2")[1]
    assert second != "provosts_irons"


def test_no_unique_or_relic_is_found_twice():
    run = begin_run().journey
    tables = [loot for loot in run.content[Loot].values() if loot.treasures]
    found = [item for n in range(12) for loot in tables for item in dealing.draw(run, loot, 12, Dice(n, loot.id))]
    behind = run.campaign.treasures.behind
    ids = treasures_in(run, found) + [behind[item.id] for item in found if item.id in behind]
    assert len(ids) == len(set(ids)) > 35


def test_a_more_dangerous_place_holds_better_gear():
    run = begin_run().journey
    armoury = run.content[Loot]["prize_armoury"].model_copy(update={"treasure_chance": 0})
    found = {level: {dealing.draw(run, armoury, level, Dice(n))[0].id for n in range(12)} for level in (1, 9)}
    assert found == {1: {"gauntlet_rifle"}, 9: {"viceron_helm", "viceron_carbine"}}


def test_a_locked_cache_holds_a_treasure_and_something_of_its_owners():
    game = begin_run()
    run = game.journey
    slaver, _ = meet(game, "slaver_beater")
    building.hide_cache(run.world, "prize_pharmacy", run.world.where(slaver), Dice(0))
    [safe] = [entity for entity, placed in run.world.each(PlacedFixture) if placed.loot == "prize_pharmacy"]
    fixtures.open_up(run, safe)
    dealing.deal(run)
    found = {item.id for item in run.world.get(run.world.next_id - 1, Kit).items}
    assert found & set(run.content[Loot]["prize_pharmacy"].treasures)
    assert found & {find.item for find in run.content[Loot]["owner_slavers"].finds}


def test_no_two_kinds_of_place_have_much_the_same_prize(content):
    prizes = [content[Loot][id] for id in {generator.prize for generator in common_kinds(content)}]
    assert len(prizes) == len(common_kinds(content))
    holdings = [{*loot.treasures, *(find.item for find in loot.finds)} for loot in prizes]
    for number, first in enumerate(holdings):
        for second in holdings[:number]:
            assert len(first & second) < len(first) / 2
