"""The overworld, its towns, and what outlives a map: the date, the party's whereabouts and the places visited.

It meets the simulation in one place, `places`, and knows nothing of the turn loop or the screen.
"""
