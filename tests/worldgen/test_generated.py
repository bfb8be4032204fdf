"""What every floor of every kind of place promises. A new generator in the data is tested with no change here."""

import numpy as np
import pytest

from wildlands.campaign.places import building
from wildlands.campaign.places.floors import build_floor
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.pieces import Piece
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.core.dice import Dice
from wildlands.core.grid.points import neighbours
from wildlands.game import data
from wildlands.sim.components import Actor, AiMemory
from wildlands.sim.systems import detection
from wildlands.worldgen import stamps
from wildlands.worldgen.generate import Place, generate

KINDS = list(data.content()[Generator])
MAIN_KINDS = [id for id, generator in data.content()[Generator].items() if not generator.story_only]
ONE_OF_EACH_LAYOUT = list({data.content()[Generator][id].layout: id for id in MAIN_KINDS}.values())
SAMPLE = [(kind, 0) for kind in KINDS] + [(kind, 1) for kind in MAIN_KINDS]
SOAK = range(1000, 1200)


def is_reached(walk, point):
    return walk.cost(point) is not None


def opened(floor, points):
    """The terrain with these doors open, and every other barred door as good as a wall."""
    tiles = dict.fromkeys(floor.bars, "wall") | dict.fromkeys(points, "open_door")
    return floor.blueprint.terrain().changed(tiles)


def doors_of(content, floor):
    return [point for point, id in floor.blueprint.fixtures.items() if content[Fixture][id].tile]


def explore(content, floor):
    """Walks the floor with no lockpicks: a lock needs its key in hand, and a bar must be come at from behind."""
    gates = {gate.at: gate for gate in floor.gates}
    open_doors = [point for point in doors_of(content, floor) if point not in gates]
    while True:
        walk = opened(floor, open_doors).walk_from(floor.blueprint.arrival)
        keys = {id for point, id in floor.things.items() if is_reached(walk, point)}
        newly_open = []
        for gate in gates.values():
            sides = [gate.far] if gate.kind == "barred" else [gate.near, gate.far]
            is_shut = gate.kind in ("locked", "barred", "hidden") and gate.at not in open_doors
            has_key = gate.kind != "locked" or gate.key in keys
            if is_shut and has_key and any(is_reached(walk, side) for side in sides):
                newly_open.append(gate.at)
        if not newly_open:
            return walk
        open_doors += newly_open


def assert_all_is_reached_and_keys_come_first(content, floor):
    walk = explore(content, floor)
    blueprint = floor.blueprint
    places = [*blueprint.caches, *blueprint.people, *floor.things]
    places += [gate.at for gate in floor.gates]
    places += [point for guard in floor.guards for point in (guard.at, *guard.route)]
    assert [point for point in places if not is_reached(walk, point)] == []
    for point in (floor.objective, *blueprint.fixtures, *floor.anchors.values()):
        assert any(is_reached(walk, near) for near in neighbours(point))


def assert_nobody_starts_under_fire(floor):
    terrain = floor.blueprint.terrain()
    arrival = floor.blueprint.arrival
    party = [point for point in (arrival, *neighbours(arrival)) if terrain.is_open(point)]
    people = [*floor.blueprint.people, *(guard.at for guard in floor.guards)]
    assert len(party) >= 4
    assert len(set(people)) == len(people)
    assert all(terrain.is_open(point) for point in people)
    assert not any(terrain.sight.sees(person, point) for person in people for point in party)


def assert_two_ways_make_a_loop(content, floor, goal):
    """By Menger's theorem, if no one tile cuts off the goal, there are two ways that share none."""
    terrain = opened(floor, doors_of(content, floor))
    arrival = floor.blueprint.arrival
    path = terrain.walk_from(arrival).path_to(goal)
    assert path
    for point in path[:-1]:
        assert is_reached(terrain.changed({point: "wall"}).walk_from(arrival), goal), point


def assert_the_objective_is_watched(content, floor, time):
    """By the real rules of noticing, whoever walks up to it is sure to be seen by a guard who never leaves."""
    world = build_floor(content, floor, "somewhere", 0, "somewhere")
    world.setting.time = time
    keepers = [entity for entity, memory in world.each(AiMemory) if memory.patrol == [world.where(entity)]]
    hero = building.place_person(world, "hero_infiltrator", floor.blueprint.arrival, Dice(0), {})
    world.get(hero, Actor).stance = "standing"
    watchers = [keeper for keeper in keepers if detection.in_view(world, keeper, hero, floor.objective)]
    assert max(detection.notice_chance(world, keeper, hero, floor.objective) for keeper in watchers) == 1


def assert_keeps_its_promises(content, kind, seed):
    place = Place(kind, seed, level=1 + seed % 12)
    for number in range(1, place.floor_count(content) + 1):
        floor = generate(content, place, number, night=True)
        assert_all_is_reached_and_keys_come_first(content, floor)
        assert_nobody_starts_under_fire(floor)
        assert_two_ways_make_a_loop(content, floor, floor.objective)
        assert_the_objective_is_watched(content, floor, "night")
        assert (floor.stairs_on is None) == floor.is_last
        assert (floor.stairs_back is None) == (number == 1)


@pytest.mark.parametrize(("kind", "seed"), SAMPLE)
def test_every_floor_keeps_its_promises(content, kind, seed):
    assert_keeps_its_promises(content, kind, seed)


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_every_floor_of_200_seeds_keeps_its_promises(content, kind):
    for seed in SOAK:
        print(f"seed {seed}")
        assert_keeps_its_promises(content, kind, seed)


@pytest.mark.soak
@pytest.mark.parametrize("id", list(data.content()[Piece]))
def test_every_piece_finds_room_somewhere(content, id):
    kinds = [kind for kind in KINDS if content[Piece][id].is_for(content[Generator][kind])]
    floors = (generate(content, Place(kind, seed, floors=2), 1 + seed % 2) for seed in SOAK for kind in kinds)
    assert not kinds or any(id in floor.pieces for floor in floors)


def strongroom(content):
    """The chief's hut of a drawn camp, whose cache is the objective."""
    rows = "#######\n#.K..$#\n#.....#\n###+###"
    piece = Piece.model_construct(rows=rows, people={"K": "bandit_chief"}, anchors={"$": "objective", "K": "chair"})
    return stamps.from_piece(content, piece, Dice(0))


def assert_grows_around_a_heart(content, kind, seed):
    heart = strongroom(content)
    floor = generate(content, Place(kind, seed, floors=1, heart=heart))
    left, top = floor.heart_corner
    terrain = floor.blueprint.terrain()
    assert floor.objective == floor.anchors["objective"] == (left + 5, top + 1)
    assert floor.blueprint.people[floor.anchors["chair"]] == "bandit_chief"
    assert [terrain.tile((left + x, top + 3)).id for x in range(7)] == [*["wall"] * 3, "door", *["wall"] * 3]
    assert_all_is_reached_and_keys_come_first(content, floor)
    assert_nobody_starts_under_fire(floor)
    assert_two_ways_make_a_loop(content, floor, (left + 3, top + 4))


@pytest.mark.parametrize("kind", MAIN_KINDS)
def test_a_place_grows_around_a_drawn_heart(content, kind):
    assert_grows_around_a_heart(content, kind, 0)


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_a_place_grows_around_a_drawn_heart_on_many_seeds(content, kind):
    for seed in SOAK[:50]:
        print(f"seed {seed}")
        assert_grows_around_a_heart(content, kind, seed)


@pytest.mark.parametrize("kind", ["limestone_cave", "tin_mine"])
def test_the_way_round_a_heart_in_rough_rock_is_no_rectangle(content, kind):
    floor = generate(content, Place(kind, 0, floors=1, heart=strongroom(content)))
    cells = next(area.cells for area in floor.areas if area.role == "goal")
    xs, ys = zip(*cells, strict=True)
    assert len(cells) < len(set(xs)) * len(set(ys))


@pytest.mark.parametrize("kind", ONE_OF_EACH_LAYOUT)
def test_the_seed_decides_the_map_and_the_level_and_hour_only_its_guards(content, kind):
    weak = generate(content, Place(kind, 7, level=1))
    strong = generate(content, Place(kind, 7, level=12))
    by_night = generate(content, Place(kind, 7, level=12), night=True)
    other = generate(content, Place(kind, 8, level=1))
    assert np.array_equal(weak.blueprint.kinds, by_night.blueprint.kinds)
    assert not np.array_equal(weak.blueprint.kinds, other.blueprint.kinds)
    assert weak.guards != strong.guards
    assert [guard._replace(asleep=None) for guard in strong.guards] == [
        guard._replace(asleep=None) for guard in by_night.guards
    ]
    assert len({content[Template][guard.template].side for guard in strong.guards}) == 1
