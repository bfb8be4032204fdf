"""Finds the line of a key in a TOML file.

The parser gives a tree like the data's own. A key that was written as `key = value` is a "placed" node: a dict with its
lines and its `value`. A `[table]` is a plain dict of its children, with no line.
"""

from collections.abc import Iterator
from typing import Any

import toml_rs

from wildlands.content.problems import KeyPath

_OPENING_QUOTES = 3  # of a string of several lines


class Positions:
    """The lines of one file's keys."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._root: Any = toml_rs.load_with_metadata(text).meta["nodes"]

    def line_of(self, path: KeyPath, row: int | None = None) -> int:
        """Returns the line of the deepest key along `path` that the file has. `row` counts on into a drawn map."""
        node = self._deepest_node(path)
        if node is self._root:
            return 1
        if not _is_placed(node):
            return self._header_of(node, path)
        start = node.get("key_line") or node["value_line"]
        line: int = start if isinstance(start, int) else start[0]
        # A list written as [[tables]] has a line for its key, and none for its value.
        is_one_line = isinstance(node.get("value_line", line), int)
        if row is None or is_one_line:
            return line
        # TOML drops a line break that comes straight after the opening quotes.
        if node["value_raw"].startswith("\n", _OPENING_QUOTES):
            line += 1
        return line + row

    def _deepest_node(self, path: KeyPath) -> Any:
        node = self._root
        for step in path:
            children = node["value"] if _is_placed(node) else node
            if not _has_child(children, step):
                break
            node = children[step]
        return node

    def _header_of(self, table: Any, path: KeyPath) -> int:
        """The parser gives no position for a [table], so this looks for the header above its first key."""
        first_key = min(_key_lines(table), default=None)
        if first_key is None:
            return self._header_naming(path)
        for number in range(first_key, 0, -1):
            if self._lines[number - 1].lstrip().startswith("["):
                return number
        return first_key

    def _header_naming(self, path: KeyPath) -> int:
        """An empty table has no key to start from, so this looks for its kind and its id."""
        names = [str(step) for step in path[:2]]
        for number, text in enumerate(self._lines, start=1):
            if "[" in text and all(name in text for name in names):
                return number
        return 1


def _is_placed(node: Any) -> bool:
    if not isinstance(node, dict):
        return False
    line = node.get("value_line", node.get("key_line"))
    return isinstance(line, int | tuple)


def _has_child(children: Any, step: str | int) -> bool:
    if isinstance(children, list):
        return step in range(len(children))
    return isinstance(children, dict) and step in children


def _key_lines(node: Any) -> Iterator[int]:
    if _is_placed(node):
        yield node["key_line"]
    elif isinstance(node, dict):
        for child in node.values():
            yield from _key_lines(child)
