"""The overworld: the road, what is met on it, and arriving somewhere.

Start in `road`, which carries out the orders to travel, enter and leave. Whenever the party goes from one map to
another, for whatever reason, it passes through `arrival`. `overworld` is the region's fixed geography, which no run
changes.
"""
