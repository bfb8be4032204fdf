"""The first version of STEN, from Splintered Core: d6s that bend a pool of d10s, against a need of 1 to 5.

Only a shot is rolled differently. The sheet, the turn, armour and the body are STEN's. Start with `shots`, which
adds up the pool, the modifier and the need. `dice` rolls them.
"""

from wildlands.combat.ruleset import Sten
from wildlands.content.fields import Tuning
from wildlands.rulesets.sten_classic.shots import ClassicTuning, shot
from wildlands.sim.ruleset import Ruleset


class Classic(Sten):
    """STEN with one part swapped: the rule that says what a shot must roll."""

    id = "sten-classic"
    name = "STEN, first version"
    summary = (
        "STEN's people and wounds. Cover and accuracy add or take d6s from your dice, and only range sets the need."
    )
    tunings: tuple[type[Tuning], ...] = (ClassicTuning,)
    shot_rule = staticmethod(shot)
    ranges_in = False


RULES: Ruleset = Classic()
