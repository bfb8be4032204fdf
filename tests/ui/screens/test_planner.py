"""Moving to cover and firing: how many keys it takes, and that the odds shown are the odds rolled."""

import pytest

from tests.support import RIFLE, scenario, stage
from wildlands.arena import origins
from wildlands.content.kinds.generated.generator import Generator
from wildlands.core.grid.ways import direction_of
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import Shoot, Step
from wildlands.sim.components import Actor, Awareness, Kit
from wildlands.sim.snapshot import take_snapshot
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter, Pointer
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text.commands import obey

MOST_KEYS = 5
YARD = """
A...............
...=............
..............B.
"""
COVER = (2, 1)
LEGEND = {"legend": {"=": "sandbag_wall"}}


class Table:
    """A game on the screen, with a count of the keys and the clicks that it has been given."""

    def __init__(self, game, folder):
        self.game = game
        self.keys = self.clicks = 0
        self.app = App(game.world.content, SaveFolder(folder), MemoryPresenter((), (80, 24)))
        self.app.change("animation", False)
        self.app.open(PlayScreen(self.app, game))
        self.session = self.app.screens[0].session

    @property
    def text(self):
        return as_text(self.app.frame())

    def press(self, *keys):
        for key in keys:
            self.app.frame()
            self.app.press(key)
            self.keys += 1

    def point(self, act, tile):
        self.app.frame()
        x, y = self.session.camera.place(tile)
        self.app.screens[-1].point(Pointer(act, x, y + 1))

    def click(self, tile):
        self.point("move", tile)
        self.point("press", tile)
        self.clicks += 1


@pytest.fixture
def yard(tmp_path):
    return Table(scenario(stage(YARD, LEGEND, A=RIFLE, B=RIFLE)), tmp_path)


def test_two_keys_move_to_cover_and_fire(yard):
    yard.press("V")
    assert "Good cover" in yard.text
    yard.press("f")
    assert yard.game.world.where(1) == COVER
    assert yard.game.luck.ours.attacks == 1


def test_two_clicks_move_to_cover_and_fire(yard):
    yard.click(COVER)
    yard.click(yard.game.world.where(2))
    assert yard.game.world.where(1) == COVER
    assert yard.game.luck.ours.attacks == 1


def test_a_click_fires_nothing_whose_odds_were_not_on_show(yard):
    yard.point("press", yard.game.world.where(2))
    assert yard.game.luck.ours.attacks == 0
    assert "f fire" in yard.text


def test_text_mode_has_words_for_it(yard):
    for words in ("advance", "good tile", "back", "advance", "fire"):
        yard.app.frame()
        obey(yard.app, words)
    assert yard.game.world.where(1) == COVER
    assert yard.game.luck.ours.attacks == 1


def test_the_shot_is_held_if_its_odds_have_fallen_on_the_way(yard, monkeypatch):
    def duck(rules, world, actor):
        world.get(2, Actor).stance = "prone"

    monkeypatch.setattr(type(yard.game.world.rules), "after_step", duck)
    yard.press("V", "f")
    assert yard.game.luck.ours.attacks == 0
    assert "the odds have changed" in yard.text


def test_with_no_shot_to_be_had_it_offers_cover_further_on():
    game = scenario(stage(YARD, LEGEND, A={"weapon": "knife"}, B=RIFLE))
    best = View(game).positions.good[0]
    assert (best.purpose, best.point) == ("approach", COVER)


def test_an_enemy_who_is_not_known_changes_no_advice():
    def advice(drawing):
        game = scenario(stage(drawing, LEGEND, A=RIFLE, B=RIFLE, C=RIFLE))
        del game.world.get(1, Awareness).contacts[3]
        return View(game).positions.good

    assert advice(YARD + "####.###########\n#C...###########") == advice(YARD + "####.###########\n#....#########C#")


def test_the_odds_from_a_tile_allow_for_the_bipod_that_a_step_folds(content):
    game = scenario(
        stage(
            YARD, LEGEND | {"weapon": {"mg": {"extends": "rifle", "stat": "machine_guns"}}}, A=RIFLE | {"weapon": "mg"}
        )
    )
    kits.wielded(game.world.get(1, Kit)).set_up = True
    promised = View(game).positions.chance_from((1, 0), 2)
    game.submit(Step((1, 0)))
    assert promised == View(game).chance(Shoot(2))


@pytest.mark.parametrize(("other", "opens_at"), [(4, 3), (16, 2)])
def test_f_keeps_the_last_target_unless_another_is_far_easier(tmp_path, other, opens_at):
    rows = ["A" + "." * 16 + "=B", "." * 19, "." * other + ("C" if other < 10 else ".=C")]
    table = Table(scenario(stage("\n".join(row.ljust(19, ".") for row in rows), LEGEND, A=RIFLE)), tmp_path)
    table.session.last_attack = Shoot(2)
    table.press("f")
    assert table.app.screens[-1].attack.target == opens_at


def test_the_legend_of_the_digits_is_whole_at_80_columns(tmp_path):
    friend = {"side": "blue"}
    table = Table(
        scenario(stage(YARD + "C" + "." * 15, LEGEND, A={"name": "Abdul Rahman bin Ali"}, C=friend)), tmp_path
    )
    table.press("o", "o", "o")
    assert "Digits: chance to be seen. 3 means 30%" in table.text


def turns_with_an_enemy_in_view(name, seed, commands):
    """Lets the AI play, and stops at the start of each of the player's turns on which an enemy is in view."""
    origin = FightOrigin(seed, name)
    game = origins.begin(origin, origins.stage_of(origin, ()))
    last_turn = None
    for _ in range(commands):
        game.settle()
        if game.outcome:
            return
        view = View(game)
        if view.enemies and view.turn != last_turn:
            last_turn = view.turn
            yield game
        else:
            game.submit(game.advice())


def move_to_cover_and_fire(table):
    """Does so by the planner, if it offers a covered tile other than this one. Returns whether a shot was fired."""
    view = table.session.view
    covered = [each.point for each in view.positions.good if each.spent and each.shots and each.shelter]
    if not covered:
        return False
    table.press("V")
    while table.app.screens[-1].cursor != covered[0]:
        table.press("tab")
    # With no sure shot, the promise is of one at an enemy whom so far only a friend sees.
    promised = max(view.positions.shots_from(covered[0]), key=lambda shot: shot.is_sure)
    before = table.game.luck.ours.expected
    table.press("f")
    assert table.keys <= MOST_KEYS
    if table.session.last_attack is None:
        # Only something new may stop it, and then the player is told.
        assert table.session.notice or len(table.app.screens) > 1
        return False
    assert table.game.world.where(view.me) == covered[0]
    assert table.game.luck.ours.expected - before >= promised.chance - 1e-6
    return True


def shots_from_cover(generator, seed, folder):
    games = turns_with_an_enemy_in_view(origins.generated_field(generator, seed), seed, 150)
    return (move_to_cover_and_fire(Table(game, folder)) for game in games)


@pytest.mark.parametrize("generator", ["shophouse_street", "jammed_highway"])
def test_five_keys_are_enough_on_generated_places(generator, tmp_path):
    assert any(shots_from_cover(generator, 1, tmp_path))


@pytest.mark.soak
def test_five_keys_are_enough_on_every_kind_of_generated_place(content, tmp_path):
    fired = [shot for generator in content[Generator] for shot in shots_from_cover(generator, 2, tmp_path)]
    assert sum(fired) > len(content[Generator])


@pytest.mark.parametrize("name", ["squad_4v4", "twod6_square", "fringe_patrol", "delta_depot"])
def test_the_odds_from_a_good_tile_are_those_of_the_shot_from_it(name):
    checked = 0
    for game in turns_with_an_enemy_in_view(name, 1, 120):
        view = View(game)
        before = take_snapshot(game.world)
        assert view.positions.good
        assert take_snapshot(game.world) == before
        for position in [each for each in view.positions.good if each.spent and each.shots][:1]:
            for leg in view.tactics.route(position.point).legs:
                if game.waiting and View(game).turn == view.turn:
                    game.submit(Step(direction_of(View(game).here, leg.point)))
            if View(game).here == position.point and View(game).status(view.me).health == view.status(view.me).health:
                shot = position.shots[0]
                assert View(game).chance(shot.attack) == pytest.approx(shot.chance)
                checked += 1
        if checked > 1:
            break
    assert checked
