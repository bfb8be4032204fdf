"""A scenario's scripted events, as they play out.

An event waits for its cue (`cues.py`). It is then due in some round (`schedule.py`), and when that round has come its
actions are carried out (`actions.py`, and `arrivals.py` for a wave). Start with `director.py`, which does all this
after each act.

The events themselves are data, in `World.staging`. All that changes is in one `Script` component.
Cues are read from the state of the world, and roll no dice. So a recording needs to hold nothing of them.
"""
