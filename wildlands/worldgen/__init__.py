"""Blueprints of maps, from drawings and from recipes for land.

It decides where tiles, people and caches go. It knows nothing of turns, rulesets or the campaign's state.

Start with `blueprint`, which turns a drawn map into a `Blueprint`. `wilds` grows one from a land's recipe instead, and
`maze` fills a marked area of a drawn map. All chance comes from the `Dice` passed in, so one seed gives one map.

Whole places are made by `generate.generate`, which returns a `floor.Floor`. Its pipeline is in `steps`, its layout
algorithms are in `generators`, and both work on a `canvas.Canvas`. `stamps` prepares the drawings that are set into it.
"""
