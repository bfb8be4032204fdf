"""Screens, and the presenters that show them in a terminal, in a window or in a picture.

Start with `app`, which holds a stack of screens and runs the loop. A screen draws with `widgets` and `map` to one tcod
Console, and one of the `presenters` shows it. `text` works the same screens with typed words.
Screens see only views of the game, which hold what the player's side knows.
"""
