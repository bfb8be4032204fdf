"""The real program, on a pseudo-terminal."""

import os
import signal
import sys

import pytest

from tests.terminal import playing


def test_start_walk_shoot_quit_and_continue(tmp_path):
    with playing(tmp_path, "--seed=1") as player:
        player.sees("New run")
        player.type("\r\rWen\r")
        player.sees("11/11")
        player.type("\x1b[D")
        player.sees("9/11")
        player.type("f")
        player.sees("Put down")
        player.type("f")
        player.sees("You fire at")
        player.sees("4/5")
        player.sees("Your turn")
        panel = [row[92:] for row in player.screen.display[:-1]]
        player.type("Q")
        assert player.ends() == 0 and player.is_restored()
    with playing(tmp_path) as player:
        player.sees("Continue as Wen")
        player.type("\r")
        player.sees("You fire at")
        assert [row[92:] for row in player.screen.display[:-1]] == panel


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, "closed"])
def test_being_stopped_saves_and_restores_the_terminal(cli, tmp_path, how):
    with playing(tmp_path, "--at=bleen", "--name=Wen") as player:
        player.sees("Standing")
        before = cli("saves", "--saves", tmp_path, "--json")[1]
        player.type("z")
        player.sees("Crouched")
        if how == "closed":
            player.hang_up()
            assert player.process.wait(30) == 0
        else:
            player.process.send_signal(how)
            assert player.ends() == 0 and player.is_restored()
    [after] = cli("saves", "--saves", tmp_path, "--json")[1]
    assert after["ok"] and [after] != before


def test_a_crash_restores_the_terminal_and_keeps_the_save(cli, tmp_path):
    sabotage = "import wildlands.cli as c, wildlands.game.game as g; g.Game.submit = None; c.main()"
    with playing(tmp_path, "--at=bleen", program=(sys.executable, "-c", sabotage)) as player:
        player.sees("Standing")
        player.type("z")
        assert player.ends() == 1 and player.is_restored()
    assert cli("saves", "--saves", tmp_path, "--json")[1][0]["ok"]


def test_suspending_hands_the_terminal_back_and_resuming_takes_it_again(tmp_path):
    with playing(tmp_path, "--scenario=ford") as player:
        player.sees("Across the ford")
        player.process.send_signal(signal.SIGTSTP)
        os.waitpid(player.process.pid, os.WUNTRACED)
        player.read(1)
        assert player.is_restored()
        player.screen.reset()
        player.process.send_signal(signal.SIGCONT)
        player.sees("Across the ford")
        assert not player.is_restored()


def test_resizing_redraws_without_a_key(tmp_path):
    with playing(tmp_path, "--at=bleen") as player:
        player.sees("Standing")
        for columns, rows, text in ((50, 10, "needs 80x24"), (80, 24, "Standing")):
            player.screen.resize(rows, columns)
            player.screen.reset()
            player.resize(columns, rows)
            player.sees(text)
