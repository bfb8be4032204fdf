"""Seeded random keys, clicks and resizes, begun from every screen."""

import math

import pytest

from tools.tour import STOPS, Stop, visit
from wildlands.core.dice import Dice
from wildlands.ui.keys import ACTIONS, RUNS
from wildlands.ui.presenters.presenter import QUIT, RESIZE, MemoryPresenter, Pointer

KEYS = [*ACTIONS.values(), *"hjklyubnfff  123/ABDKdé木", *["enter", "esc"] * 9, *RUNS, "up", "down", "tab", "backspace"]
KEYS += ["0", "f1", "f2", "f9"]
ACTS = [*["move", "press"] * 4, "drag", "release", "other", "wheel up", "wheel down"]
SIZES = [(80, 24), (120, 40), (80, 24), (120, 40), (1, 1), (99, 29), (200, 60), (81, 25)]
RULESETS = ("fringe_patrol", "hotcold_relic", "twod6_square", "m04_gate", "m09_stretcher", "m13_widower")
STARTS = STOPS | {id: Stop(id) for id in RULESETS}


class Monkey(MemoryPresenter):
    def __init__(self, dice, count):
        super().__init__()
        self.dice = dice
        self.left = count

    def wait(self, seconds):
        dice = self.dice
        if seconds is not None and dice.chance(0.5):
            return None
        if key := next(self.keys, None):
            return key
        if self.left == 0:
            return QUIT
        self.left -= 1
        if dice.chance(0.03):
            self.columns, self.rows = dice.pick(SIZES)
            return RESIZE
        if dice.chance(0.3):
            return Pointer(dice.pick(ACTS), dice.between(0, self.columns), dice.between(0, self.rows))
        return dice.pick(KEYS)


@pytest.mark.parametrize("count", [40, pytest.param(math.ceil(100_000 / len(STARTS)), marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", STARTS)
def test_nothing_crashes(content, tmp_path, name, count):
    monkey = Monkey(Dice(count, name), count)
    screens = 0
    while monkey.left:  # it may find the way to quit
        visit(content, STARTS[name], tmp_path, monkey, tips=True)
        screens += 1
    assert screens <= count // 10
