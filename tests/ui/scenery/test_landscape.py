"""Light, stains and what moves by itself: that they show, that they stay, and that they give nothing away."""

import re

import numpy as np
import pytest
from tcod.console import Console

from tests.support import scenario, stage
from wildlands.campaign.travel import arrival
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.sim import kit
from wildlands.sim.components import Flare, Identity, Item, Kit, Position
from wildlands.sim.events import Attacked, Hurt, WentOff
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import lighting
from wildlands.ui.app import App
from wildlands.ui.map import animations
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.presenter import QUIT, MemoryPresenter
from wildlands.ui.pulse import AWAKE, BEAT, Moment
from wildlands.ui.scenery import raster
from wildlands.ui.scenery.landscape import Landscape
from wildlands.ui.screens.play import PlayScreen

# A looks along the top row, and cannot see round the wall to B.
CORNER = "A.........\n#######.##\n........B."
NIGHT = {"time": "night", "aware": False}
ASLEEP = {"starts": "asleep"}


def painted(game, beat=0, *, fine=True):
    view = View(game)
    height, width = view.chart.shape
    return Landscape().paint(view, (slice(0, height), slice(0, width)), 1, Moment(beat, fine))


def paper(game, x, y):
    return raster.unpack(int(painted(game)[y, x, raster.PAPER]))


def light_a_flare(game, point):
    game.world.spawn([Position(point), Identity("flare", "☼"), Flare(4, rounds=5)])
    game.witness([])


def test_a_lamp_throws_its_colour_and_is_brightest_nearby():
    game = scenario(stage("A..l........\n############\nB...........", NIGHT | {"legend": {"l": "lamp_post"}}, B=ASLEEP))
    red, _, blue = paper(game, 2, 0)
    assert red > 1.5 * blue
    assert red > paper(game, 0, 0)[0]


def test_a_flare_that_is_out_of_sight_lights_the_ground_evenly():
    game = scenario(stage(CORNER, NIGHT, B=ASLEEP))
    light_a_flare(game, (7, 2))
    view = View(game)
    assert not view.visible[2, 7]
    assert view.lit[0, 7]
    assert len(np.unique(view.glow.color[view.lit], axis=0)) == 1
    assert not view.glow.flicker.any()


def test_the_lantern_of_someone_hidden_shows_nothing():
    game = scenario(stage(CORNER, NIGHT, B=ASLEEP))
    before = painted(game)
    kit.add(game.world.get(2, Kit), Item("supply", "lantern", equipped=True))
    game.world.caches.get(2, {}).clear()
    assert 2 not in game.known
    assert lighting.lit_tiles(game.world)[0, 6]
    assert (painted(game) == before).all()
    assert not View(game).lit.any()


def test_blood_falls_under_and_behind_the_victim_and_is_in_a_snapshot():
    game = scenario(stage("A..B.."))
    clean = paper(game, 3, 0)
    game.witness([Attacked(1, 2, "gun", None, 1, "hit"), Hurt(2, "torso", 20)])
    assert np.flatnonzero(View(game).stains["blood"]).tolist() == [3, 4]
    assert paper(game, 3, 0)[0] > clean[0] + 20
    world = game.world
    again = restore(world.content, world.rules, take_snapshot(world))
    assert (again.stains.seen["blood"] == world.stains.seen["blood"]).all()


def test_stains_outlast_a_save(content):
    game = runs.new_run(content, 1, "sniper", "Siti")
    game.witness([Hurt(game.journey.hero, "torso", 20)])
    loaded = savefile.decode(content, savefile.encode(game))
    assert View(loaded).stains["blood"].any()
    assert (painted(loaded) == painted(game)).all()


def test_stains_are_there_when_the_party_comes_back(content):
    game = runs.new_run(content, 1, "sniper", "Siti", at="bleen")
    run = game.journey
    x, y = game.world.where(run.hero)
    game.witness([Hurt(run.hero, "torso", 20)])
    arrival.go(run, "redwater", None)
    assert not View(game).stains
    arrival.go(run, "bleen", None)
    assert View(game).stains["blood"][y, x]


def test_what_happens_out_of_sight_stains_nothing_until_it_is_seen():
    game = scenario(stage(CORNER, {"aware": False}, B=ASLEEP))
    before = painted(game)
    game.witness([Hurt(2, "torso", 20), WentOff("tin_bomb", (6, 2), ((6, 2), (7, 2)), True)])
    assert (painted(game) == before).all()
    game.world.move(1, (7, 1))
    game.witness([])
    assert View(game).stains["soot"][2, 6]


def test_a_shot_from_someone_hidden_draws_no_tracer_and_does_not_turn_the_camera():
    game = scenario(stage(CORNER, {"aware": False}, B=ASLEEP))
    frames = list(animations.frames(View(game), [Attacked(2, 1, "gun", None, 1, "hit")]))
    assert {spark.point for frame in frames for spark in frame.sparks} <= {(0, 0), (1, 0), (0, 1), (1, 1)}
    assert [(frame.focus, frame.flash) for frame in frames] == [(None, None)]


def test_a_shot_in_view_flashes_and_flies_the_whole_way():
    frames = list(animations.frames(View(scenario(stage("A......B"))), [Attacked(2, 1, "gun", None, 1, "miss")]))
    assert frames[0].flash.point == (7, 0)
    assert {spark.point for spark in frames[0].sparks} == {(6, 0), (5, 0)}
    assert {spark.point for spark in frames[2].sparks} == {(x, 0) for x in range(1, 7)}


@pytest.mark.parametrize(("ground", "extra"), [("~", {}), (".", {"rain": True}), ("l", NIGHT)])
def test_water_rain_and_lamplight_move_only_in_sight(ground, extra):
    row = "A" + "." * 12 + ground * 12
    drawing = f"{row}\n{'#' * 25}\n{row.replace('A', 'B')}"
    game = scenario(stage(drawing, {"aware": False, "legend": {"l": "lamp_post"}} | extra, B=ASLEEP))
    changes = np.any([painted(game, beat) != painted(game) for beat in range(1, 9)], axis=(0, 3))
    assert changes[0].any()
    assert not changes[2].any()


def test_with_few_colours_the_ground_does_not_blink():
    game = scenario(stage("A.l~~~~\n#######\nB......", NIGHT | {"legend": {"l": "lamp_post"}}, B=ASLEEP))
    papers = [painted(game, beat, fine=False)[..., raster.PAPER].tolist() for beat in (0, 5)]
    assert papers[0] == papers[1]


def test_with_16_colours_lit_ground_is_dotted_and_never_the_red_of_danger():
    game = scenario(stage("A..l..........B", NIGHT | {"legend": {"l": "lamp_post"}}))
    console = Console(4, 1)
    raster.raster_of(console)[:] = painted(game, fine=False)[:, 4:8]
    sent = Painter(16).paint(console)
    assert set(re.findall(r"\[(4\d|10\d)m", sent)) == {"40"}
    assert "[33m" in sent
    assert " " not in sent


class Idler(MemoryPresenter):
    """Presses nothing, and notes how long it is asked to wait each time."""

    is_watched = True

    def __init__(self):
        super().__init__(size=(80, 24))
        self.waits = []

    def wait(self, seconds):
        self.waits.append(seconds)
        return QUIT if seconds is None else None


@pytest.mark.parametrize(
    ("drawing", "animation", "beats"),
    [("A~~~B", True, round(AWAKE / BEAT)), ("A~~~B", False, 0), ("A...B", True, 0)],
)
def test_the_screen_comes_to_rest_and_has_rolled_no_dice(tmp_path, drawing, animation, beats):
    game = scenario(stage(drawing))
    before = take_snapshot(game.world)
    app = App(game.world.content, SaveFolder(tmp_path), Idler())
    app.change("animation", animation)
    app.open(PlayScreen(app, game))
    app.run()
    assert app.presenter.waits == [BEAT] * beats + [None]
    assert take_snapshot(game.world) == before
