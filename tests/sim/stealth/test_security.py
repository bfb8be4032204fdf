"""Cameras, searchlights, alarms and turrets, the terminals that they hang on, and fixtures' triggers."""

import pytest

from tests.support import ai_turn, allowed, begin, end_round, fight, of_type, scenario, stage, within_sampling_error
from wildlands.campaign.places import building
from wildlands.combat.character.components import Body
from wildlands.combat.ground import breaking
from wildlands.content.kinds.maps import Map
from wildlands.content.problems import InputError
from wildlands.game.view.field import View
from wildlands.sim import acts
from wildlands.sim.commands import Operate, Step, TakeStance, UseAbility, UseFixture
from wildlands.sim.components import Actor, Awareness, Errand, PlacedFixture, Wired
from wildlands.sim.events import AlarmRaised, Attacked, Operated, Switched
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.stealth import devices
from wildlands.sim.systems import detection, lighting
from wildlands.worldgen.blueprint import drawn

SYMBOLS = {"t": "security_terminal", "c": "camera", "s": "searchlight", "a": "alarm", "g": "turret"}
HACKER = {"stats": {"hacking": 10, "computers": 10}}
ASLEEP = {"starts": "asleep"}
HALL = "........\n.....A..\nc.......\n........\n........\n########\nB......."


def wired(drawing, **more):
    fixtures = {symbol: id for symbol, id in SYMBOLS.items() if symbol in drawing}
    return {"aware": False, "fixtures": fixtures} | more


def in_the_hall(start, drawing=HALL):
    game = scenario(stage(drawing.replace("A", ".").replace(".", "A", 1), wired(drawing), B=ASLEEP))
    game.world.move(1, start)
    return game


def device(world, role):
    return devices.of_role(world, role)[0]


def work(world, *tasks):
    """Does each task at the first terminal. The hacker is given the AP, and as many tries as they need."""
    terminal = device(world, "terminal")
    for task in tasks:
        while not of_type(try_task(world, terminal, task), Operated)[0].passed:
            world.get(terminal, Wired).open_to[:] = [] if task == "hack" else ["blue"]


def try_task(world, terminal, task):
    world.rules.handlers[Operate](world, 1, Operate(terminal, task)).run()
    return world.drain()


def test_a_camera_calls_the_whole_garrison_just_where_the_preview_says():
    game = in_the_hall((3, 0))
    assert [leg.risk.noticed for leg in View(game).tactics.route((3, 1)).legs] == [1.0]
    assert View(game).hazards.along([(2, 0)])[0].noticed == 0
    assert not of_type(game.submit(Step((-1, 0))), AlarmRaised)
    assert of_type(game.submit(Step((1, 1))), AlarmRaised)
    assert game.world.get(2, Awareness).contacts[1].point == (3, 1)


def test_brush_hides_from_a_camera_only_those_who_keep_low():
    game = in_the_hall((3, 0), HALL.replace(".....A..", '..."....'))
    game.submit(TakeStance("crouched"))
    assert not of_type(game.submit(Step((0, 1))), AlarmRaised)
    assert of_type(game.submit(TakeStance("standing")), AlarmRaised)


@pytest.mark.parametrize("symbol", "cs")
def test_a_cone_goes_next_where_it_was_shown_to(symbol):
    drawing = "A.......\n........\n........\nc.......\n........\n........\n########\nB.......".replace("c", symbol)
    game = scenario(stage(drawing, wired(drawing, time="night"), B=ASLEEP))
    seen = set()
    for _ in range(4):
        [before] = View(game).cones
        end_round(game.world)
        [after] = View(game).cones
        assert after.now == before.next
        seen.add(after.now)
    assert len(seen) == 3


def test_a_searchlight_lights_its_cone_and_nothing_else():
    drawing = HALL.replace("c", "s")
    world = fight(drawing, wired(drawing, time="night"), B=ASLEEP)
    assert lighting.light_on(world, 1, (6, 2)) == lighting.LIT
    assert lighting.light_on(world, 1, (1, 4)) == lighting.DARK


def test_a_device_whose_tile_is_destroyed_is_gone():
    game = in_the_hall((3, 0))
    game.world.terrain = game.world.terrain.changed({(0, 2): "smashed_device"})
    assert not of_type(game.submit(Step((0, 1))), AlarmRaised)
    assert not View(game).cones


@pytest.mark.parametrize(("silenced", "alertness"), [(False, "alert"), (True, "asleep")])
def test_a_guard_runs_to_the_alarm_and_wakes_those_out_of_earshot(silenced, alertness):
    drawing = "tA....B....a" + "#" * 20 + "C"
    world = fight(drawing, wired(drawing), A=HACKER, C=ASLEEP)
    if silenced:
        world.get(device(world, "alarm"), Wired).state = "off"
    detection.brief(world, 2, 1)
    assert len(of_type(ai_turn(world, 2), Switched)) == 1
    assert world.get(3, Awareness).alertness == alertness


def test_each_device_hangs_on_the_nearest_terminal():
    drawing = "At#c......c#t#B"
    world = fight(drawing, wired(drawing), A=HACKER, B=ASLEEP)
    assert not allowed(world, 1, Operate(device(world, "terminal"), "loop cameras"))
    work(world, "hack", "loop cameras")
    world = restore(world.content, world.rules, take_snapshot(world))
    assert [world.get(camera, Wired).state for camera in devices.of_role(world, "camera")] == ["looped", "on"]


def test_a_hack_passes_as_often_as_it_says_and_a_failure_raises_the_alarm():
    staged = stage("At#B", wired("t"), A={"stats": {"hacking": 2}}, B=ASLEEP)
    passes = 0
    for seed in range(400):
        world = begin(staged, seed)
        command = Operate(device(world, "terminal"), "hack")
        chance = acts.prepare(world, 1, command).chance
        events = acts.perform(world, command)
        passed = of_type(events, Operated)[0].passed
        assert passed != bool(of_type(events, AlarmRaised))
        passes += passed
    assert 0.2 < chance < 0.9
    assert within_sampling_error(passes, 400, chance)


@pytest.mark.parametrize(("task", "state"), [("cameras off", "on"), ("loop cameras", "looped")])
def test_a_guard_switches_a_dead_camera_on_but_is_fooled_by_a_loop(task, state):
    drawing = "At...B..c\n#########\n........."
    world = fight(drawing, wired(drawing), A=HACKER, B={"ai": "guard", "facing": "east"})
    work(world, "hack", task)
    world.move(1, (0, 2))
    detection.forget(world, 1)
    world.attach(2, Awareness())
    end_round(world)
    assert (world.find(2, Errand) is not None) == (state == "on")
    ai_turn(world, 2)
    assert world.get(device(world, "camera"), Wired).state == state


def test_a_turned_turret_fires_on_its_owners_and_one_that_is_off_is_out_of_the_fight():
    drawing = "At#g....B\n..#......"
    staged = stage(drawing, wired(drawing), A=HACKER, B=ASLEEP)
    world = begin(staged)
    gun = world.get(device(world, "turret"), Wired).gun
    work(world, "hack", "turn turrets")
    detection.notice(world, gun, 2)
    assert {shot.target for shot in of_type(ai_turn(world, gun), Attacked)} == {2}
    world = begin(staged)
    work(world, "hack", "turrets off")
    assert world.enemies_of(1) == [2]


def test_on_a_map_of_the_campaign_devices_belong_to_the_nearest_enemy(content):
    yard = Map.model_construct(rows="@..t.c.g.b", people={"b": "bandit"}, fixtures=SYMBOLS)
    world = building.build(content, drawn(content, yard), "A yard", 1, "yard")
    assert {device.side for _, device in world.each(Wired)} == {world.get(1, Actor).side}
    assert {actor.side for _, actor in world.each(Actor)} == {world.get(1, Actor).side}


def with_fixture(drawing, **fields):
    entry = {"name": "thing", "glyph": "f"} | fields
    jolt = {"name": "Jolt", "ap": 1, "on_use": [{"harm": 2}]}
    extra = {"aware": False, "fixtures": {"f": "thing"}, "fixture": {"thing": entry}, "ability": {"jolt": jolt}}
    return fight(drawing + "#B", extra, B=ASLEEP)


def lost(world):
    body = world.get(1, Body)
    return sum(body.most) - sum(body.hp)


def test_a_fixture_can_be_used_as_often_as_it_says():
    world = with_fixture("Af", on_use=[{"harm": 2}], uses=1)
    [(thing, _)] = world.each(PlacedFixture)
    acts.perform(world, UseFixture(thing))
    assert lost(world) == 2
    assert not allowed(world, 1, UseFixture(thing))


def test_a_fixture_acts_on_a_step_and_each_round():
    world = with_fixture("Af", on_step=[{"harm": 2}])
    acts.perform(world, Step((1, 0)))
    assert lost(world) == 2
    world = with_fixture("A.f", on_turn=[{"harm": 1, "radius": 2}])
    end_round(world)
    assert lost(world) == 1


def test_a_fixture_has_its_last_word_once():
    world = with_fixture(".Af", tile="crate", on_death=[{"harm": 2, "radius": 2}])
    world.terrain = world.terrain.changed({(2, 0): "ground"})
    acts.perform(world, Step((-1, 0)))
    end_round(world)
    assert lost(world) == 2


def test_a_fixture_lends_its_ability_only_to_those_beside_it():
    world = with_fixture("A.f", abilities="jolt")
    assert not allowed(world, 1, UseAbility("jolt"))
    acts.perform(world, Step((1, 0)))
    assert allowed(world, 1, UseAbility("jolt"))


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"security": {"role": "turret"}}, "A turret needs a template"),
        ({"security": {"role": "turret", "gun": "bandit"}}, "could walk off"),
        ({"security": {"role": "camera", "terminal": "lock"}}, "is not a security terminal"),
        ({"on_death": [{"harm": 1}]}, "can never happen"),
        ({"on_turn": [{"call": 5}]}, "a fixture is nobody"),
    ],
)
def test_a_fixture_that_cannot_work_is_an_error(fields, complaint):
    with pytest.raises(InputError, match=complaint):
        with_fixture("Af", **fields)


def test_a_bullet_breaks_a_camera():
    game = in_the_hall((3, 0))
    breaking.wear_down(game.world, (0, 2), 1, by=1)
    game.submit(Step((-1, 0)))
    assert game.world.terrain.tile((0, 2)).id == "smashed_device"
    assert not game.world.each(Wired)
