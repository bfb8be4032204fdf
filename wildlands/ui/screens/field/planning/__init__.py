"""Planning a move. `planner.py` is the screen, and `risks.py` draws the parts that looking shares with it."""
