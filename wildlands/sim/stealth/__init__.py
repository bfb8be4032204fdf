"""The tools of stealth, and the security that stands against them.

`stones`, `bodies`, `lamps` and `peeking` each answer one or two commands. None of them rolls dice, so their previews
are certain. What they stir up in a guard is an `Errand`, which leaves the guard unaware and so still easy to pass.

`devices` says whose each camera, searchlight, alarm and turret is, and which tiles it covers. `security` is what they
do. Working a terminal takes a character sheet, and so is in `combat/ground/terminals.py`.
"""
