"""What each screen shows, and what its keys do."""

import pytest

from tests.story import YARD, begin_run, person, speak, who
from tests.support import RIFLE, begin, scenario, stage
from wildlands.arena import convert_scenario
from wildlands.game import runs
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.sim.commands import Shoot, Strike
from wildlands.sim.components import ActionPoints, Kit
from wildlands.sim.rows import percent
from wildlands.sim.systems import dying
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.play import PlayScreen


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_targeting_shows_the_exact_chances_and_every_term(show, size):
    target = {"stance": "crouched", "armor": "plate", "stats": {"maneuvering": 4}}
    game = scenario(stage("A...........=B", A=RIFLE | {"stats": {"rifles": 7}, "familiarity": 1}, B=target))
    seen = View(game).preview(Shoot(2, "head", aim=1))
    text = show(game, ["f", "down"], size)
    for label, chance in (("Hit", seen.hit), ("Penetrate", seen.penetrate), ("Put down", seen.put_down)):
        assert any(label in row and row.endswith(percent(chance)) for row in text.split("\n"))
    for label, amount in (seen.pool_terms | seen.need_terms).items():
        assert any(label in row and row.endswith(f"{amount:+}") for row in text.split("\n"))
    assert all(note.label in text for note in seen.notes)


@pytest.mark.parametrize(
    ("place", "keys", "words"),
    [
        (None, "", ["@", "Torso", "Edge", "Boar rifle", "Crouched", "Day 1", "hostile", "? help"]),
        (None, "x", ["rick burner", "Tab next"]),
        (None, "i", ["boar rifle", "in hand", "Range"]),
        (None, "c", ["Small Arms", "Rifles", "Awareness"]),
        (None, "m", ["Blacksoot"]),
        (None, "?", ["Reload", "Save and quit", "search the manual"]),
        ("oasis", "", ["@", "Bleen", "> enter"]),
        ("oasis", "t", ["Severim", "Chance of trouble"]),
    ],
)
def test_each_screen_is_whole_at_80x24(show, content, place, keys, words):
    text = show(runs.new_run(content, 1, "sniper", "Siti", place), keys)
    assert [word for word in words if word not in text] == []


def test_arrows_and_menus_suffice_to_start_and_to_shoot(show):
    begin_a_run = ["enter", "down", "enter", "enter"]
    leave_the_opening_talk = ["up", "enter"]
    assert "You fire at" in show(None, [*begin_a_run, *leave_the_opening_talk, "enter", "enter", "enter"])


def test_backing_out_changes_neither_state_nor_dice(show, content):
    game = runs.new_run(content, 1, "sniper", "Siti")
    before = savefile.digest(game)
    show(
        game, ["f", "tab", "a", "down", "esc", "x", "l", "c", "esc", "esc", "i", "enter", "esc", "esc", "enter", "esc"]
    )
    assert savefile.digest(game) == before


@pytest.mark.parametrize("keys", ["", "f", "x", "vllllllll", "o", "ooo"])
def test_the_screen_is_the_same_with_and_without_an_undetected_enemy(show, keys):
    lurker = {"stance": "prone", "stats": {"stealth": 10}, "mastery": {"fieldcraft": 3}, "ai": "dummy", "side": "green"}
    lane = "A.....B" + "." * 13
    texts = []
    for end_of_lane, others in (('""', {}), ('"C', {"C": lurker})):
        staged = stage(lane + end_of_lane, {"aware": False, "name": "Lane"}, A=RIFLE, **others)
        game = scenario(staged)
        game.world.chart[0, -1] = game.world.chart[0, -2]
        game.world.terrain = game.world.terrain.changed({(21, 0): "brush"})
        texts.append(show(game, keys, (120, 40)))
    assert game.world.terrain.sight.sees((0, 0), (21, 0))
    assert texts[0] == texts[1]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_planning_a_move_shows_each_steps_risks_and_enter_walks_it(show, size):
    game = scenario(stage("A.......\n" + "........\n" * 8 + "...B....", B=RIFLE | {"stats": {"reaction": 2}}))
    game.world.get(2, ActionPoints).points = 5
    rows = [row[-26:].split() for row in show(game, "vlll", size).split("\n")]
    legs = View(game).tactics.route((3, 0)).legs
    shown_last = None
    for leg in legs:
        shown = [percent(leg.risk.fired_on), percent(leg.risk.hit)]  # The enemy sees them already.
        assert ([str(leg.spent), *shown] in rows) == (shown != shown_last or leg is legs[-1])
        assert leg.risk.hit > 0
        shown_last = shown
    game.world.get(2, ActionPoints).points = 0
    show(game, [*"vlll", "enter"])
    assert game.world.where(1) == (3, 0)


def test_a_walk_stops_at_a_new_threat_and_says_why(show):
    game = scenario(stage("A.......\n####.###\n####.###\n####B###", {"aware": False}, B={"ai": "dummy"}))
    assert "You stop: someone has been seen" in show(game, [*"vlllllll", "enter"])
    assert game.world.where(1)[0] <= 4


def test_a_key_skips_the_enemys_turn_and_does_nothing_else(content, tmp_path):
    game = scenario(stage("A" + "." * 22 + "B"))
    screen = PlayScreen(App(content, SaveFolder(tmp_path), MemoryPresenter()), game)
    screen.press(" ")
    assert screen.delay()
    assert not game.waiting
    screen.press("l")
    assert game.waiting
    assert screen.delay() is None
    assert game.world.where(1) == (0, 0)


def test_the_missions_are_on_the_title_screen(show):
    assert "Your turn" in show(None, ["m", "enter", "esc"], (120, 40))


def test_a_threat_beyond_the_screen_is_marked_at_its_edge(show):
    assert "▽" in show(scenario(stage("\n".join(["A", *"." * 22, "B"]))), "")


def test_a_watch_that_cannot_be_paid_for_is_refused_before_it_is_aimed(show):
    game = scenario(stage("A.........#B", A=RIFLE))
    game.world.get(1, ActionPoints).points = 1
    screen = show(game, "W")
    assert "AP to watch" in screen
    assert "Watch an arc" not in screen


def test_death_ends_the_run_and_its_save(show, content, tmp_path):
    game = runs.new_run(content, 1, "sniper", "Siti")
    game.world.move(game.journey.hero, (33, 13))
    game.world.get(game.journey.hero, Kit).items.clear()
    game.journey.campaign.party.spared_by.append("bandits")  # They show mercy only once.
    SaveFolder(tmp_path).write(game)
    assert "YOU ARE DEAD" in show(game, " y" * 100)  # A turn that ends on a marked tile is asked about.
    assert SaveFolder(tmp_path).names() == []


def test_a_save_that_fails_is_told_and_play_goes_on(show, content, tmp_path):
    (tmp_path / ".Siti.save.unfinished").mkdir()
    text = show(runs.new_run(content, 1, None, "Siti", "bleen"), "z", (120, 40))
    assert "Could not save" in text
    assert "Crouched" in text


def test_one_key_lists_every_move_with_its_cost_and_exact_odds(show):
    game = scenario(stage("AB", A={"stats": {"striking": 6}}, B={"stats": {"counter": 4}}))
    view = View(game)
    rows = show(game, ["F"], (120, 40)).split("\n")
    attacks = [
        move for move in view.moves(2) if not view.quote(move.command).refusal and hasattr(move.command, "target")
    ]
    assert len(attacks) >= 9
    for move in attacks:
        note = f"{view.quote(move.command).price.points} AP {percent(view.preview(move.command).hit):>4}"
        assert any(f" {move.name}  " in row and note in row for row in rows), move.name


def test_bumping_makes_the_plain_blow_whose_odds_the_line_of_keys_shows(show):
    game = scenario(stage("AB", A={"template": "melee_master"}, B={"ai": "dummy", "hp": {"torso": 900}}))
    view = View(game)
    assert view.best_blow(2) != Strike(2)
    assert f"jab {percent(view.chance(Strike(2)))}" in show(game, []).split("\n")[-1]
    assert "► jab" in show(game, ["F"])
    points = view.points
    show(game, ["l"])
    assert View(game).points == points - 2


def test_a_hold_must_be_chosen_from_the_menu_which_opens_at_the_plain_blow(show):
    staged = stage("AB", {"aware": False}, A={"stats": {"grappling": 8}}, B={"starts": "asleep"})
    assert "sleeper hold" in show(scenario(staged), ["F"])
    assert "jab" in show(scenario(staged), ["F", "enter"])
    assert "B's throat" not in show(scenario(staged), ["F", "enter"])
    assert "B's throat" not in show(scenario(staged), ["l"])


def test_a_long_briefing_is_whole_on_the_smallest_screen(show):
    text = " ".join(f"word{n}" for n in range(60))
    shown = show(Game.stage(begin(stage("A....B"), played=True), 30, text), [])
    assert "word0 " in shown
    assert "word59" in shown


def test_space_from_habit_does_not_waste_the_next_turn(show):
    game = scenario(stage("A..........\n" + "." * 11 + "\n" + "#" * 11 + "\nB..........", B={"ai": "dummy"}))
    assert "[Space] again" in show(game, [*"l" * 10, " "])
    assert game.world.clock.round == 2


def test_g_walks_up_to_a_gate_that_is_set_in_a_wall(show):
    gate = (
        '[fixture.zinc]\nextends = "forchan_pen_gate"\nname = "zinc gate"\n[cast.zinc]\nwho = "zinc"\nplace = "yard"\n'
    )
    game = begin_run(YARD + gate + "at = [7, 3]", "yard")
    assert "Pick the lock" in show(game, ["G", "enter"])
    assert View(game).here[0] == 6


def test_a_death_is_remembered_in_the_hall_of_the_fallen(content, show):
    game = runs.new_run(content, 1, "sniper", "Siti")
    game.journey.campaign.party.spared_by.append("bandits")
    for entity in (game.journey.hero, *game.world.friends_of(game.journey.hero)):
        dying.fall(game.world, entity)
    assert "Best at" in show(game, [" ", "r"])
    assert "Siti, level 1 sniper. Killed by" in show(None, ["f"])
    assert "Rifles 7" in show(None, ["f", "enter"])


def test_exploring_stops_at_an_enemy_and_says_when_there_is_no_more_to_see(show, content):
    game = runs.new_run(content, 1, "sniper", "Siti")
    assert "Not with an enemy in view" in show(game, "X")
    game = begin_run(at="jungle")
    for enemy in game.world.enemies_of(game.journey.hero):
        dying.die(game.world, enemy)
    assert "You have seen all" in show(game, ["X", "esc"] * 30 + ["X"])


def test_exploring_offers_each_body_once(show):
    game = begin_run(YARD + person("ann", (5, 1), 'weapon = "parang"'), "yard")
    dying.die(game.world, who(game, "ann"))
    assert "parang" in show(game, " X")
    assert View(game).here[0] == 4
    assert "Within reach" not in show(game, ["X", "esc", "X"])


def test_a_line_that_repeats_is_shown_once_with_its_count(show):
    game = scenario(stage("A....B"))
    for _ in range(3):
        game.note(Line("It drips."))
    assert show(game, []).count("It drips.") == show(game, []).count("It drips. (x3)") == 1


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_days_left_and_the_ways_to_win_are_a_key_away(show, size):
    game = begin_run(at="oasis", quests=["grease"])
    assert "Army marches" in show(game, [], size)
    assert all(words in show(game, "J", size) for words in ("25 days", "The Accord", "The Door", "The Haunting"))
    assert "raid its baggage" in show(game, "Jw", size)
    assert "lorries" not in show(game, "Jw", (120, 60))
    game.journey.campaign.war.taken.append("wrench")
    assert "lorries" in show(game, "Jw", (120, 60))


def test_a_won_run_is_followed_by_its_epilogue(show):
    game = begin_run(at="oasis")
    game.journey.campaign.ending = "door"
    assert "THE DOOR" in show(game, [])
    assert "Afterwards" in show(game, ["enter", "enter"])


def test_taking_all_leaves_the_arms_that_would_slow_you(show):
    game = begin_run(YARD + person("ann", (2, 1), "pack = { parang = 40, bandage = 7 }"), "yard")
    dying.die(game.world, who(game, "ann"))
    assert "You leave what would slow you" in show(game, " gg")
    view = View(game)
    carried, most = view.status(view.me).burden
    assert most - 1 < carried <= most
    assert {thing.item.id for thing in view.things_in_reach()} == {"parang"}


def test_a_rest_that_would_lose_the_day_asks_first(show):
    game = begin_run()
    assert "Rest until dawn" in show(game, "R")
    assert game.journey.campaign.day == 1
    show(game, "RR")
    assert game.journey.campaign.day == 2


@pytest.mark.parametrize(("turns", "words"), list(enumerate(["▄▀██▀▄", "▄▀██▀▄", "Shield", "Health", "Shock", "Wind"])))
def test_a_skirmish_can_be_set_up_under_each_ruleset(show, turns, words):
    choose_rules = ["right" for _ in range(turns)]
    choose_map = ["down", "enter", "down", "enter"]
    choose_squad = ["down", "left"]
    assert words in show(None, ["s", *choose_rules, *choose_map, *choose_squad, "f", "esc"])


@pytest.mark.parametrize("rules", ["sten-classic", "delta", "fringe", "hotcold", "twod6"])
def test_each_rulesets_preview_is_whole_at_80x24(show, rules):
    game = scenario(
        convert_scenario.to_ruleset(
            stage("A.........=B", A=RIFLE | {"stats": {"rifles": 6}}, B={"armor": "plate"}), rules
        )
    )
    seen = View(game).preview(Shoot(2))
    text = show(game, "f")
    assert percent(seen.hit) in text
    labels = (*seen.pool_terms, *seen.need_terms, *(note.label.strip() for note in seen.notes))
    assert [label for label in labels if label not in text] == []


def test_a_hand_of_poker_dice(show):
    game = begin_run()
    speak(game, "bleen_innkeeper", "Poker dice")
    assert "never told a lie" in show(game, [])
    assert "you win" in show(game, "1")
    assert "against" in show(game, "1")
    assert "dice cup" in show(game, ["esc"])


def test_the_title_offers_the_save_before_a_spoiled_one(show, content, tmp_path):
    show(runs.new_run(content, 1, None, "Siti", "bleen"), "z")
    (tmp_path / "Siti.save").write_bytes(b"junk")
    assert "damaged" in show(None, "c")
    assert "saved as Siti 2" in show(None, ["c", "enter", "z"], (120, 40))
    assert (tmp_path / "Siti.save").read_bytes() == b"junk"
