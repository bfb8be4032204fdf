"""The real program, on a pseudo-terminal."""

import os
import signal
import sys
import termios
import time

import pyte
import pytest

from wildlands.lab.terminal import PseudoTerminal

LEAVE_FULLSCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


class Player(PseudoTerminal):
    def __init__(self, saves, *flags, program=("-m", "wildlands")):
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)
        super().__init__([sys.executable, *program, "play", "--saves", str(saves), *flags])

    def sees(self, text):
        deadline = time.monotonic() + 30
        while text not in "\n".join(self.screen.display):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.stream.feed(self.read(0.1))
        while chunk := self.read(0.1):
            self.stream.feed(chunk)

    def ends(self):
        deadline = time.monotonic() + 30
        while self.read(0.1) or self.process.poll() is None:
            assert time.monotonic() < deadline
        return self.process.returncode

    def is_restored(self):
        echoes = termios.tcgetattr(self.keyboard)[3] & termios.ECHO
        return bool(echoes) and LEAVE_FULLSCREEN in self.output and SHOW_CURSOR in self.output


def test_start_walk_shoot_quit_and_continue(tmp_path):
    with Player(tmp_path, "--seed=1") as player:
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
        panel = [row[92:] for row in player.screen.display]
        player.type("Q")
        assert player.ends() == 0 and player.is_restored()
    with Player(tmp_path) as player:
        player.sees("Continue as Wen")
        player.type("\r")
        player.sees("You fire at")
        assert [row[92:] for row in player.screen.display] == panel


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, "closed"])
def test_being_stopped_saves_and_restores_the_terminal(cli, tmp_path, how):
    with Player(tmp_path, "--at=bleen", "--name=Wen") as player:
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
    with Player(tmp_path, "--at=bleen", program=("-c", sabotage)) as player:
        player.sees("Standing")
        player.type("z")
        assert player.ends() == 1 and player.is_restored()
    assert cli("saves", "--saves", tmp_path, "--json")[1][0]["ok"]


def test_suspending_hands_the_terminal_back_and_resuming_takes_it_again(tmp_path):
    with Player(tmp_path, "--scenario=ford") as player:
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
    with Player(tmp_path, "--at=bleen") as player:
        player.sees("Standing")
        for columns, rows, text in ((50, 10, "needs 80x24"), (80, 24, "Standing")):
            player.screen.resize(rows, columns)
            player.screen.reset()
            player.resize(columns, rows)
            player.sees(text)
