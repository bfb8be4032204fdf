"""Frozen definitions of everything that a designer can write, and the one loader that reads them from TOML.

This package knows what is valid. It does not know what happens in play.

A table such as `[weapon.slab]` becomes a `Weapon`, which the game looks up as `content[Weapon]["slab"]`.

- `kinds/` has one model for each kind of entry. Start there, with `kinds/gear/weapons.py`.
- `fields.py` has the base classes of those models, and the types of their fields.
- `catalog.py` has `Content`, which holds all that was loaded.
- `loading/` reads the files, lays mods over them, and traces each mistake to its line.
- `checks/` has the slow checks that only `wildlands check` runs.
- `meanings.py` reads the string under each field, for the manual's reference and the JSON Schema.

Rulesets live above this package. They add kinds of their own by passing a `Schema` down.
"""
