"""The game as lines of text in and out. It works the same screens, and reads their markup in place of their cells.

Start with `loop`. It hands each line to `commands`, which presses the keys that the words stand for. Then `reader` says
what has changed, and `surroundings` puts the map into words.
"""
