"""Plays whole campaigns, by the player's own commands.

It takes what a line of talk will bring about from the story's data, but goes only where the journal sends it. Of a
run it knows only the `View`: it must find people and things on the map, and it learns of enemies as the player does.

Start with `player.py`, the main loop. Between fights it asks `chores.py` and then `planning/` what is wanted.
The planner works back from that, through an index of the story, to a `Lead`: one thing that can be done
now. The player carries it out, and then plans again. Every command goes through `seat.py`.
"""
