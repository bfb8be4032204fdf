"""Paints what is only for the eye: the ground in its light, the weather, and pictures of places.

Start with `landscape`, which paints the ground of a local map. It works on whole arrays, and keeps what is unchanged.

Whatever moves here is a function of the place and of the `beat`, which `ui/pulse.py` counts. Its randomness comes from
the fixed tables of `noise`, and never from the game's dice. It is given only what the party knows, through a `View`.
"""
