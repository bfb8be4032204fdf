import numpy as np
import pytest

from wildlands.campaign import places
from wildlands.campaign.overworld import overworld
from wildlands.content.places import Land, Map, Town
from wildlands.grid.paths import connected
from wildlands.grid.points import distance
from wildlands.rules.dice import Dice
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import drawn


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
            assert touches_an_edge(reached(plan)) and all(reached(plan)[y, x] for x, y in plan.caches)


def test_every_town_and_the_opening_can_be_left_and_everyone_in_them_reached(content):
    for plan in (places.opening(content), *(drawn(content, content[Map][t.map]) for t in content[Town].values())):
        assert touches_an_edge(reached(plan)) and plan.people
        assert all(reached(plan)[y, x] for x, y in plan.people)


def test_land_varies_by_seed_and_only_by_seed(content):
    cell = overworld(content).find("jungle")
    first, again, other = (places.blueprint(content, seed, cell).kinds for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_eleven_towns_are_in_their_places(content):
    region = overworld(content)
    at = {town.id: cell for cell, town in region.towns.items()}
    north_to_south = sorted(at, key=lambda town: at[town][1])
    assert len(at) == 11 and (north_to_south[0], north_to_south[-1]) == ("redwater", "severim")
    assert at["whisper"][1] < at["loreshone"][1]
    assert any(distance(at["bleen"], cell) <= 1 for cell in region.routes(at["redwater"]).path_to(at["blacksoot"]))
    x, y = at["barnacle"]
    assert any(region.land((x + dx, y + dy)).id == "sea" for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    assert all(region.routes(region.region.start).path_to(cell) for cell in at.values())
