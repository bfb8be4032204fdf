"""A scenario: one fight, in one file.

- `file.py` has the keys of that file. Start there.
- `objectives.py` has what a side must do.
- `events.py` has the scripted events, and `event_checks.py` finds their mistakes.
- `staging.py` has the scenario together with its actors, once its ruleset has built them.
"""

from wildlands.content.fields import Daylight
from wildlands.content.kinds.scenario.events import Action, Cue, ScriptedEvent
from wildlands.content.kinds.scenario.file import MAX_ACTORS, Expectation, Policy, Scenario
from wildlands.content.kinds.scenario.objectives import GoalKind, Objective
from wildlands.content.kinds.scenario.staging import Staging

__all__ = [
    "MAX_ACTORS",
    "Action",
    "Cue",
    "Daylight",
    "Expectation",
    "GoalKind",
    "Objective",
    "Policy",
    "Scenario",
    "ScriptedEvent",
    "Staging",
]
