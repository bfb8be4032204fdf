"""The map editor.

The map being edited is an `arena.draft.Draft`, which owns the file and the undo history. These modules are its screen.
Start with `editing`, which turns keys and clicks into strokes. `display` draws it, `brushes` has the menus of tiles and
people, `saving` and `recovering` see that no work is lost, and `trials` checks, plays and simulates the map.
"""
