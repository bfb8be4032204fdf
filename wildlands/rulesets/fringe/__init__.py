"""The FL:O skirmish rules, by Doctor Loxley: one utility action and one interaction a turn, and d10s rolled under."""

from wildlands.rulesets.fringe.ruleset import Fringe
from wildlands.sim.ruleset import Ruleset

RULES: Ruleset = Fringe()
