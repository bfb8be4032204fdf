"""Entries before they are validated: layers of tables, from parents and mods, that remember their files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wildlands.content.loading.documents import Document, Table
from wildlands.content.problems import Flaw, KeyPath, Problem, suggest
from wildlands.content.renames import Renames

MAX_INHERITANCE = 16


@dataclass(frozen=True)
class Layer:
    document: Document
    path: KeyPath
    table: Table

    def problem(self, flaw: Flaw) -> Problem:
        return self.document.problem((*self.path, *flaw.path), flaw)


Entry = list[Layer]


class BrokenLineage(Exception):
    def __init__(self, layer: Layer, key: str, message: str) -> None:
        self.problem = layer.problem(Flaw((key,), message))


def lineage(entry: Entry, family: dict[str, Entry], current: Callable[[str], str], key: str = "extends") -> Entry:
    """An entry's layers, with those of its ancestors beneath. `key` names its parent; theirs is always `extends`.

    `current` turns a parent's old id into today's.
    """
    layers = entry
    chain: list[str] = []
    while link := next((layer for layer in reversed(entry) if key in layer.table), None):
        parent = link.table[key]
        if not isinstance(parent, str):
            raise BrokenLineage(link, key, "must be one id, in quotes.")
        parent = current(parent.casefold())
        if parent not in family:
            raise BrokenLineage(link, key, f"there is no '{parent}' to inherit from. {suggest(parent, family)}")
        if parent in chain:
            loop = " -> ".join([*chain[chain.index(parent) :], parent])
            raise BrokenLineage(link, key, f"inheritance goes in a loop: {loop}. Remove one `extends`.")
        chain.append(parent)
        if len(chain) > MAX_INHERITANCE:
            raise BrokenLineage(layers[-1], key, f"inheritance is over the limit of {MAX_INHERITANCE} deep.")
        entry, key = family[parent], "extends"
        layers = entry + layers
    return layers


def merged(layers: Entry, renames: Renames) -> Table:
    """Later layers win. Tables merge key by key; every other value, lists included, is replaced whole.

    Raises `BrokenLineage` if a layer would `remove` what is not there.
    """
    table: Table = {}
    for layer in layers:
        unwanted = layer.table.get("remove", ())
        for key in unwanted if isinstance(unwanted, tuple) else (unwanted,):
            table = _without(table, key, layer, renames)
        table = overlay(table, layer.table)
    return {key: value for key, value in table.items() if key not in ("extends", "remove", "formerly")}


def _without(table: Table, dotted: object, layer: Layer, renames: Renames) -> Table:
    if not isinstance(dotted, str):
        raise BrokenLineage(layer, "remove", 'must be `true`, or keys to take out, like ["stock.slab"].')
    for key, value in table.items():
        if key.casefold() in renames.spellings(dotted.casefold()):
            return {other: kept for other, kept in table.items() if other != key}
        if dotted.casefold().startswith(f"{key.casefold()}.") and isinstance(value, dict):
            return table | {key: _without(value, dotted[len(key) + 1 :], layer, renames)}
    raise BrokenLineage(layer, "remove", f"there is no '{dotted}' here to remove. {suggest(dotted, table)}")


def overlay(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    kept = {key: value for key, value in under.items() if key not in over}
    return kept | {key: overlay(under.get(key), value) for key, value in over.items()}


def locate(layers: Entry, flaw: Flaw) -> Problem:
    """Traces a flaw to the last layer that wrote its key, or, if none did, to the entry itself."""
    return next((layer for layer in reversed(layers) if _has(layer.table, flaw.path)), layers[-1]).problem(flaw)


def origin(layers: Entry, path: KeyPath) -> tuple[str, int] | None:
    """The file and the line that a value came from. None for a default."""
    layer = next((layer for layer in reversed(layers) if _has(layer.table, path)), None)
    return (layer.document.name, layer.document.line_of((*layer.path, *path))) if layer else None


def _has(value: Any, path: KeyPath) -> bool:
    for step in path:
        if not isinstance(value, dict):
            return True
        if (key := next((key for key in value if key.casefold() == str(step).casefold()), None)) is None:
            return False
        value = value[key]
    return True
