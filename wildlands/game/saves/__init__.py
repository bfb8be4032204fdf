"""Saves and recordings: their formats, and the folder that they are kept in."""
