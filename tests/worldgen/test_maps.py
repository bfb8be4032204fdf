"""Every map, drawn or grown, can be walked all over, and comes out the same for the same seed."""

import numpy as np
import pytest

from wildlands.campaign.places import building
from wildlands.campaign.travel import sites
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Land, Site, Town
from wildlands.content.kinds.story import Talk
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import distance, points_of
from wildlands.game import runs
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import drawn, of_place


def reached(plan):
    return connected(plan.terrain().passable, plan.arrival)


def touches_an_edge(mask):
    return mask[0].any() or mask[-1].any() or mask[:, 0].any() or mask[:, -1].any()


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 200), marks=pytest.mark.soak)])
def test_every_open_tile_of_every_land_can_be_walked_to(content, seeds):
    for land in (land for land in content[Land].values() if land.minutes):
        for seed in seeds:
            plan = wilds.grow(content, land, Dice(seed), [(1, 0), (0, 1)])
            assert (reached(plan) == plan.terrain().passable).all(), (land.id, seed)
            assert touches_an_edge(reached(plan))
            assert all(reached(plan)[y, x] for x, y in plan.caches)


def test_the_opening_can_be_left_and_everyone_in_it_reached(content):
    plan = drawn(content, content[Map]["caravan_ambush"])
    starts = [background.unseen_at for background in content[Background].values() if background.unseen_at]
    assert touches_an_edge(reached(plan))
    assert all(reached(plan)[y, x] for x, y in (*plan.people, *starts))


def outcomes(talks):
    found = []
    for talk in talks:
        for _, _, choice in talk.every_choice():
            found += [choice, *choice.outcomes.values()]
    return found


def outcomes_of_fixture(content, fixture):
    return outcomes(talk for talk in content[Talk].values() if {fixture.id, fixture.like} & set(talk.who))


def to_be_stood_on(content, plan, ways_in):
    """Returns a name for each tile that someone must be able to walk onto."""
    terrain = plan.terrain()
    doors = points_of(terrain.palette.column("opens_to").astype(bool)[terrain.kinds])
    names = dict.fromkeys(doors, "a door") | dict.fromkeys(ways_in, "a way in") | plan.people | plan.caches
    for template in plan.people.values():
        for digit in content[Template][template].patrol:
            names[plan.waypoints[digit]] = f"waypoint {digit}"
    return names


def out_of_reach(content, place, seed, day):
    """What cannot be got to from any way in, even with every lock open that has a way to be opened."""
    plan = of_place(content, place, seed, day)
    passable = plan.terrain().passable.copy()
    ways_out = []
    for (x, y), id in plan.fixtures.items():
        fixture = content[Fixture][id]
        own = outcomes_of_fixture(content, fixture)
        if fixture.key or any(outcome.open or outcome.unlock for outcome in own):
            passable[y, x] = True
        ways_out += [outcome.go for outcome in own if outcome.go]

    ways_in = {plan.arrival}
    for outcome in outcomes(content[Talk].values()):
        if outcome.go == place.id and outcome.arrive:
            ways_in.add(place.anchors[outcome.arrive] if isinstance(outcome.arrive, str) else outcome.arrive)
    walked = np.logical_or.reduce([connected(passable, point) for point in ways_in])

    lost = [(name, (x, y)) for (x, y), name in to_be_stood_on(content, plan, ways_in).items() if not walked[y, x]]
    for (x, y), id in plan.fixtures.items():
        around = walked[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2]
        if not around.any():
            lost.append((id, (x, y)))
    if not ways_out and not touches_an_edge(connected(passable, plan.arrival)):
        lost.append("a way out")
    return lost


def test_every_door_person_and_exit_of_every_town_and_site_can_be_reached(content):
    for place in (*content[Town].values(), *content[Site].values()):
        assert out_of_reach(content, place, 0, 1) == [], place.id


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 200), marks=pytest.mark.soak)])
def test_wrench_is_a_new_maze_each_day_and_hides_nothing_on_any(content, seeds):
    wrench = content[Town]["wrench"]
    for seed in seeds:
        days = (1, 2, 3 + seed, 365)
        assert len({of_place(content, wrench, seed, day).kinds.tobytes() for day in days}) == len(days)
        for day in days:
            assert out_of_reach(content, wrench, seed, day) == [], (seed, day)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 200), marks=pytest.mark.soak)])
def test_every_site_has_a_cell_of_its_own_that_can_be_walked_to(content, seeds):
    for seed in seeds:
        run = runs.new_run(content, seed, "sniper", "Siti", "oasis").journey
        for site in content[Site].values():
            sites.reveal(run, site.id, quietly=True)
        cells = list(run.campaign.places.sites.values())
        ways = run.region.routes(run.region.find("bleen"), immune=True)
        assert len(set(cells)) == len(cells), seed
        assert not set(cells) & set(run.region.towns), seed
        assert all(ways.path_to(cell) for cell in cells), seed


def test_land_varies_by_seed_and_only_by_seed(content):
    cell = overworld(content).find("jungle")
    first, again, other = (building.wilds_blueprint(content, seed, cell).kinds for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_eleven_towns_are_in_their_places(content):
    region = overworld(content)
    at = {town.id: cell for cell, town in region.towns.items()}
    north_to_south = sorted(at, key=lambda town: at[town][1])
    assert len(at) == 11
    assert (north_to_south[0], north_to_south[-1]) == ("redwater", "severim")
    assert at["whisper"][1] < at["loreshone"][1]
    assert any(distance(at["bleen"], cell) <= 1 for cell in region.routes(at["redwater"]).path_to(at["blacksoot"]))
    x, y = at["barnacle"]
    assert any(region.land((x + dx, y + dy)).id == "sea" for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    assert all(region.routes(region.region.start, immune=True).path_to(cell) for cell in at.values())
