"""From "Designing a TTRPG Combat System, Part Two" (CC BY 4.0): the gap between two dice is the number of hits."""

from wildlands.rulesets.delta.ruleset import Delta
from wildlands.sim.ruleset import Ruleset

RULES: Ruleset = Delta()
