"""The MW2.MINE house rules: 2d6 against a target number, hit locations, and a check to stay awake after every hit."""

from wildlands.rulesets.twod6.ruleset import TwoD6
from wildlands.sim.ruleset import Ruleset

RULES: Ruleset = TwoD6()
