"""Tips, explanations, the mouse, settings, and the keys that save work."""

from datetime import UTC, datetime

import pytest

from tests.story import YARD, begin_run, person, who
from tests.support import RIFLE, scenario, stage
from tools.tour import STOPS, Stop, visit
from wildlands.combat.character.components import Body
from wildlands.content.problems import InputError
from wildlands.game import data, runs
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.sim.components import Kit
from wildlands.sim.systems import dying
from wildlands.ui import settings, tips
from wildlands.ui.keys import Keymap
from wildlands.ui.manual import Manual
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.presenter import MemoryPresenter, Pointer
from wildlands.ui.settings import Settings
from wildlands.ui.widgets.theme import THEME, THEMES

WIDE = (120, 40)


def at(screen, words, act="press"):
    y, row = next((y, row) for y, row in enumerate(screen.split("\n")) if words in row)
    return Pointer(act, row.index(words), y)


@pytest.mark.parametrize("name", STOPS)
def test_no_line_falls_off_the_smallest_screen_and_each_number_is_explained(content, tmp_path, name):
    app = visit(content, STOPS[name], tmp_path, MemoryPresenter(size=(80, 24)), tips=True)
    lines = app.markup.lines()
    assert lines
    assert [line.text for line in lines if not line.area.height] == []
    figures = [line for line in lines if any(map(str.isdigit, line.text)) and len(line.text) < 60]
    prose = name in ("help", "manual", "war", "log", "explain", "seed", "keys")
    if not prose:
        unexplained = [line.text for line in figures if not app.manual.explain(line)]
        assert [text for text in unexplained if not text.startswith("Tip:")] == []


def test_the_opening_teaches_odds_held_ap_cover_and_moving(content, tmp_path):
    app = visit(content, Stop("ambush", [*"ff", *"zzzz", *" zz"]), tmp_path, MemoryPresenter(), tips=True)
    assert app.settings.seen[:3] == ("odds", "aiming", "held")
    assert {"cover", "moving"} <= {*app.settings.seen}


def test_every_tip_can_be_worded_and_names_the_players_own_key(content):
    view = View(runs.new_run(content, 1, None, "Siti"))
    keymap = Keymap({"attack": "q"})
    worded = {id: tips.wording(id, view, keymap, typed=False) for id in tips.texts()}
    assert "Press q to" in worded["odds"]
    assert not any("{" in text for text in worded.values())


def test_the_manual_follows_a_mod(tmp_path):
    (tmp_path / "m.toml").write_text('tuning.sten.ap.reload = 17\nweapon.slab.description = "Modded."')
    texts = " ".join(topic.text for topic in Manual(data.loader([tmp_path]).content()).topics)
    assert "reloading 17" in texts
    assert "Modded." in texts


def test_a_number_is_explained_by_key_and_by_pointing(show):
    game = scenario(stage("A....B", A=RIFLE))
    assert "Action points" in show(game, [at(show(game, []), "AP ", "move")])
    assert "never fudged" in show(game, ["f", "/", *["down"] * 3], WIDE) + show(game, ["f", "/", *["down"] * 3])


def test_the_mouse_walks_aims_and_fires(show):
    game = scenario(stage("A........B", A=RIFLE, B={"ai": "dummy", "name": "Zed", "glyph": "Ω"}))
    me = at(show(game, [], WIDE), "@")
    assert "2 of 10 AP" in show(game, [me._replace(act="move", x=me.x + 4)], WIDE)
    show(game, [me._replace(x=me.x + 4)], WIDE)
    assert game.world.where(1) == (2, 0)
    enemy = me._replace(x=me.x + 18)
    assert "Put down" in show(game, [enemy], WIDE)
    assert "You fire at Zed" in show(game, [enemy, enemy], WIDE)


def test_the_mouse_works_menus_hints_and_the_overworld(show):
    assert "Who were you" in show(None, [at(show(None, []), "New run")])
    game = begin_run(at="oasis")
    assert "Travel to" in show(game, [at(show(game, []), "travel")])
    start = game.journey.campaign.location.cell
    me = at(show(game, []), "@")
    show(game, [me._replace(x=me.x - 1)])
    assert game.journey.campaign.location.cell == (start[0] - 1, start[1])


def test_settings_and_keys_are_kept(show, tmp_path):
    show(None, ["=", "enter", "end", "enter", *"attack", "enter", "r"], settings=Settings())
    kept = settings.read(tmp_path / "settings.toml")
    assert (kept.theme, kept.keys) == ("colorblind", {"attack": "r", "reload": "f"})
    game = scenario(stage("A....B", A=RIFLE))
    assert "r attack" in show(game, [], settings=kept)
    assert "Put down" not in show(game, "f", settings=kept)
    assert "You fire" in show(game, "rr", settings=kept.model_copy(update={"tips": False}))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('theme = "dusc"', r"settings.toml:1: .*Did you mean 'dusk'"),
        ('[keys]\nattack = "r"', r"settings.toml:2: .*also the key for reload"),
        ("format = 2", "Upgrade"),
    ],
)
def test_bad_settings_are_explained(tmp_path, text, words):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        settings.read(tmp_path / "settings.toml")


@pytest.mark.parametrize("name", ["title", "field", "town", "road", "shop", "poker"])
def test_plain_ascii_is_ascii(content, tmp_path, name):
    presenter = MemoryPresenter()
    visit(content, STOPS[name], tmp_path, presenter, ascii=True)
    assert as_text(presenter.frame).isascii()


def luminance(color):
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294.6 for part in color]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", THEMES)
def test_text_stands_out_from_the_panel(theme):
    """By the contrast ratios of WCAG: 4.5, and 7 for high contrast."""
    THEME.use(theme)
    inks = (THEME.text, THEME.dim, THEME.accent, THEME.good, THEME.warning, THEME.danger, THEME.friend)
    assert min(map(luminance, inks)) / luminance(THEME.panel) >= (7 if theme == "contrast" else 4.5)


def test_with_no_colour_none_is_sent(content, tmp_path):
    presenter = MemoryPresenter()
    visit(content, STOPS["ambush"], tmp_path, presenter)
    sent = Painter(0).paint(presenter.frame).split("\x1b[")
    styles = {code.partition("m")[0] for code in sent if code[:1].isdigit() and "H" not in code[:7]}
    assert styles <= {"0", "7", "27", "22", "22;1", "22;2"}


def test_animation_changes_nothing_in_the_game(show, content, tmp_path):
    games = [runs.new_run(content, 3, "sniper", "Siti") for _ in range(2)]
    for game, animation in zip(games, (True, False), strict=True):
        show(game, " y" * 3 + "ff", settings=Settings(animation=animation, tips=False))
        SaveFolder(tmp_path).discard("Siti")
    assert savefile.digest(games[0]) == savefile.digest(games[1])
    assert games[0].world.clock.round > 2


def test_a_shot_past_a_friend_asks_first(show):
    game = scenario(stage("A..C.....B", A=RIFLE, C={"side": "blue"}))
    assert "may hit C" in show(game, "ff")
    assert not game.luck.ours.attacks
    show(game, "ffn")
    assert not game.luck.ours.attacks
    show(game, "ffy")
    assert game.luck.ours.attacks == 1


def test_a_grenade_at_your_own_feet_asks_first(show):
    game = scenario(stage("AB", A={"pack": {"tin_bomb": 1}}))
    assert "It would catch A" in show(game, ["t", "enter", "enter"])


def test_the_last_attack_is_repeated(show):
    game = scenario(stage("A........B", A=RIFLE, B={"ai": "dummy", "hp": {"torso": 900}}))
    show(game, "ffp")
    assert game.luck.ours.attacks == 2


def test_a_run_stops_at_a_wall_and_at_a_side_passage(show):
    game = scenario(stage("#########\nA........\n####.####\n#########\nB########", {"aware": False}, B={"ai": "dummy"}))
    show(game, "-l")
    assert game.world.where(1) == (4, 1)
    show(game, ["shift right"])
    assert game.world.where(1) == (8, 1)


def test_looting_takes_the_rounds_and_leaves_the_gun(show):
    game = begin_run(YARD + person("ann", (2, 1), 'weapon = "slab"\nmagazines = 1\npack = { flare = 1 }'), "yard")
    ann = who(game, "ann")
    [gun, spare, _] = game.world.get(ann, Kit).items
    load = spare.id
    rounds = len(gun.rounds) + spare.count
    before = View(game).story.carried("flare")
    dying.die(game.world, ann)
    show(game, " L")
    view = View(game)
    assert (view.story.carried(load), view.story.carried("flare")) == (rounds, before + 1)
    assert [(thing.item.id, thing.item.rounds) for thing in view.things_in_reach()] == [("slab", [])]


def test_resting_until_healed(show):
    game = begin_run()
    assert "Nobody has a wound" in show(game, "H")
    body = game.world.get(game.journey.hero, Body)
    body.set_hp([hp // 5 for hp in body.most])
    show(game, "HH")
    assert body.hp == body.most
    assert game.journey.campaign.day > 1


def test_gear_is_compared_with_what_is_in_hand(content, tmp_path):
    lines = [line.text for line in visit(content, STOPS["shop"], tmp_path, MemoryPresenter()).markup.lines()]
    assert "Against your boar rifle:" in lines
    assert any(line.endswith("against PL 5 DL 4") for line in lines)


def test_commands_can_be_searched(show):
    game = scenario(stage("A....B", A=RIFLE))
    assert "Prone" in show(game, [*":lie", "enter"])


def test_a_seed_can_be_typed_and_there_is_a_daily_one(show):
    assert "seed 4711" in show(None, [*"r4711", "enter", "enter"])
    assert "whole number" in show(None, [*"rx", "enter"])
    days = {datetime.now(UTC).date()}
    shown = show(None, ["t", "enter"])
    assert any(f"seed {day:%Y%m%d}" in shown for day in {*days, datetime.now(UTC).date()})
