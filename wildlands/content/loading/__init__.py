"""Reads TOML files, lays mods over the shipped data, and builds the definitions. Start with `loader`.

A table such as `[weapon.slab]` goes through these steps.

1. `files` finds the file, and `documents` parses it.
2. `sources` files the table under its kind and id, as one more layer of that entry. A mod adds another layer.
3. `entries` puts the layers of any parent beneath, and merges them all into one table.
4. `validation` turns that table into a `Weapon`, or into flaws.
5. `reporting` traces each flaw to the layer that wrote the key, and `positions` finds its line.

`cache` skips all of this when the shipped data has not changed.
"""
