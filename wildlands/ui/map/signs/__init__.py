"""All that is drawn over the ground of a local map. What each glyph means is in `ui/map/marks.py`.

A `Sign` asks for a mark on one tile. `people`, `places` and `trails` make signs from the view, and know nothing of the
screen. `sign.share_tile` then settles what a tile shows when it has several. Cones and arcs cover too many tiles for
that, so `areas` gives them as masks, and they take only the cells that nothing else needs.
"""
