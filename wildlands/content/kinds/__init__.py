"""The kinds of entry that a designer can write. Each is a frozen pydantic model that checks itself.

A model's `kind` is the first word of its table's name: `Weapon` is `[weapon.ID]`. It is checked in three steps.

1. The type of each field gives its limits. `ref("ammo")` makes it the id of another entry.
2. `audit` yields the errors that show only between fields or between entries.
3. `advise` yields warnings, such as of a field that does nothing where it stands.

The class's docstring, and the string under each field, are written for designers. `make manual` turns them into
docs/reference/, so run it after a change. A new kind must also be listed in `wildlands.game.data.schema`.

Start with `gear/weapons.py`.
"""
