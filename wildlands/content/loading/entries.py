"""Entries before they are validated: layers of tables, from parents and mods, that remember their files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wildlands.content.effects import older_keys
from wildlands.content.loading.documents import Document, Table
from wildlands.content.problems import Flaw, KeyPath, Problem, suggest
from wildlands.content.renames import Renames

MAX_INHERITANCE = 16

_KEYS_FOR_THE_LOADER = ("extends", "remove", "formerly")


@dataclass(frozen=True)
class Layer:
    """What one file says about one entry."""

    document: Document
    path: KeyPath  # of the table in that file, such as ("weapon", "slab")
    table: Table

    def problem(self, flaw: Flaw) -> Problem:
        """Places a flaw of this table in its file."""
        return self.document.problem((*self.path, *flaw.path), flaw)


Entry = list[Layer]  # the later ones win


class BrokenLineage(Exception):
    """An entry's layers cannot be put together, because of an `extends` or a `remove`."""

    def __init__(self, layer: Layer, key: str, message: str) -> None:
        self.problem = layer.problem(Flaw((key,), message))


def lineage(entry: Entry, family: dict[str, Entry], current: Callable[[str], str], key: str = "extends") -> Entry:
    """Returns an entry's layers, with those of its ancestors beneath.

    `key` names its parent. For the ancestors, the key is always `extends`. `current` turns an old id into today's.
    """
    layers = entry
    ancestors: list[str] = []
    link = _last_with_key(entry, key)
    while link:
        parent = link.table[key]
        if not isinstance(parent, str):
            raise BrokenLineage(link, key, "must be one id, in quotes.")
        parent = current(parent.casefold())
        if parent not in family:
            raise BrokenLineage(link, key, f"there is no '{parent}' to inherit from. {suggest(parent, family)}")
        if parent in ancestors:
            loop = " -> ".join([*ancestors[ancestors.index(parent) :], parent])
            raise BrokenLineage(link, key, f"inheritance goes in a loop: {loop}. Remove one `extends`.")
        ancestors.append(parent)
        if len(ancestors) > MAX_INHERITANCE:
            raise BrokenLineage(layers[-1], key, f"inheritance is over the limit of {MAX_INHERITANCE} deep.")
        layers = [_as_inherited(layer) for layer in family[parent]] + layers
        key = "extends"
        link = _last_with_key(family[parent], key)
    return layers


def _as_inherited(layer: Layer) -> Layer:
    """A tile keeps its `symbol` to itself. A child that had it too would take the parent's place on every map."""
    if layer.path[:1] != ("tile",) or "symbol" not in layer.table:
        return layer
    return Layer(layer.document, layer.path, {key: value for key, value in layer.table.items() if key != "symbol"})


def _last_with_key(layers: Entry, key: str) -> Layer | None:
    for layer in reversed(layers):
        if key in layer.table:
            return layer
    return None


def merged(layers: Entry, renames: Renames) -> Table:
    """Merges layers into one table. Tables merge key by key. Every other value, lists included, is replaced whole.

    Raises `BrokenLineage` if a layer would `remove` what is not there.
    """
    table: Table = {}
    for layer in layers:
        unwanted = layer.table.get("remove", ())
        if not isinstance(unwanted, tuple):
            unwanted = (unwanted,)
        for dotted_key in unwanted:
            table = _without(table, dotted_key, layer, renames)
        table = overlay(table, layer.table)
    return {key: value for key, value in table.items() if key not in _KEYS_FOR_THE_LOADER}


def _without(table: Table, dotted_key: object, layer: Layer, renames: Renames) -> Table:
    """An id may have dots of its own, so the key is matched against the table's keys and not split."""
    if not isinstance(dotted_key, str):
        raise BrokenLineage(layer, "remove", 'must be `true`, or keys to take out, like ["stock.slab"].')
    folded = dotted_key.casefold()
    for key, value in table.items():
        if key.casefold() in renames.spellings(folded):
            return {other: kept for other, kept in table.items() if other != key}
        if folded.startswith(f"{key.casefold()}.") and isinstance(value, dict):
            inner_key = dotted_key[len(key) + 1 :]
            return table | {key: _without(value, inner_key, layer, renames)}
    thinned = older_keys.removed_from(table, dotted_key)
    if thinned != table:
        return thinned
    raise BrokenLineage(layer, "remove", f"there is no '{dotted_key}' here to remove. {suggest(dotted_key, table)}")


def overlay(under: Any, over: Any) -> Any:
    """Lays one value over another. In a table, the keys of `over` come last, so that its stats overrule."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    kept = {key: value for key, value in under.items() if key not in over}
    return kept | {key: overlay(under.get(key), value) for key, value in over.items()}


def locate(layers: Entry, flaw: Flaw) -> Problem:
    """Traces a flaw to the last layer that wrote its key, or, if none did, to the entry itself."""
    layer = _last_to_write(layers, flaw.path) or layers[-1]
    return layer.problem(flaw)


def origin(layers: Entry, path: KeyPath) -> tuple[str, int] | None:
    """Returns the file and the line that a value came from, or None for a default."""
    layer = _last_to_write(layers, path)
    if layer is None:
        return None
    return layer.document.name, layer.document.line_of((*layer.path, *path))


def _last_to_write(layers: Entry, path: KeyPath) -> Layer | None:
    for layer in reversed(layers):
        if _writes(layer.table, path):
            return layer
    return None


def _writes(value: Any, path: KeyPath) -> bool:
    for step in path:
        if not isinstance(value, dict):
            return True  # A list is replaced whole, so all that is inside it comes from here.
        keys = [key for key in value if key.casefold() == str(step).casefold()]
        if not keys:
            return False
        value = value[keys[0]]
    return True
