"""Blueprints of maps, from drawings and from recipes for land.

It decides where tiles, people and caches go. It knows nothing of turns, rulesets or the campaign's state.
"""
