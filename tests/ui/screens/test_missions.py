"""The list of missions, hints, warnings and medals."""

import pytest

from tests.support import stage
from wildlands.arena import origins
from wildlands.arena.stage import Stage
from wildlands.game.saves import mission_records
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.systems import dying
from wildlands.ui.settings import Settings

WALK = """
name = "A walk"
description = "Get out."
hints = ["Look east.", "Walk east."]
par = 1
unseen = true
aware = false
map = "A>#B#e"
legend = { e = "ground" }
objective = [{ kind = "escape", at = ">" }]
actor = { A = { side = "blue" }, B = { side = "red" } }
event = [{ name = "Hounds", when = { round = 3 }, warn = 2, do = [{ wave = "B", at = "e" }] }]
"""


@pytest.fixture
def text_mode(cli, tmp_path, monkeypatch):
    """Types lines into a game that has the mission above."""
    mod = tmp_path / "mod"
    (mod / "scenarios").mkdir(parents=True)
    (mod / "scenarios/walk.toml").write_text(WALK)

    def play(lines, *flags):
        (tmp_path / "typed").write_text("\n".join(lines) + "\n")
        with (tmp_path / "typed").open() as typed:
            monkeypatch.setattr("sys.stdin", typed)
            return cli("play", "--ui", "text", "--data", mod, "--saves", tmp_path / "saves", *flags)[1]

    return play


def test_hints_come_one_at_a_time_and_a_warning_is_said(text_mode):
    before, after = text_mode(["hint", "hint"], "--scenario", "walk").split("Hint 1 of 2: Look east.")
    assert "Walk east" not in before
    assert "In 2 rounds: Hounds (E)" in before
    assert "Hounds, still to come, 5 east" in before
    assert "Hint 2 of 2: Walk east." in after


def test_the_briefing_is_said_however_much_follows_it(text_mode):
    chatter = 'event=[{ when = { round = 1 }, do = [{ tell = "One." }, { tell = "Two." }, { tell = "Three." }] }]'
    assert "Get out." in text_mode([], "--scenario", "walk", "--set", chatter)


def test_medals_are_shown_and_the_best_are_kept(text_mode):
    assert "Swift: win within 1 round. Earned." in text_mode(["east"], "--scenario", "walk")
    assert "Swift: win within 1 round. Not earned." in text_mode(["wait", "east"], "--scenario", "walk")
    listed = text_mode(["missions", "about A walk", "hint"])
    assert "A walk, won, with 3 of 3 medals" in listed
    assert "quickest win was in round 1" in listed
    assert "Hint 1 of 2: Look east." in listed


def test_a_changed_mission_is_not_recorded(text_mode, tmp_path):
    assert "Earned." in text_mode(["east"], "--scenario", "walk", "--set", "par=9")
    assert not (tmp_path / "saves/missions").exists()


def test_being_seen_and_losing_someone_each_cost_a_medal():
    keys = {"aware": False, "unseen": True, "objective": [{"kind": "escape", "at": ">"}]}
    game = stage("C#>A+B", keys, B={"ai": "dummy"}, C={"side": "blue"}).game(0)
    dying.die(game.world, 3)
    for command in (Step((1, 0)), EndTurn(), Step((-1, 0))):
        game.settle()
        assert game.medals == []
        game.submit(command)
    assert game.outcome.won
    assert game.medals == []


def test_a_damaged_record_is_kept_beside_the_new_one(tmp_path):
    file = SaveFolder(tmp_path).mission_record("walk")
    file.parent.mkdir()
    file.write_bytes(b"\xff{")
    mission_records.add_win(file, 4, ["par"])
    assert mission_records.read(file).medals == ["par"]
    assert file.with_suffix(".damaged").read_bytes() == b"\xff{"


def test_test_scenarios_are_not_listed_but_still_open(text_mode):
    listed = text_mode(["missions"])
    assert Stage.open("m01_toll").staging.scenario.name in listed
    for id in ("parity_open", "balance_cover", "squad_4v4"):
        assert Stage.open(id).staging.scenario.name not in listed


def test_a_hint_uses_the_players_own_keys(show):
    game = origins.begin(FightOrigin(1, "m01_toll"), Stage.open("m01_toll"))
    settings = Settings(keys={"heal": "Y", "crouch": "V"}, tips=False)
    assert "[Y] gives" in show(game, "", (160, 50), settings=settings)
    assert "middle log [V]" in show(game, "YYY", (160, 50), settings=settings)


def test_a_low_panel_shows_all_that_comes_next_and_nothing_later(show):
    events = [
        {"name": name, "when": {"round": round}, "warn": 5, "do": []}
        for name, round in (("Dogs", 2), ("Fire", 2), ("Dawn", 3))
    ]
    screen = show(stage("A#B", {"event": events, "aware": False}).game(0), [])
    assert "Next round: Dogs" in screen
    assert "Next round: Fire" in screen
    assert screen.count("Dawn") == 1  # in the log
