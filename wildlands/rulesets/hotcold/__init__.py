"""The Infinity Gaming System, by Jasyn Jones: a hot and a cold d10, and one roll that settles both hit and harm."""

from wildlands.rulesets.hotcold.ruleset import HotCold
from wildlands.sim.ruleset import Ruleset

RULES: Ruleset = HotCold()
