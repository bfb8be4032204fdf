"""A designer's data shapes a generated place, and its mistakes are reported."""

import tomllib
from collections import Counter

import pytest

from wildlands.arena.generated import scenario_text
from wildlands.campaign.places.floors import build_floor
from wildlands.content.kinds.generated import pieces
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import LAYOUTS
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Template
from wildlands.content.problems import DataError, InputError
from wildlands.game import data
from wildlands.sim.components import Wired
from wildlands.sim.obstacles import bars
from wildlands.sim.stealth import devices
from wildlands.worldgen import blueprint, stamps
from wildlands.worldgen.generate import Place, generate
from wildlands.worldgen.steps.walking import as_found

NOTHING_EXTRA = "short_cut = 0, vault = 0, risk = 0, secret = 0"


def modded(tmp_path, text):
    (tmp_path / "mod.toml").write_text(text, encoding="utf-8")
    return data.loader([tmp_path]).content()


def floors_with_plan(tmp_path, plan):
    content = modded(tmp_path, f"[generator.office_tower]\nplan = {{ {plan} }}")
    return [generate(content, Place("office_tower", seed)) for seed in range(3)]


def can_walk_to(floor, point):
    return as_found(floor).walk_from(floor.blueprint.arrival).cost(point) is not None


@pytest.mark.parametrize(
    ("cycle", "closed", "is_free"),
    [
        ("open", {}, True),
        ("locked_way", {"locked": 1}, True),
        ("hidden_way", {"hidden": 1}, True),
        ("locked_goal", {"locked": 2}, False),
    ],
)
def test_the_plans_cycle_decides_what_bars_the_ways(tmp_path, cycle, closed, is_free):
    for floor in floors_with_plan(tmp_path, f"cycles = {{ {cycle} = 1 }}, {NOTHING_EXTRA}"):
        assert Counter(gate.kind for gate in floor.gates if gate.kind not in ("open", "door")) == closed
        assert can_walk_to(floor, floor.objective) == is_free


def test_side_rooms_hold_rewards_behind_a_lock_a_guard_and_a_hidden_door(tmp_path):
    for floor in floors_with_plan(tmp_path, "cycles = { open = 1 }, short_cut = 0, vault = 1, risk = 1, secret = 1"):
        rooms = {area.role: area for area in floor.areas}
        for role, is_free in (("vault", False), ("risk", True), ("secret", False)):
            [reward, *_] = [point for point in floor.blueprint.caches if point in rooms[role].cells]
            assert can_walk_to(floor, reward) == is_free
        assert any(guard.at in rooms["risk"].cells for guard in floor.guards)


def test_a_short_cut_opens_from_the_side_that_is_reached_later(tmp_path):
    for floor in floors_with_plan(tmp_path, "cycles = { open = 1 }, short_cut = 1"):
        [gate] = [gate for gate in floor.gates if gate.kind == "barred"]
        walk = as_found(floor).walk_from(floor.blueprint.arrival)
        world = build_floor(data.content(), floor, "tower", 0, "tower")
        assert walk.cost(gate.far) > walk.cost(gate.near) + 5
        assert bars.keeps_out(world, gate.at, gate.near)
        assert not bars.keeps_out(world, gate.at, gate.far)


def test_the_plan_sets_the_number_of_ways_in(tmp_path):
    for floor in floors_with_plan(tmp_path, f"ways_in = 5, {NOTHING_EXTRA}"):
        assert len(floor.ways_in) == 5


def test_a_garrison_grows_with_its_level_and_sleeps_at_night(content):
    troops = content[Garrison]["bandits"].troops
    spent, asleep = Counter(), Counter()
    for seed in range(3):
        for level, night in ((1, False), (10, False), (10, True)):
            guards = generate(content, Place("stockade", seed, level=level, garrison="bandits"), night=night).guards
            spent[level, night] += sum(troops[guard.template].cost for guard in guards)
            asleep[level, night] += sum(guard.asleep for guard in guards)
            assert [guard.duty for guard in guards].count("leader") == 1
    assert spent[10, False] > 1.5 * spent[1, False]
    assert asleep[10, True] > asleep[10, False]
    assert {guard.duty for guard in guards} == {"leader", "post", "patrol", "reserve"}


def test_a_garrisons_gong_is_an_alarm_that_its_guards_can_ring(content):
    floor = generate(content, Place("stockade", 0, garrison="bandits"))
    world = build_floor(content, floor, "somewhere", 0, "somewhere")
    (gong,) = devices.of_role(world, "alarm")
    assert world.where(gong) == floor.anchors["alarm"]
    assert world.terrain.tile(world.where(gong)).id == "alarm_gong"
    assert world.get(gong, Wired).side == content[Template][floor.guards[0].template].side


def test_no_camera_or_turret_overlooks_the_arrival(tmp_path):
    piece = 'suits = "rail_yard"\narea = "outside"\nweight = 1000\nrows = "T"\nfixtures = { T = "turret" }'
    content = modded(tmp_path, f"[piece.lone_turret]\n{piece}")
    for seed in range(12):
        plan = generate(content, Place("rail_yard", seed)).blueprint
        (turret,) = (point for point, id in plan.fixtures.items() if id == "turret")
        assert not plan.terrain().sight.sees(turret, plan.arrival)


def test_a_floor_keeps_its_security_as_a_scenario(content):
    floor = generate(content, Place("combine_fort", 0))
    scenario = tomllib.loads(scenario_text(content, floor, 5))
    rows = scenario["map"].strip("\n").splitlines()
    x, y = floor.anchors["alarm"]
    assert scenario["fixtures"][rows[y][x]] == "alarm"
    assert "brass_lock" not in scenario["fixtures"].values()


def test_a_piece_is_turned_and_mirrored_with_its_marks_and_its_variants(tmp_path):
    content = modded(
        tmp_path,
        """
        [generator.stockade]
        piece_count = 1
        [piece.flag]
        suits = "stockade"
        area = "yard"
        weight = 10000
        rows = "A.B\\nC$."
        anchors = { A = "a", B = "b", C = "c" }
        variants = [{ story = "Tin.", things = { "$" = "tin" } }, { story = "Rice.", things = { "$" = "rice" } }]
        """,
    )
    ways, stories = set(), set()
    for seed in range(12):
        floor = generate(content, Place("stockade", seed))
        (ax, ay), (bx, by), (cx, cy) = (floor.anchors[name] for name in "abc")
        ways.add((bx - ax, by - ay, cx - ax, cy - ay))
        [story] = floor.stories.values()
        stories.add(story)
        assert floor.things[cx + (bx - ax) // 2, cy + (by - ay) // 2] == story[:-1].lower()
    assert len(ways) > 4
    assert stories == {"Tin.", "Rice."}


@pytest.mark.parametrize(("layout", "form"), [(name, form) for name, terms in LAYOUTS.items() for form in terms.forms])
def test_every_form_of_every_layout_works_with_the_least_data(tmp_path, layout, form):
    floors = 2 if LAYOUTS[layout].stacks else 1
    content = modded(
        tmp_path,
        f"""
        [generator.bare]
        name = "bare place"
        description = "Nothing much."
        layout = "{layout}"
        forms = "{form}"
        floors = {floors}
        tiles = {{ ground = "ground", wall = "wall", floor = "paving", water = "deep_water" }}
        rooms = {{ storeroom = 1 }}
        garrisons = {{ bandits = 1 }}
        prize = "purse"
        rewards = "purse"
        """,
    )
    first, last = (generate(content, Place("bare", 0), number) for number in (1, floors))
    assert first.guards
    assert last.blueprint.caches[last.objective] == "purse"


def test_a_piece_is_walked_again_only_when_it_or_its_tiles_change(tmp_path, monkeypatch):
    pen = '[piece.pen]\nrows = "hhh\\nh$h\\nhhh"\nlegend = { h = "hurdle" }\ncaches = { "$" = "purse" }\n'
    pen += '[tile.hurdle]\nextends = "grass"\n'
    modded(tmp_path, pen)
    with monkeypatch.context() as patch:
        patch.setattr(pieces, "connected", lambda *_: pytest.fail("a piece was walked twice"))
        modded(tmp_path, pen)
    with pytest.raises(DataError, match="cannot be walked to"):
        modded(tmp_path, pen + "solid = true")


def test_floors_after_the_first_may_be_of_another_kind(tmp_path):
    content = modded(tmp_path, '[generator.stockade]\nfloors = 2\nfurther = "tin_mine"')
    floors = [generate(content, Place("stockade", 0), number) for number in (1, 2)]
    assert [floor.generator.id for floor in floors] == ["stockade", "tin_mine"]
    assert floors[0].garrison == floors[1].garrison
    with pytest.raises(InputError, match="has 2 floors"):
        generate(content, Place("stockade", 0), 3)


def test_a_heart_is_cut_from_a_drawn_map_with_its_people_and_anchors(content):
    camp = blueprint.drawn(content, content[Map]["bandit_camp"])
    [cache] = camp.caches
    heart = stamps.from_blueprint(camp, anchors={"objective": cache})
    floor = generate(content, Place("stockade", 0, heart=heart))
    assert floor.blueprint.caches[floor.objective] == camp.caches[cache]
    with pytest.raises(InputError, match="outside the heart"):
        stamps.from_blueprint(camp, (0, 0, 0, 0), {"objective": cache})


def test_a_generator_that_cannot_work_says_why(tmp_path):
    content = modded(tmp_path, "[generator.stockade]\nwidth = 44\nheight = 30\nroom_size = 16")
    with pytest.raises(InputError, match=r"'stockade' made no good floor 1 from seed 0.*no room had two ways"):
        generate(content, Place("stockade", 0))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[generator.stockade]\nlayout = "compund"', "compound"),
        ('[generator.stockade]\nforms = "ring"', "not a form of the compound layout"),
        ('[garrison.bandits]\nalarm = "camera"', "would not ring"),
        ("[generator.stockade]\nfloors = 3", "a compound layout has one floor"),
        ("[generator.stockade]\nwidth = 12", "must be from 44 to 120"),
        ('[generator.stockade]\ntiles.floor = "wall"', "'wall' is solid"),
        ('[generator.stockade]\ntiles.fence = "grass"', "can be walked through"),
        ('[generator.stockade]\ntiles.lamp = "crate"', "too dim"),
        ('[generator.stockade]\nlocks = ["lock", "iron_lock"]', "has no `key`"),
        ('[generator.stockade]\nhidden_door = "safe"', "would not close a way"),
        ('[room.mess]\nfurniture = [{ tile = "tabel" }]', "there is no tile 'tabel'"),
        ('[piece.odd]\nrows = ".Z."', "'Z' in column 2 is not in the legend"),
        ('[piece.odd]\nrows = "."\nsuits = "stokade"', "no generator has the id or tag 'stokade'"),
        ('[piece.odd]\nrows = "###\\n#$#\\n###"\ncaches = { "$" = "purse" }', "cannot be walked to"),
        ('[room.mess]\nfurniture = [{ tile = "roof" }]', "'roof' is raised"),
        ('[piece.odd]\nrows = "$"\nlegend = { "$" = "roof" }\ncaches = { "$" = "purse" }', "cannot be walked to"),
        ("[garrison.bandits.troops]\ntiger = { cost = 5 }", "A garrison has one side"),
    ],
)
def test_a_mistake_is_reported_where_it_was_made(tmp_path, text, words):
    with pytest.raises(DataError) as caught:
        modded(tmp_path, text)
    [problem] = caught.value.problems
    assert words in problem.message
    assert "mod.toml" in problem.file
