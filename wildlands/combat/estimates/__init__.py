"""Quick figures for the AI and the overlays. They are never shown as exact odds, and never rolled.

The unit is "worth": the share of its target's fight that an attack takes away, from 0 to 1. `shots` and
`close_combat` give the worth of one plan. `threats` gives a table of it over every cover and distance. Start with
`shots.on_part`, which prices a single hit.
"""
