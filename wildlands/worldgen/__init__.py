"""Blueprints of maps, from drawings and from recipes for land.

It decides where tiles, people and caches go. It knows nothing of turns, rulesets or the campaign's state.

Start with `blueprint`, which turns a drawn map into a `Blueprint`. `wilds` grows one from a land's recipe instead, and
`maze` fills a marked area of a drawn map. All chance comes from the `Dice` passed in, so one seed gives one map.
"""
