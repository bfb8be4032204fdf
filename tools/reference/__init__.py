"""Writes the manual's reference from the models: `make manual`.

- `pages.py` lays out each page. Start there.
- `shapes.py` puts a field's type, limits and default into words.

The meanings come from the strings under the models' fields. See `wildlands.content.meanings`.
"""
