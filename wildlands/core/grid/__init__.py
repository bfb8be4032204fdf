"""Geometry on a square grid: points, sight, cover and paths.

It works on plain arrays, indexed [y, x], and knows nothing of tiles, entities or dice.
"""
