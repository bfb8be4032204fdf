"""A character under STEN.

Start with `sheet`. It has the two components that every fighter carries, `Sheet` and `Body`, and `pool`, which turns
them into dice. `creation` builds them from a template. `advancement`, `familiarity` and `fatigue` change them in
play. `reports`, `item_reports` and `level_previews` put them into rows for the screen.
"""
