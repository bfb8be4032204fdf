"""Geometry on a square grid.

It works on plain arrays, indexed [y, x], and knows nothing of tiles, entities or dice. A point is (x, y).

Start with `points`. `sight` says who sees whom, `cover` what shelters them, and `paths` how to get there. `ways`
adds ladders, drops and vaults to that. `lines` gives sight and cover for many tiles at once, which is how the AI
weighs every place that it could stand.
"""
