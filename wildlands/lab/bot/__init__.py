"""Plays whole campaigns, by the player's own commands.

It knows the story as someone would who had read all of it: who says what, in which place, and what comes of it. Of a
run it knows only the `View`: it must find people and things on the map, and it learns of enemies as the player does.
"""
