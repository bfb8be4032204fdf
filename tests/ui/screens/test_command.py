import io

import pytest

from tests.story import begin_run, who
from tests.support import RIFLE, scenario, stage
from wildlands.arena import origins, playback
from wildlands.campaign.party import companions
from wildlands.core.grid.points import distance
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.sim.components import ActionPoints, Fuse, Identity, Position, StandingOrder
from wildlands.sim.party import standing_orders
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import alarm, detection, dying, rounds
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter, Pointer
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import loop
from wildlands.ui.widgets.roster import short_name

NAMES = ["Doctor Anjali", "Bala", "Ying", "Corporal Nadia", "Mei Lin", "Farid"]
ANJALI, BALA, YING, NADIA, LIN, FARID, SEEN, HIDDEN = range(1, 9)
YARD = f"""
A.X{"." * 30}#Y
B{"." * 32}##
CDEF{"." * 31}"""


def squad(*order):
    """Six of the player's, a sleeper whom they all see, and another who is walled in."""
    cast = {
        letter: {"side": "blue", "name": name, "proper": True, "starts": "unaware", **RIFLE}
        for letter, name in zip("ABCDEF", NAMES, strict=True)
    }
    enemies = {"X": {"name": "sentry", "starts": "asleep"}, "Y": {"name": "lurker", "starts": "asleep"}}
    game = scenario(stage(YARD, **cast, **enemies))
    game.world.clock.order = [*order, *(person for person in range(1, 9) if person not in order)]
    return game


def strip(frame):
    return frame.splitlines()[0][:54]


@pytest.fixture
def say(tmp_path):
    def converse(game, *lines):
        app = App(game.world.content, SaveFolder(tmp_path), MemoryPresenter([], loop.SIZE), TitleScreen)
        app.open(PlayScreen(app, game))
        out = io.StringIO()
        loop.converse(app, lines, out)
        return out.getvalue()

    return converse


def test_the_strip_brackets_those_whose_turns_come_together(show):
    game = squad(ANJALI, BALA, SEEN)
    letter = View(game).enemies[0].glyph
    assert strip(show(game, [])).split()[:4] == ["[►Anjali", "Bala]", letter, "Ying"]


def test_an_enemy_out_of_sight_is_marked_as_on_the_map(show):
    game = squad(ANJALI, HIDDEN)
    detection.brief(game.world, ANJALI, HIDDEN)
    game.witness([])
    [mark] = View(game).marks
    assert strip(show(game, [])).split()[1] == f"?{mark.glyph}"


def test_where_an_unknown_enemy_comes_in_the_order_changes_nothing_on_the_screen(show):
    for keys in ("", "D", "]"):
        frames = set()
        for order in [(ANJALI, HIDDEN, BALA), (ANJALI, BALA, HIDDEN)]:
            game = squad(*order)
            alarm.suspect(game.world, ANJALI, HIDDEN, (30, 1))
            frames.add(show(game, keys))
        assert len(frames) == 1
        assert "lurker" not in frames.pop()


def test_the_keys_go_round_those_at_hand_and_no_further(show):
    game = squad(ANJALI, YING, BALA, SEEN)
    for key, person in [("]", BALA), ("]", YING), ("]", ANJALI), ("[", YING)]:
        show(game, key)
        assert rounds.current(game.world) == person


def test_a_switch_that_would_set_off_a_fuse_is_asked_about(show):
    game = squad(ANJALI, BALA)
    game.world.spawn([Position((20, 1)), Identity("charge", "!"), Fuse("frag_grenade", BALA, 1)])
    assert "Bala's turn would begin" in show(game, "]")
    assert rounds.current(game.world) == ANJALI


def test_clicks_switch_and_delay(show):
    game = squad(ANJALI, BALA, SEEN)
    rows = show(game, []).splitlines()
    row = next(number for number, text in enumerate(rows) if "Bala" in text[54:])
    show(game, [Pointer("press", 60, row)])
    assert rounds.current(game.world) == BALA
    show(game, [Pointer("press", strip(show(game, [])).index("Ying"), 0), "enter"])
    assert game.world.clock.order[:4] == [ANJALI, SEEN, YING, BALA]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_roster_of_six_is_whole_and_leaves_room_for_the_enemy(show, size):
    game = squad(ANJALI, SEEN)
    dying.fall(game.world, FARID, dying_rounds=3)
    game.world.get(YING, ActionPoints).points = 7
    panel = [row[-28:] for row in show(game, [], size).splitlines()]
    for name in NAMES:
        assert any(name.split()[-1][:5] in row for row in panel[1:])
    assert next(row for row in panel[1:] if "Ying" in row).split()[-2:] == ["7", "20"]
    assert any("dying" in row for row in panel)
    assert any("sentry" in row for row in panel)


@pytest.mark.parametrize(
    ("name", "width", "short"),
    [("Doctor Anjali", 7, "Anjali"), ("rifleman 12", 6, "rif 12"), ("Mei Lin", 7, "Mei Lin"), ("山田太郎", 5, "山田")],
)
def test_a_short_name_keeps_what_tells_people_apart(name, width, short):
    assert short_name(name, width) == short


def test_the_threshold_is_shown_and_changed_with_an_arrow(show):
    game = squad()
    assert "at 20%+" in show(game, [])
    assert "at 35%+" in show(game, ["O", "right", "down", "left", "esc"])
    assert [standing_orders.threshold(game.world, person) for person in (ANJALI, BALA)] == [0.35, 0.1]


def test_a_walk_as_one_goes_on_from_round_to_round(say):
    game = squad()
    dying.die(game.world, SEEN)
    say(game, "together", "crouch", "east 24")
    world = game.world
    assert (world.where(ANJALI), world.clock.round) == ((24, 0), 6)
    assert all(distance(world.where(person), (24, 0)) < 12 for person in range(BALA, SEEN))


def test_text_mode_has_a_word_for_each_action(say):
    game = squad(ANJALI, BALA, SEEN)
    said = say(game, "order", "threshold ying 50", "threshold", "switch bala", "delay ying", "roster")
    assert "This round: Doctor Anjali, now; Bala, who could go now; sentry" in said
    assert "lurker" not in said
    assert "reacts at 50% or better" in said
    assert "Give a chance to hit" in said
    assert game.world.clock.order[:4] == [ANJALI, SEEN, YING, BALA]


def test_at_peace_an_ambush_is_placed_in_words_and_time_passes_until_it_is_ready(say):
    game = begin_run()
    world, friend = game.world, who(game, "suda")
    companions.join(game.journey, friend)
    rounds.resume(world)
    x, y = world.where(game.journey.hero)
    post = next(
        way for way in ("3 north", "3 south", "3 east", "3 west") if View(game).tactics.route(_at(way, x, y)).legs
    )
    said = say(game, "orders suda", "ambush", f"at {post}", "place", "at 1 east", "watch")
    assert "Suda lies in ambush." in said
    assert world.find(friend, StandingOrder) == StandingOrder("hold", world.where(friend), (x + 1, y))
    assert world.where(friend) == _at(post, x, y)


def _at(way, x, y):
    return {"3 north": (x, y - 3), "3 south": (x, y + 3), "3 east": (x + 3, y), "3 west": (x - 3, y)}[way]


def test_a_recording_holds_it_all(say):
    origin = FightOrigin(1, "m16_door")
    game = origins.begin(origin, origins.stage_of(origin, mods=()))
    say(
        game,
        "threshold 50",
        "switch",
        "delay",
        "1",
        "together",
        "orders sunee",
        "hidden",
        "east 3",
        "wait",
        "wait",
        "split",
    )
    names = {step.name for step in game.recording.steps}
    assert names >= {"SetThreshold", "Switch", "Delay", "Lead", "Instruct"}
    replay = playback.Playback(game.recording, mods=())
    while not replay.is_over:
        replay.step()
    assert replay.trouble is None
    assert take_snapshot(replay._world) == take_snapshot(game.world)
    world = game.world
    assert take_snapshot(restore(world.content, world.rules, take_snapshot(world))) == take_snapshot(world)
