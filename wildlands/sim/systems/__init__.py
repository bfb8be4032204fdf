"""The systems. Each turns its commands into an `Act`, and some also run once a round.

How an attack is rolled, and what it does to a body, differs with the rules. For the game's own, see `combat`.
"""
