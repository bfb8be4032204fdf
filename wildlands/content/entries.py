"""Entries before they are validated: layers of tables, from parents and mods, that remember their files."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from wildlands.content.documents import Document, Table
from wildlands.content.problems import Flaw, KeyPath, Problem, suggest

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


def lineage(entry: Entry, family: dict[str, Entry], key: str = "extends") -> Entry:
    """An entry's layers, with those of its ancestors beneath. `key` names its parent; theirs is always `extends`."""
    layers = entry
    chain: list[str] = []
    while link := next((layer for layer in reversed(entry) if key in layer.table), None):
        parent = link.table[key]
        if not isinstance(parent, str):
            raise BrokenLineage(link, key, "must be one id, in quotes.")
        parent = parent.casefold()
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


def merged(layers: Entry) -> Table:
    """Later layers win. Tables merge key by key; every other value, lists included, is replaced whole."""
    table: Table = reduce(overlay, (layer.table for layer in layers), {})
    table.pop("extends", None)
    return table


def overlay(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    kept = {key: value for key, value in under.items() if key not in over}
    return kept | {key: overlay(under.get(key), value) for key, value in over.items()}


def locate(layers: Entry, flaw: Flaw) -> Problem:
    """Traces a flaw to the last layer that wrote its key, or, if none did, to the entry itself."""
    return next((layer for layer in reversed(layers) if _has(layer.table, flaw.path)), layers[-1]).problem(flaw)


def _has(value: Any, path: KeyPath) -> bool:
    for step in path:
        if not isinstance(value, dict):
            return True
        if step not in value:
            return False
        value = value[step]
    return True
