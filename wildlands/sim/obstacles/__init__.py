"""The state of walls, doors and cover: their `wear`, the `bars` on doors, and a bullet's `penetration` of them.

These modules only keep records and answer questions. The acts that break things are in `combat.ground`.
"""
