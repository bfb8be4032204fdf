"""Frozen definitions of everything a designer can write, and the one loader that reads them from TOML.

It knows what is valid, not what happens in play. Rulesets add their own kinds by passing a `Schema` down.
"""
