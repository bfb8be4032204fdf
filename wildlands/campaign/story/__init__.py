"""Runs the story that the data tells: conditions, effects, conversations and quests."""
