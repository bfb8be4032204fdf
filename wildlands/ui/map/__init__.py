"""Draws maps: the ground, the people on it, and brief animations.

Start with `board`, which draws the local map of a game. `ground` turns tiles into cells, and `camera` picks which of
them are on the screen. A tile is one or two columns wide, and `columns` always means that width. Points are (x, y), but
arrays are indexed [y, x].
"""
