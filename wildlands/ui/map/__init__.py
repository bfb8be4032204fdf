"""Draws maps: the ground, the people on it, and brief animations."""
