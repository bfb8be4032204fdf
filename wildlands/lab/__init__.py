"""Tools that study the game from outside, through the same doors as the interface.

`study.py` fights a scenario under several settings, and `report.py` makes a web page of the results. `gunnery.py`
compares guns by exact odds. `bot/` plays whole campaigns, and `bench/` measures speed.
"""
