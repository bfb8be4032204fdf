"""The overworld, its towns, and what outlives a map: the date, the party, quests, standing and the places visited.

`journey` is its door. It knows nothing of the turn loop or the screen.
"""
