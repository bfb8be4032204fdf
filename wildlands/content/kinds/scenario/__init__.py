"""A scenario: one fight, in one file.

- `file.py` has the keys of that file. Start there.
- `staging.py` has the scenario together with its actors, once its ruleset has built them.
"""

from wildlands.content.fields import Daylight
from wildlands.content.kinds.scenario.file import Expectation, GoalKind, Objective, Scenario
from wildlands.content.kinds.scenario.staging import Staging

__all__ = ["Daylight", "Expectation", "GoalKind", "Objective", "Scenario", "Staging"]
