"""The generated places that no story names: delves, lairs and ruins. And the back ways into them."""

import pytest

from tests import stored
from tests.story import begin_run, do, give, jump, say
from wildlands.arena import origins
from wildlands.campaign.generated import delves
from wildlands.campaign.orders import Address, Enter
from wildlands.campaign.places import building
from wildlands.campaign.state import Lair
from wildlands.campaign.story import effects, rumours, talk
from wildlands.campaign.travel import arrival
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.sides import Band
from wildlands.core.grid.points import distance, neighbours
from wildlands.game.saves import savefile
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor, Identity, Kit
from wildlands.sim.systems import detection
from wildlands.sim.world import UNCHARTED


@pytest.mark.parametrize("seed", range(5))
def test_a_run_has_its_own_delves_near_towns(seed):
    run = begin_run(seed=seed).journey
    found = delves.by_cell(run)
    assert 8 <= len(found) <= 12
    assert len({place.name for place in found.values()}) == len(found)
    assert len({place.generator for place in found.values()}) >= 5
    assert {place.count for place in found.values()} == {2, 3, 4, 5}
    assert all(distance(cell, run.region.find(place.delve.town)) <= 4 for cell, place in found.items())
    assert delves.known(run) == {}


@pytest.mark.parametrize("seed", range(3))
def test_no_delve_is_of_a_kind_that_is_kept_for_a_story(content, seed):
    kept = {generator.id for generator in content[Generator].values() if generator.story_only}
    assert "outsider_racks" in kept
    assert kept.isdisjoint(place.generator for place in delves.by_cell(begin_run(seed=seed).journey).values())


def test_an_old_save_gets_delves():
    assert len(delves.by_cell(stored.opened(next(iter(stored.FACTS))).journey)) >= 8


def test_a_rumour_puts_a_delve_and_its_danger_in_the_journal():
    game = begin_run()
    for _ in range(20):
        rumours.tell(game.journey)
    cell, page = next(iter(View(game).story.delves().items()))
    place = delves.by_cell(game.journey)[cell]
    assert page in View(game).story.journal()
    assert f"{place.count} floors, from level {place.level} to level {place.last_level}" in page.text


def test_a_delve_pays_by_the_floor_and_has_its_prize_at_the_end():
    game = begin_run()
    run = game.journey
    cell, place = next(iter(delves.by_cell(run).items()))
    jump(game, cell)
    for floor in range(1, place.count + 1):
        for enemy in run.world.enemies_of(run.hero):
            run.world.remove(enemy)
        objective = run.campaign.floor_notes.objective
        run.world.move(run.hero, building.room_at(run.world, objective, 1)[0])
        xp = run.campaign.party.xp
        run.process_events([])
        assert run.campaign.party.xp == xp + 20 + 6 * (place.level + floor - 1)
        if floor < place.count:
            do(game, Enter())
    lying = [
        item.id for entity, kit in run.world.each(Kit) if run.world.where(entity) == objective for item in kit.items
    ]
    assert place.delve.prize in lying
    assert place.is_finished
    savefile.rehearse(game)


def test_the_garrison_of_a_delve_takes_no_toll():
    game = begin_run()
    run = game.journey
    jump(game, next(cell for cell, place in delves.by_cell(run).items() if place.garrison in ("bandits", "renegades")))
    for guard in run.world.enemies_of(run.hero):
        detection.brief(run.world, guard, run.hero)
        talk.challenge(run, guard)
    assert run.world.enemies_of(run.hero)
    assert run.campaign.conversation is None


def test_a_lair_is_a_generated_place_that_its_band_holds():
    game = begin_run(at="oasis")
    run = game.journey
    cell = run.campaign.location.cell
    band = run.content[Band][next(iter(run.region.land(cell).bands))]
    run.economy.lairs[:] = [Lair(cell, band.id, "Long Ali", until=99)]
    do(game, Enter())
    people = [run.world.get(entity, Identity) for entity, _ in run.world.each(Actor) if entity != run.hero]
    assert run.campaign.generated
    assert people[0].name == "Long Ali"
    assert {person.template for person in people[1:]} <= set(band.members)
    for enemy in run.world.enemies_of(run.hero):
        run.world.remove(enemy)
    run.process_events([])
    assert run.economy.lairs == []


def test_some_cells_of_ruins_hold_a_generated_place():
    game = begin_run("[tuning.delves]\nruin_chance = 1\ncount = 0")
    jump(game, game.journey.region.find("ruins"))
    assert game.journey.campaign.floor_notes
    assert game.world.enemies_of(game.journey.hero)


def test_a_back_way_that_was_told_of_is_charted_on_arrival():
    game = begin_run()
    run = game.journey
    effects.apply(run, StoryEffects.model_construct(back_way=("leak_camp",)), "a test")
    arrival.go(run, "leak_camp", None)
    run.process_events([])
    x, y = View(game).story.back_way
    assert run.world.chart[y, x] != UNCHARTED


def test_the_talk_near_a_site_comes_round_to_its_back_way():
    game = begin_run(at="bleen")
    run = game.journey
    effects.apply(run, StoryEffects.model_construct(reveal=("leak_camp",)), "a test")
    for _ in range(100):
        rumours.tell(run)
    arrival.go(run, "leak_camp", None)
    run.process_events([])
    assert View(game).story.back_way == run.campaign.floor_notes.back_way


@pytest.mark.parametrize("seed", range(3))
def test_a_back_way_is_scouted_by_coming_near_it(seed):
    game = begin_run(at="leak_camp", seed=seed)
    run = game.journey
    world = run.world
    back_way = run.campaign.floor_notes.back_way
    for enemy in world.enemies_of(run.hero):
        world.remove(enemy)
    do(game, EndTurn())
    assert View(game).story.back_way is None
    world.move(run.hero, next(filter(world.terrain.is_open, neighbours(back_way))))
    for _ in range(2):  # A hidden door has to be found first.
        do(game, EndTurn())
    assert View(game).story.back_way == back_way


def test_a_prisoner_tells_of_the_back_way():
    game = begin_run(at="leak_camp")
    run = game.journey
    assert View(game).story.back_way is None
    prisoner = run.world.enemies_of(run.hero)[-1]
    run.world.get(prisoner, Actor).state = "yielded"
    give(game, bandage=2)
    do(game, Address(prisoner))
    say(game, "Dress their wounds")
    assert View(game).story.back_way is None
    say(game, "back way")
    assert View(game).story.back_way == run.campaign.floor_notes.back_way


def test_a_skirmish_can_be_fought_on_a_generated_floor():
    squads = tuple(begin_run().world.content[origins.Squad])[:2]
    fields = [origins.generated_field("stockade", seed) for seed in (1, 1, 2)]
    maps = [origins.stage_of(FightOrigin(0, field, "sten", squads=squads), ()).staging.scenario.map for field in fields]
    assert maps[0] == maps[1]
    assert maps[0] != maps[2]
