"""A player at a pseudo-terminal, who reads its screen."""

import sys
import termios
import time

import pyte

from wildlands.lab.terminal import PseudoTerminal

WILDLANDS = (sys.executable, "-m", "wildlands")
LEAVE_FULLSCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


class Player(PseudoTerminal):
    def __init__(self, command):
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)
        super().__init__(list(map(str, command)))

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
            assert time.monotonic() < deadline, self.output[-2000:]
        return self.process.returncode

    def is_restored(self):
        echoes = termios.tcgetattr(self.keyboard)[3] & termios.ECHO
        return bool(echoes) and LEAVE_FULLSCREEN in self.output and SHOW_CURSOR in self.output


def playing(saves, *flags, program=WILDLANDS):
    return Player([*program, "play", "--saves", saves, *flags])
