"""Screens, and the presenters that show them in a terminal, in a window or in a picture.

Screens draw to one tcod Console. They see only views of the game, which hold what the player's side knows.
"""
