"""The overworld, its towns, and what outlives a map: the date, the party, quests, standing and the places visited.

Start in `journey`, which is the only way in. It takes two things from the turn loop: an order, such as to travel or
to buy, and the events of the map, such as a death. It answers both with events of its own.

A `Campaign` (in `state`) is all that is saved. A `Run` joins it to the one world that the party is in, and nearly every
function here takes a `Run` first. The function behind an order checks it, raises `Refused` or returns an `Act`, and
changes nothing until that is run. So a screen can ask what an order would do.

This package knows nothing of the turn loop or the screen.
"""
