"""Runs the story that the data tells: conditions, effects, conversations and quests.

No quest is written in Python. The data has two small languages: `conditions` answers whether a `when` holds, and
`effects` carries out what a line of talk or a stage does. Start with those two. `talk` applies effects when the player
chooses a line, and `quests.advance` applies them when a stage's condition comes true.
"""
