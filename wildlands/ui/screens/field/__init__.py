"""The screens of play on a local map.

Start with `local_map`, the scene that the main screen shows: its bindings lead to everything else here. `map_view`
draws the map for all of them. `targeting`, `moves`, `looking` and `pointing` show the odds of a command before it is
given. `walking`, `auto_travel`, `exploring` and `looting` give many commands for one key, and stop at anything new.
"""
