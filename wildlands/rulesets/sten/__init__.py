"""STEN, the rules of the campaign: pools of exploding d10s, six body parts and action points."""

from wildlands.rulesets.sten.ruleset import Sten
from wildlands.sim.ruleset import Ruleset

RULES: Ruleset = Sten()
