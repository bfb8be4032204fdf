"""Commanding the player's people as a body: the order of their turns, moving as one, and standing orders.

The commands here cost nothing, take no time and draw no fire. They change who acts, and never what anyone can do.
`turn_order.py` lets people wait for one another. `together.py` has the rest follow one leader until there is trouble.
`standing_orders.py` keeps what each has been told, which `ai/obeying.py` then carries out.
"""
