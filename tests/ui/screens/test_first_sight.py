"""What a new player needs of the smallest screen in a fight: nothing cut off, hidden or misleading."""

import re

import pytest

from tests.support import RIFLE, scenario, stage
from tests.ui.screens.test_planner import LEGEND, Table
from wildlands.arena.stage import Stage
from wildlands.combat.melee import holds
from wildlands.combat.wounds import bleeding, pinning
from wildlands.content.effects.statuses import Status
from wildlands.game.log.lines import Line
from wildlands.game.view.field import View
from wildlands.sim import events
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.components import (
    ActionPoints,
    Awareness,
    Contact,
    Fuse,
    Identity,
    Morale,
    Position,
    UnderFire,
    WindUp,
)
from wildlands.sim.rows import percent
from wildlands.sim.systems import dying
from wildlands.ui import confirmations, tips
from wildlands.ui.map import marks
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.front.missions import list_missions

BANDIT = RIFLE | {"name": "bandit", "glyph": "b"}
YING = RIFLE | {"side": "blue", "name": "Ying", "proper": True}


@pytest.fixture
def table_for(tmp_path):
    def make(drawing, extra=None, **actors):
        return Table(scenario(stage(drawing, extra, **{"A": RIFLE, "B": BANDIT} | actors)), tmp_path)

    return make


def drop_a_bomb(table, point):
    table.game.world.spawn([Position(point), Identity("tin bomb", "!"), Fuse("tin_bomb", 2, 1)])
    witness(table, events.Threw(2, "tin bomb", point, True))


def witness(table, *happened):
    table.game.recap.begin_others()
    table.session._show(table.game.witness(list(happened)))


def map_of(table):
    return "\n".join(row[:54] for row in table.text.splitlines()[1:-1])


def test_the_planner_shows_the_risk_to_a_friend_and_asks_once_before_the_walk(table_for):
    table = table_for("A...C....B", C=YING)
    table.press("v", "right")
    assert "may hit Ying" in table.text
    table.press("f")
    assert "It may hit Ying" in table.text
    assert table.game.world.where(1) == (0, 0)
    table.press("y")
    assert table.game.world.where(1) == (1, 0)
    assert any("fires at" in line.text for line in table.game.log)


def test_no_good_tile_is_reached_by_moving_a_friend(table_for):
    view = table_for("A.........\n..C=......\n.........B", LEGEND, C=YING).session.view
    assert view.positions.good
    assert [position for position in view.positions.good if view.tactics.route(position.point).swaps] == []


def test_changing_places_asks_before_it_leaves_a_friend_under_a_blow(table_for):
    table = table_for("AC.......B", C=YING)
    assert confirmations.warning_for(table.session.view, Step((1, 0))) is None
    table.game.world.attach(2, WindUp("half_brick", (9, 0), (0, 0), [(0, 0)]))
    view = View(table.game)
    for warning in confirmations.warning_for(view, Step((1, 0))), confirmations.hazard_warning(view, [(1, 0), (2, 0)]):
        assert warning.startswith("That changes places with Ying, and leaves them under")


def test_a_walk_does_not_stop_for_an_enemy_whom_a_friend_already_sees(table_for):
    table = table_for("A....\n###..\n###..\n###..\nB...C", C=YING)
    world = table.game.world
    assert not world.get(1, Awareness).contacts[2].seen
    assert table.session.view.enemies
    path = [(1, 0), (2, 0), (3, 1), (3, 2), (3, 3), (3, 4), (2, 4)]
    walk(table.session, path)
    assert world.get(1, Awareness).contacts[2].seen
    assert world.where(1) == path[-1]


def test_a_bad_trade_in_the_open_is_called_risky_and_comes_after_the_safest_tile(table_for):
    marksman = BANDIT | {"stats": {"rifles": 10}}
    table = table_for(
        "...........\n.#.........\n.#A.......B\n.#.........", A=RIFLE | {"stats": {"rifles": 2}}, B=marksman
    )
    first, *rest = table.session.view.positions.good
    assert (first.purpose, first.danger) == ("hide", 0)
    assert {position.purpose for position in rest} == {"gamble"}
    table.press("V", "tab")
    assert "A risky attack" in table.text


def test_the_way_never_says_unseen_of_someone_who_is_seen(table_for):
    table = table_for("A.......B")
    table.game.world.get(2, ActionPoints).points = 10
    table.press("v", "right", "right")
    assert re.search(r"AP +shot +hit", table.text)


def test_slight_doubts_do_not_fill_the_planner(table_for):
    drawing = "A......" + "#" * 30 + "BDE"
    table = table_for(drawing, D=BANDIT, E=BANDIT)
    world = table.game.world
    for enemy in (2, 3, 4):
        world.get(1, Awareness).contacts[enemy] = Contact(world.where(enemy), world.clock.round, seen=False, exact=True)
    witness(table)
    table.press("v", *["right"] * 5)
    assert "Little risk on the way." in table.text
    assert table.text.count("~1%") + table.text.count("~3%") == 1


def test_a_long_log_never_covers_a_bomb(table_for):
    rows = ["." * 12] * 40
    rows[20] = ".A........B."
    table = table_for("\n".join(rows))
    table.session.news_from = table.game.told
    assert table.text
    for point in (3, 14), (3, 26):
        drop_a_bomb(table, point)
    for number in range(12):
        table.game.note(Line(f"Line {number}."))
    assert map_of(table).count(marks.FUSE.glyph) == 2
    assert "Line 11." in table.text


def test_a_tip_takes_no_row_from_the_log(table_for):
    table = table_for("A.......B")
    for number in range(3):
        table.game.note(Line(f"Line {number}."))
    table.session.news_from = table.game.told
    table.app.change("tips", True)
    for keys in [], ["f"]:
        table.press(*keys)
        assert "Tip:" in table.text
        assert "Line 0." in table.text


def test_ranged_in_is_shown_only_against_a_gun_and_no_status_is_named_like_it(table_for, content):
    for enemy, is_shown in (BANDIT, True), ({"weapon": "knife"}, False):
        table = table_for("AC.......B", B=enemy, C=YING)
        for member in (1, 3):
            table.game.world.attach(member, UnderFire(table.game.world.where(member), rounds=1))
        witness(table)
        assert table.text.lower().count("ranged in") == is_shown
    assert [status.id for status in content[Status].values() if status.name.startswith("Ranged")] == []


def test_talk_opens_on_whoever_has_broken_and_lists_surrender(table_for):
    stubborn = BANDIT | {"stats": {"willpower": 10}}
    table = table_for("A.B..D", A=RIFLE | {"stats": {"coercion": 1}}, B=stubborn, D=stubborn)
    table.game.world.get(3, Morale).broken = True
    witness(table)
    table.press("T")
    assert "Talk to bandit C" in table.text
    assert "Demand surrender" in table.text


def test_the_roster_and_the_list_cut_no_word(table_for):
    names = {"C": "Ying", "D": "Rahim", "E": "Young Hock", "F": "Nirmala"}
    squad = {letter: YING | {"name": name} for letter, name in names.items()}
    table = table_for("ACDEF.....B", B=BANDIT | {"name": "turncoat escort"}, **squad)
    world = table.game.world
    for member in (3, 4, 5, 6):
        pinning.pin(world, member, 3)
        bleeding.cut(world, member, 1)
    witness(table)
    panel = "\n".join(row[54:] for row in table.text.splitlines()[:-1])
    roster_and_list = panel[panel.index("Squad") :]
    assert "…" not in roster_and_list
    assert set(re.findall(r"\b(?:pi|bl)\w+", roster_and_list)) == {"pinned", "bleeding"}
    assert re.search(r"B +escort", roster_and_list)


def test_the_roster_says_who_is_held(table_for):
    table = table_for("A.CB", C=YING)
    holds.change(table.game.world, 2, 3, "clinch")
    witness(table)
    assert re.search(r"Ying.*\n.* held", table.text)


def test_the_title_keeps_whose_turn_it_is_and_explains_a_digit_that_is_on_the_map(table_for):
    sentry = BANDIT | {"starts": "unaware", "facing": "east"}
    table = table_for("..A..\n" + ".....\n" * 5 + "..B..", A={"starts": "unaware"}, B=sentry)
    worst = max(risk.noticed for risk in table.session.view.tactics.next_steps.values())
    title = table.text.splitlines()[0]
    assert "Your turn" in title
    digit = re.search(rf"(\d) = {percent(worst)} seen", title)[1]
    assert digit in "".join(map_of(table).splitlines()[:16])


def test_the_replay_draws_bodies_bombs_and_marks_as_the_map_does(table_for):
    table = table_for("A..........\n.....D....B", D=BANDIT)
    dying.die(table.game.world, 3)
    table.game.witness(table.game.world.drain())
    drop_a_bomb(table, (3, 0))
    witness(table, events.WoundUp(2, "half_brick", ((1, 1),)))
    table.press("Y", "right")
    for mark in marks.BODY, marks.FUSE, marks.STRUCK_NEXT:
        assert mark.glyph in map_of(table)
    assert not marks.STRUCK_NEXT.glyph.isalpha()


def test_the_replay_does_not_show_a_body_before_it_was_one(table_for):
    table = table_for("A..........\n.....D....B", D=BANDIT)
    witness(table, events.Watched(2))
    dying.die(table.game.world, 3)
    witness(table, *table.game.world.drain())
    table.press("Y")
    assert marks.BODY.glyph not in map_of(table)


def test_the_key_that_ends_the_turn_stays_in_the_footer_in_close_combat(table_for):
    table = table_for("AB")
    table.session.last_attack = table.session.view.attacks(2)[0]
    assert "Space end turn" in table.text.splitlines()[-1]


def test_a_key_that_is_dropped_or_only_skips_says_so(table_for):
    table = table_for("A.......B")
    table.game.submit(EndTurn())
    table.press("f")
    assert "only skipped" in table.text
    table.app.presenter.drop_queued_input = lambda: True
    table.app.startle()
    table.app.run()
    assert "typed ahead were ignored" in "".join(map(chr, table.app.presenter.frame.ch[-1]))


def test_looking_begins_at_a_burning_fuse(table_for):
    table = table_for("A.......B")
    drop_a_bomb(table, (2, 0))
    table.press("x")
    assert table.app.screens[-1].cursor == (2, 0)


def test_the_orders_say_where_standing_orders_are(table_for):
    table = table_for("AC#..B", C=YING)
    table.press("O")
    assert "standing order" in table.text
    table.press("down")
    assert "Enter gives a standing order" in table.text


def test_the_order_of_turns_is_explained_in_a_squads_first_turn(table_for):
    view = table_for("AC#..B", C=YING).session.view
    assert tips.due(view, ()) == "order"
    assert "║" in tips.texts()["order"]


def test_the_list_of_missions_gives_each_squads_size(table_for):
    for mission in list_missions(table_for("A.B").app):
        if mission.path.parent.name == "missions" and mission.id[:3] in ("m01", "m05", "m07", "m09", "m15"):
            game = Stage.open(str(mission.path)).game(seed=1)
            assert mission.squad == len(View(game).squad.roster), mission.id


def test_the_planner_shortens_a_name_by_whole_words(table_for):
    table = table_for("A.......B", B=BANDIT | {"name": "mutineer gunner"})
    table.press("v", "right")
    assert re.search(r" gunner B +open", table.text)


def test_an_attack_is_risky_if_the_way_there_is_worse_than_the_shot(table_for):
    table = table_for(
        "A...............\n...=............\n..............B.",
        LEGEND,
        A=RIFLE | {"stats": {"rifles": 3}},
        B=BANDIT | {"stats": {"rifles": 10}},
    )
    watcher = table.game.world.get(2, ActionPoints)
    watcher.points, watcher.watch = 10, (-1, 0)
    view = View(table.game)
    [in_cover, *_] = [position for position in view.positions.good if position.shelter and position.shots]
    assert view.tactics.route(in_cover.point).legs[-1].risk.hit > in_cover.shots[0].chance
    assert in_cover.purpose != "attack"


def test_a_turn_too_long_for_the_log_loses_its_lesser_lines_before_a_hit(table_for):
    table = table_for("A.......B")
    table.session.news_from = table.game.told
    table.game.note(Line("An early hit.", "bad"))
    for number in range(15):
        table.game.note(Line(f"Miss {number}.", minor=True))
    assert "An early hit." in table.text
    assert "Miss 14." in table.text
    assert "shows all that has happened" in table.text
