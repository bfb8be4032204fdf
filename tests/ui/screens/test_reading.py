"""Reading a fight from the screen: marks, cones, trails, the replay, the legend, and what must never show."""

import io
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from wcwidth import wcwidth

from tests.support import RIFLE, begin, scenario, stage, turn_of
from wildlands.arena import origins
from wildlands.content.kinds.maps import Tile
from wildlands.core.dice import Dice
from wildlands.core.grid.points import points_of
from wildlands.game.game import Game
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view import knowledge
from wildlands.game.view.field import View
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn, Shoot, Step, Watch
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, WindUp
from wildlands.sim.events import Hurt
from wildlands.sim.systems import detection, reactions
from wildlands.ui.app import App
from wildlands.ui.map import marks
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.presenters.scripts import has_letter
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text.commands import obey
from wildlands.ui.text.loop import SIZE, converse

NARROW, WIDE = (80, 24), (120, 40)
YARD = """
.............
.A.........B.
.............
.............
"""
BANDIT = RIFLE | {"name": "bandit", "glyph": "b"}
SENTRY = BANDIT | {"starts": "unaware", "facing": "east"}


@pytest.fixture
def app_for(tmp_path):
    def make(game, size=NARROW, **settings):
        app = App(game.world.content, SaveFolder(tmp_path), MemoryPresenter((), size), TitleScreen)
        app.settings = app.settings.model_copy(update={"animation": False, "tips": False} | settings)
        app.open(PlayScreen(app, game))
        return app

    return make


def tile(app, point):
    """The glyphs that a frame has on one tile of the map."""
    console = app.frame()
    columns = 2 if console.width >= 100 else 1
    x, y = app.screens[0].session.camera.place(point)
    return "".join(map(chr, console.ch[y + 1, x * columns : (x + 1) * columns]))


def enemy_does(game, *commands):
    """Ends the player's turn, and plays the enemy's with these commands."""
    game.submit(EndTurn())
    turn_of(game.world, 2)
    game.recap.begin_others()
    for command in commands:
        game.witness(acts.perform(game.world, command))
    turn_of(game.world, 1)


def test_no_glyph_has_two_meanings():
    counts = Counter(glyph for mark in marks.MARKS for glyph in mark.glyphs)
    assert [glyph for glyph, count in counts.items() if count > 1] == []
    people = [mark.plain for mark in marks.MARKS if mark.group == "People"]
    assert len(set(people)) == len(people)


def test_no_ground_looks_like_a_mark(content):
    """Flames share the shape of stakes and stairs, and gear that of ore. Each is listed by name when in view."""
    ground = {glyphs.strip()[:1] for kind in content[Tile].values() for glyphs in kind.glyphs}
    alone = {glyph for mark in marks.MARKS if mark.group != "After a letter" for glyph in mark.glyphs}
    assert alone & ground == {marks.FLAMES.glyph, marks.GEAR.glyph}


def test_the_manual_has_every_mark():
    manual = "".join(page.read_text(encoding="utf-8") for page in Path(__file__).parents[3].glob("docs/playing/*.md"))
    families = (marks.ENEMY, marks.OTHER, marks.DIGITS, marks.HEADING)
    assert [mark.meaning for mark in marks.MARKS if mark not in families and f"`{mark.glyph}" not in manual] == []


def test_every_mark_is_one_cell_wide_and_in_the_font():
    face = Font().face
    for glyph in "".join(mark.glyphs for mark in marks.MARKS):
        assert wcwidth(glyph) == 1
        assert has_letter(face, glyph), glyph


@pytest.mark.parametrize("size", [NARROW, WIDE])
def test_friends_captives_and_the_surrendered_look_like_neither_enemies_nor_corpses(app_for, size):
    friend = BANDIT | {"side": "blue"}
    game = scenario(stage("ABCDEFG", A=RIFLE, B=BANDIT, C=friend, D=friend, E=friend, F=BANDIT, G=BANDIT))
    for person, state in {4: "down", 5: "bound", 6: "yielded", 7: "dead"}.items():
        game.world.get(person, Actor).state = state
    game.witness([])
    app = app_for(game, size)
    assert "".join(tile(app, (x, 0))[0] for x in range(7)) == "@Bb♥☻Ψ%"


def test_a_wide_tile_shows_both_a_person_and_the_blow_that_is_coming(app_for):
    game = scenario(stage(YARD, B=BANDIT))
    game.world.attach(2, WindUp("half_brick", (11, 1), (1, 1), [(1, 1), (2, 1)]))
    assert tile(app_for(game, WIDE), (1, 1)) == "@▚"
    assert tile(app_for(game), (2, 1)) == "▚"


@pytest.mark.parametrize("size", [NARROW, WIDE])
def test_a_watched_arc_is_drawn_over_every_tile_that_draws_fire(app_for, size):
    game = scenario(stage(YARD, B=BANDIT))
    enemy_does(game, Watch((11, 3)))
    app = app_for(game, size)
    ground = [(x, y) for x in range(4, 13) for y in range(4) if (x, y) != (11, 1)]
    drawn = [point for point in ground if marks.WATCHED.glyph in tile(app, point)]
    assert drawn == [point for point in ground if reactions.in_arc((0, 2), (11, 1), point)]
    assert set() < {point for point in ground if reactions.reaction(game.world, 2, 1, point)} <= set(drawn)


def sneaking_up(drawing=YARD):
    game = scenario(stage(drawing, A={"starts": "unaware"}, B=SENTRY))
    assert View(game).enemies[0].alertness == "unaware"
    return game


def test_a_cone_covers_the_tiles_where_a_calm_guard_is_sure_to_notice(app_for):
    game = sneaking_up(YARD.replace(".A.........B.", ".A.....B....."))
    app = app_for(game)
    ground = [(x, y) for x in range(3, 13) for y in range(4) if (x, y) != (7, 1)]
    drawn = [point for point in ground if tile(app, point) == marks.VISION.glyph]
    assert drawn == [point for point in ground if detection.notice_chance(game.world, 2, 1, point) == 1]
    assert drawn


def test_a_patrol_shows_its_next_leg(app_for):
    game = sneaking_up()
    game.world.get(2, AiMemory).patrol = [(6, 1), (11, 1)]
    app = app_for(game)
    assert "".join(tile(app, (x, 1)) for x in range(6, 12)) == "←←←←←B"


def test_the_trail_of_a_move_and_a_shot_stays_into_the_players_turn(app_for):
    game = scenario(stage(YARD.replace(".A.........B.\n.............", ".A...........\n...........B."), B=BANDIT))
    enemy_does(game, Step((0, -1)), Step((-1, 0)), Shoot(1))
    app = app_for(game)
    assert tile(app, (11, 2)) + tile(app, (11, 1)) == "◌◌"
    assert tile(app, (6, 1)) == "╌"
    app.press("z")
    assert tile(app, (6, 1)) == "╌"


def test_a_trail_ends_where_the_enemy_went_out_of_sight():
    game = scenario(stage(".....###\nA...B..#\n#####..#\n#####..#\n#####..#", B=BANDIT))
    enemy_does(game, Step((1, 0)), Step((0, 1)), Step((0, 1)), Step((0, 1)))
    view = View(game)
    [walk] = view.trails.walks
    assert all(view.visible[y, x] for x, y in walk.path)
    assert view.trails.walk_in_words(walk).endswith("goes out of sight.")


def test_damage_shows_on_the_map_until_the_next_command(app_for):
    game = scenario(stage(YARD, B=BANDIT))
    game.witness([Hurt(2, "torso", 7), Hurt(2, "head", 5)])
    app = app_for(game)
    assert "−12" in as_text(app.frame())
    app.press("z")
    assert "−12" not in as_text(app.frame())


def flanking():
    game = scenario(stage("......B\n.A=....\n.......\n.......", B=BANDIT))
    enemy_does(game, Step((0, 1)), Step((-1, 0)), Shoot(1))
    return game


def test_the_replay_steps_through_their_turn_and_changes_nothing(app_for):
    game = flanking()
    app = app_for(game)
    before = as_text(app.frame())
    app.press("Y")
    assert "Bandit B moves 1 tile south-west." in as_text(app.frame())
    app.press("right")
    assert "2 of 2" in as_text(app.frame())
    app.press("esc")
    assert as_text(app.frame()) == before


def test_text_mode_tells_their_moves_and_has_a_word_for_the_replay_and_the_legend(app_for):
    said = io.StringIO()
    converse(app_for(flanking(), SIZE), ["replay", "back", "legend"], said)
    assert said.getvalue().count("Bandit B moves 1 tile south-west.") == 2
    assert marks.ENEMY.meaning in said.getvalue()


def test_text_mode_takes_an_enemys_letter_for_their_name(app_for):
    game = scenario(stage("A.C..B", B=BANDIT, C=RIFLE | {"name": "rick burner", "glyph": "o"}))
    app = app_for(game, SIZE)
    obey(app, "look b")
    assert app.screens[-1].cursor == (5, 0)


def test_the_legend_begins_with_what_is_on_the_map(app_for):
    app = app_for(flanking())
    app.frame()
    app.press("I")
    first_part, _, _ = as_text(app.frame()).partition("Ground in view")
    assert marks.FOOTSTEP.meaning in first_part
    assert marks.MINE.meaning not in first_part


def test_a_tip_waits_until_the_briefing_has_been_read_on_a_low_screen(app_for):
    briefing = "Hold the yard until the carts are through, and let nobody near the well. " * 4
    app = app_for(Game.stage(begin(stage(YARD, B=BANDIT), played=True), 30, briefing), tips=True)
    assert "Tip:" not in as_text(app.frame())
    app.press("z")
    assert "Tip:" in as_text(app.frame())


def frames_of(app_for, game):
    """Play at both sizes, each overlay, and the replay."""
    frames = []
    for size, keys in ((NARROW, "oooo"), (WIDE, "Y")):
        app = app_for(game, size)
        frames.append(app.frame().rgb.copy())
        for key in keys:
            app.press(key)
            frames.append(app.frame().rgb.copy())
    return frames


def shuffle_the_unseen(game, dice):
    """Puts each enemy out of sight on another hidden tile, with another facing, arc and round. Returns how many."""
    world = game.world
    hidden = points_of(world.terrain.passable & ~knowledge.field_of_view(world))
    unseen = [enemy for enemy in world.enemies_of(knowledge.leader(world)) if enemy not in game.known]
    for enemy in unseen:
        world.move(enemy, dice.pick([point for point in hidden if not world.standing_at(point)]))
        world.get(enemy, Actor).facing = dice.between(0, 7)
        world.get(enemy, ActionPoints).watch = dice.pick([None, (1, 0), (-1, 1)])
        world.get(enemy, Awareness).alertness = dice.pick(["unaware", "alert"])
        world.get(enemy, AiMemory).patrol = [dice.pick(hidden)]
    return len(unseen)


def check_that_the_unseen_change_no_cell(app_for, mission, seed):
    origin = FightOrigin(seed, mission)
    game = origins.begin(origin, origins.stage_of(origin, mods=()))
    game.settle()
    for _ in range(4 * seed):
        if not game.outcome:
            game.submit(game.advice())
            game.settle()
    if game.outcome:
        return 0
    before = frames_of(app_for, game)
    moved = shuffle_the_unseen(game, Dice(seed, mission))
    for old, new in zip(before, frames_of(app_for, game), strict=True):
        assert np.argwhere(old != new).tolist() == []
    return moved


@pytest.mark.parametrize("mission", ["m04_gate", "m15_pens", "m12_ledger"])
def test_moving_an_unseen_enemy_changes_no_cell(app_for, mission):
    assert check_that_the_unseen_change_no_cell(app_for, mission, seed=1)


@pytest.mark.soak
@pytest.mark.parametrize("seed", [2, 4])
def test_moving_an_unseen_enemy_changes_no_cell_in_any_mission(app_for, content, seed):
    missions = [id for id in content.scenarios if id[0] == "m" and id[1:3].isdigit()]
    assert sum(check_that_the_unseen_change_no_cell(app_for, mission, seed) for mission in missions)
