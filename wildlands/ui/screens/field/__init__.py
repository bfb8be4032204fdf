"""The screens of play on a local map.

Start with `local_map`, the scene that the main screen shows: its bindings lead to everything else here. `map_view`
draws the map for all of them. `looking` and the screens of `aiming` show the odds of a command before it is given.
`looting` and the keys of `moving` give many commands for one key, and stop at anything new.
"""
