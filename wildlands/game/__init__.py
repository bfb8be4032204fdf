"""The one door for everything above: loading data, the turn loop, views, narration and saves.

It knows nothing of screens, keys or the command line.
"""
