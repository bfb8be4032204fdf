"""The move preview, the overlays and the cover label: from all that the party knows, and from nothing else."""

from math import prod

import pytest

from tests import previews
from tests.support import PISTOL, RIFLE, of_type, scenario, stage
from wildlands.arena.stage import Stage
from wildlands.core.grid.cover import OUT_OF_RANGE, OUT_OF_SIGHT
from wildlands.core.grid.points import offset
from wildlands.game.view.field import View
from wildlands.sim.commands import Step
from wildlands.sim.components import ActionPoints, Actor, Awareness, Contact
from wildlands.sim.events import Attacked
from wildlands.sim.systems import detection, reactions
from wildlands.ui.widgets import panels

CORNER = """
    A.......#.........
    ........#.........
    #####.###.........
    ..............C...
    B.................
"""
WATCHER = RIFLE | {"starts": "watching", "facing": "west", "stats": {"rifles": 5}}
FRIEND = {"side": "blue"}
PAST_THE_CORNER = (5, 3)


def corner():
    return scenario(stage(CORNER, B=FRIEND, C=WATCHER))


def lost_from_sight(contact):
    """A is alone behind the wall, and has only this contact with B."""
    game = scenario(stage(CORNER.replace("B", ".").replace("C", "B"), B=WATCHER))
    game.world.chart[:] = game.world.terrain.kinds
    game.world.get(1, Awareness).contacts = {2: contact} if contact else {}
    return game


def figures(game):
    view = View(game)
    overlays = [view.tactics.overlay(kind) for kind in ("danger", "sight", "cover")]
    return view.tactics.route(PAST_THE_CORNER), view.tactics.next_steps, view.tactics.acting, overlays


def walk_past_the_corner(game):
    events = []
    for leg in View(game).tactics.route(PAST_THE_CORNER).legs:
        events += game.submit(Step(offset(game.world.where(1), leg.point)))
    return events


def test_a_watcher_whom_only_a_friend_sees_is_counted_exactly():
    game = corner()
    view = View(game)
    assert not detection.sees(game.world, 1, 3)
    assert not view.hazards.estimated
    *sheltered, last = (leg.risk for leg in view.tactics.route(PAST_THE_CORNER).legs)
    assert last.fired_on == 1
    assert all(risk.fired_on == 0 for risk in sheltered)
    [shot] = of_type(walk_past_the_corner(game), Attacked)
    assert shot.actor == 3
    assert last.hit >= shot.chance > 0


def test_a_mover_who_will_only_become_alert_on_the_way_is_not_told_that_it_is_safe():
    game = corner()
    game.world.get(3, ActionPoints).watch = None
    game.world.get(1, Awareness).alertness = "unaware"
    view = View(game)
    chance = view.tactics.route(PAST_THE_CORNER).legs[-1].risk.fired_on
    assert chance > 0
    assert view.hazards.percent(chance).startswith("~")


@pytest.mark.parametrize("exact", [True, False])
def test_a_remembered_or_heard_enemy_gives_a_marked_estimate_that_is_never_nothing(exact):
    view = View(lost_from_sight(Contact((14, 3), 1, exact=exact)))
    risks = [leg.risk for leg in view.tactics.route(PAST_THE_CORNER).legs]
    assert all(view.hazards.percent(chance).startswith("~") for risk in risks for chance in risk)
    assert risks[-1].fired_on > 5 * risks[0].fired_on > 0
    danger = view.tactics.overlay("danger")
    assert danger[PAST_THE_CORNER] > 5 * min(danger.values()) > 0


@pytest.mark.parametrize("contact", [None, Contact((14, 3), 1), Contact((14, 3), 1, exact=False)])
def test_no_figure_depends_on_where_an_unseen_enemy_is_or_what_they_are_doing(contact):
    stayed = lost_from_sight(contact)
    left = lost_from_sight(contact)
    left.world.move(2, (17, 0))
    left.world.attach(2, ActionPoints())
    left.world.attach(2, Awareness("asleep"))
    left.world.get(2, Actor).facing = 0
    assert figures(stayed) == figures(left)


def test_rules_without_reactions_estimate_no_fire_on_the_way():
    game = Stage.open("fringe_patrol").game(1)
    game.settle()
    view = View(game)
    enemy = game.world.enemies_of(view.me)[0]
    for member in view.party:
        game.world.get(member, Awareness).contacts = {enemy: Contact(game.world.where(enemy), 1)}
    steps = View(game).tactics.next_steps
    assert steps
    assert all(risk.fired_on == 0 for risk in steps.values())


@pytest.mark.parametrize("time", ["day", "night"])
def test_the_danger_overlay_is_the_previews_figure_which_is_the_real_shots(time):
    drawing = "A....=......B\n..#..........\n......=......\n.....=......C"
    extra = {"time": time, "weapon": {"mg": {"extends": "auto", "modes": ["auto"]}}}
    game = scenario(stage(drawing, extra, B=RIFLE | {"weapon": "mg"}, C=PISTOL))
    world = game.world
    for enemy in (2, 3):
        world.move(enemy, (8, world.where(enemy)[1]))
        world.get(1, Awareness).contacts[enemy] = Contact(world.where(enemy), 1, seen=True)
    view = View(game)
    overlay = view.tactics.overlay("danger")
    assert len(set(overlay.values())) > 3
    for point, shown in overlay.items():
        shots = {e: reactions.snap(world, e, 1, point) for e in (2, 3) if detection.in_view(world, e, 1, point)}
        real = {enemy: shots[enemy].chance() if shots.get(enemy) else 0 for enemy in (2, 3)}
        assert view.hazards.exposure_at(point) == pytest.approx(real)
        assert shown == pytest.approx(1 - prod(1 - chance for chance in real.values()))


@pytest.mark.parametrize(
    ("drawing", "label"),
    [
        ("A=.....C\n........\n........\n........\nD.......\n.B......", "flanked"),
        ("A=.....C\n........\n###.....\n........\nD.......\n.B......", "good cover"),
        ("A=.....C\n" + "........\n" * 15 + "D.......\n.B......", "good cover"),
        ("A#....C\n##.....\n..B...D", "out of sight"),
        ("A" + "." * 16 + "CD\n" + "." * 18 + "B", "out of range"),
    ],
)
def test_the_cover_label_counts_only_enemies_with_a_line_of_sight_and_the_range(drawing, label):
    short_range = {"weapon": {"derringer": {"extends": "pistol", "range": [1, 4, 7]}}}
    armed = PISTOL | {"weapon": "derringer"}
    view = View(scenario(stage(drawing, short_range, B=FRIEND, C=armed, D=armed)))
    assert len(view.enemies) == 2
    assert panels.cover_label(view)[0] == label
    beyond = {"out of sight": OUT_OF_SIGHT, "out of range": OUT_OF_RANGE, "flanked": 0, "good cover": 2}
    assert view.tactics.overlay("cover")[view.here] == beyond[label]


def assert_calibrated(trials):
    """Exact figures hold within four standard errors. Estimates may be out by a further 2 points, and a quarter."""
    assert not [trial for trial in trials if trial.shown.fired_on == 0 and trial.fired_on]
    for estimated in (False, True):
        alike = [trial for trial in trials if trial.estimated == estimated]
        for band in (*previews.bands(alike, "fired_on"), *previews.bands(alike, "hit")):
            slack = 0.02 * band.steps + 0.25 * band.expected if estimated else 0
            assert abs(band.happened - band.expected) <= 4 * band.standard_error + slack + 1e-6, band


def test_previews_come_true_in_a_squad_mission():
    trials = [trial for seed in range(3) for trial in previews.play("m05_anvil", seed)]
    assert any(trial.fired_on for trial in trials)
    assert_calibrated(trials)


@pytest.mark.soak
def test_previews_come_true_in_every_squad_mission():
    trials = [trial for seed in range(100, 110) for name in previews.MISSIONS for trial in previews.play(name, seed)]
    assert sum(trial.shown.fired_on == 0 for trial in trials) > 2000
    assert sum(trial.fired_on for trial in trials) > 200
    assert_calibrated(trials)


def test_the_steps_around_the_player_are_rated_together_as_they_would_be_singly():
    game = Stage.open("m04_gate").game(2)
    compared = 0
    for _ in range(15):
        game.settle()
        view = View(game)
        for point, risk in view.tactics.next_steps.items():
            assert risk == pytest.approx(view.hazards.along([point])[0])
            compared += len(view.hazards.unseen)
        game.submit(game.advice())
    assert compared
