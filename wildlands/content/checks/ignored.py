"""Warnings of fields that are allowed, but do nothing where they stand."""

from collections.abc import Iterable, Iterator

from wildlands.content.fields import Fields
from wildlands.content.problems import Flaw


def ignored(table: Fields, keys: Iterable[str], where: str) -> Iterator[Flaw]:
    """Yields a warning for each of these keys that does not have its default. `where` is like "on a gun"."""
    for key in keys:
        default = type(table).model_fields[key].get_default(call_default_factory=True)
        if getattr(table, key) != default:
            yield Flaw((key,), f"does nothing {where}. Remove it.", warning=True, only_if_written=True)
